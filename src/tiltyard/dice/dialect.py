"""The points on which games read the same notation differently."""

from typing import Final, NamedTuple


class Dialect(NamedTuple):
    """How a game reads dice notation."""

    percent_from_zero: bool = False
    """`d%` shows 0 to 99 instead of 1 to 100."""
    advantage: bool = False
    """`3d6a1` and `3d6d2` roll that many more dice and keep the best or the worst three."""


STANDARD: Final = Dialect()
