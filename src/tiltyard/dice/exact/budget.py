"""A cap on exact work. It counts steps, not seconds, so every machine refuses the same expressions."""

from tiltyard.errors import TooLarge

STEPS = 15_000_000
"""A step is about one multiplication and addition of small integers in a Python loop."""
MAX_OUTCOMES = 300_000
MAX_TOTAL_BITS = 120_000_000
MAX_FRACTION_BITS = 14_000
"""By default Python neither writes nor reads an integer of more than 4,300 digits."""


class Budget:
    def __init__(self, text: str, steps: int = STEPS) -> None:
        self.text = text
        self.steps = steps

    def spend(self, steps: int, bits: int = 0, other_bits: int = 0) -> None:
        """Pay beforehand for `steps` multiplications of numbers of these sizes."""
        self.steps -= steps + steps * (bits + 60) * (other_bits + 120) // 80_000
        if self.steps < 0:
            raise self.refusal()

    def hold(self, outcomes: int, bits: int) -> None:
        """Check beforehand that a result of this size can be stored and printed."""
        if outcomes > MAX_OUTCOMES or bits > MAX_FRACTION_BITS or outcomes * bits > MAX_TOTAL_BITS:
            raise self.refusal()

    def refusal(self) -> TooLarge:
        name = self.text if len(self.text) <= 60 else self.text[:60] + "..."
        return TooLarge(f"The exact odds of {name} are too large to work out. Simulate instead.")
