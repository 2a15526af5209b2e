"""Range bands: how far apart each pair of places is, with no map."""

from typing import Final

from mypy_extensions import i64

from tiltyard.space.space import Occupant, Space

ADJACENT: Final = 0
CLOSE: Final = 1
FAR: Final = 2
VERY_FAR: Final = 3
BAND_NAMES: Final = ("adjacent", "close", "far", "very_far")

# The lower triangle of the table of pairs, row by row, so that a new place only appends.
# It is empty when everything is adjacent.
Ranges = tuple[int, ...]


def pair_count(places: i64) -> i64:
    return places * (places - 1) >> 1


def _slot(one: i64, other: i64) -> i64:
    return pair_count(one) + other if one > other else pair_count(other) + one


class Bands(Space):
    """Its places are the landmarks, then the fighters. What a band rules out is up to the game."""

    def __init__(self, landmarks: int) -> None:
        self.landmarks: i64 = landmarks
        self.ranges: Ranges = ()

    def distance(self, one: Occupant, other: Occupant) -> int:
        return self.between(self.landmarks + one.index, self.landmarks + other.index)

    def between(self, one: i64, other: i64) -> int:
        slot = _slot(one, other)
        return self.ranges[slot] if one != other and slot < len(self.ranges) else ADJACENT

    def with_bands(self, place: int, bands: list[int]) -> Ranges:
        """The ranges with one place's band to every place replaced. `bands` has one for each."""
        changed = list(self.ranges)
        changed += [ADJACENT] * (pair_count(len(bands)) - len(changed))
        for other in range(len(bands)):
            if other != place:
                changed[_slot(place, other)] = bands[other]
        return tuple(changed)
