"""What a hex is made of, and what it costs to enter."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.errors import InputError

GROUND: Final = 0
WALL: Final = 1
WATER: Final = 2
CLIFF: Final = 3
GAP: Final = 4
ROOF: Final = 5
TERRAIN_NAMES: Final[tuple[str, ...]] = ("ground", "wall", "water", "cliff", "gap", "low roof")
TERRAIN_SYMBOLS: Final[tuple[str, ...]] = (".", "#", "~", "^", "_", "=")

UNREACHABLE: Final = 1_000_000_000
MAX_COST: Final = 20


@mypyc_attr(allow_interpreted_subclasses=True)
class Gait:
    """A way of moving: the points it takes to enter each terrain. 0 forbids, and walls always do."""

    def __init__(self, ground: int = 1, water: int = 0, cliff: int = 0, gap: int = 0, roof: int = 1) -> None:
        self.costs: Final[tuple[int, ...]] = (ground, 0, water, cliff, gap, roof)
        key = 0
        for terrain, cost in enumerate(self.costs):
            if not 0 <= cost <= MAX_COST:
                raise InputError(f"The cost of {TERRAIN_NAMES[terrain]} must be from 0 to {MAX_COST}.")
            key = key * (MAX_COST + 1) + cost
        self.key: Final = key

    def cost(self, terrain: int) -> int:
        return self.costs[terrain]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gait) and other.key == self.key

    def __hash__(self) -> int:
        return self.key

    def __reduce__(self) -> tuple[object, tuple[int, ...]]:
        return Gait, self.costs[:WALL] + self.costs[WALL + 1 :]

    def __repr__(self) -> str:
        ground, _, water, cliff, gap, roof = self.costs
        return f"Gait(ground={ground}, water={water}, cliff={cliff}, gap={gap}, roof={roof})"
