"""How large an expression may be."""

from typing import Final

MAX_DICE: Final = 10_000
MAX_SIDES: Final = 10_000
MAX_CHARACTERS: Final = 1_000
MAX_BRACKETS: Final = 50
MAX_ADVANTAGE: Final = 3
MAX_AVERAGE_ROLLS: Final = 1_000_000
"""Dice thrown in an average roll, once rerolls and explosions are counted."""
NEGLIGIBLE: Final = 1e-12
"""Explosions are followed until the chance of more is below this."""
