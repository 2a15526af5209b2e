"""Hexes in the plane. All of it is whole-number arithmetic, so no answer depends on rounding."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

# The six steps, clockwise from east, as changes of (slant, row). The first is repeated to close the ring.
STEP_SLANT: Final = [1, 0, -1, -1, 0, 1, 1]
STEP_ROW: Final = [0, 1, 1, 0, -1, -1, 0]


class Hex:
    """The fixed facts of one cell. `slant` and `row` are its axial coordinates."""

    def __init__(self, cell: int, column: int, row: int, terrain: int, neighbors: tuple[int, ...]) -> None:
        self.cell: i64 = cell
        self.column: i64 = column
        self.row: i64 = row
        self.slant: i64 = column - (row >> 1)
        self.terrain: i64 = terrain
        self.neighbors = neighbors


def steps(a: Hex, b: Hex) -> i64:
    return span(a.slant - b.slant, a.row - b.row)


def span(across: i64, down: i64) -> i64:
    """The steps that it takes to change slant and row by so much."""
    if down < 0:
        across = -across
        down = -down
    if across >= 0:
        return across + down
    return down if down > -across else -across


def in_cone(origin: Hex, axis: Hex, other: Hex) -> bool:
    """Whether `other` lies at most 30° off the line from `origin` through `axis`."""
    axis_y = axis.row - origin.row
    axis_x = 2 * (axis.slant - origin.slant) + axis_y
    y = other.row - origin.row
    x = 2 * (other.slant - origin.slant) + y
    # One unit of y is √3 units of x, and cos² 30° is 3/4.
    dot = axis_x * x + 3 * axis_y * y
    return dot > 0 and 4 * dot * dot >= 3 * (axis_x * axis_x + 3 * axis_y * axis_y) * (x * x + 3 * y * y)


@mypyc_attr(free_list_len=1, acyclic=True)
class Ray:
    """The line from one hex's center through another's, followed outward a ring at a time.

    In each ring it passes between two adjacent hexes: `near`, whose center is closer to it, and `far`.
    It crosses `near` alone, or `clips` `far` too, or runs `along` the edge that they share.
    """

    def __init__(self, origin: Hex, through: Hex) -> None:
        slant: i64 = through.slant - origin.slant
        row: i64 = through.row - origin.row
        # Split the way into steps of two adjacent directions: so many `ahead`, so many `aside`.
        direction: i64 = -1
        ahead: i64 = -1
        aside: i64 = -1
        while ahead <= 0 or aside < 0:
            direction += 1
            ahead = slant * STEP_ROW[direction + 1] - row * STEP_SLANT[direction + 1]
            aside = row * STEP_SLANT[direction] - slant * STEP_ROW[direction]
        self._ahead_slant: i64 = STEP_SLANT[direction]
        self._ahead_row: i64 = STEP_ROW[direction]
        self._side_slant: i64 = STEP_SLANT[direction + 1] - self._ahead_slant
        self._side_row: i64 = STEP_ROW[direction + 1] - self._ahead_row
        self._aside = aside
        self._rings = ahead + aside
        # Centers in a ring are `_rings` apart. On that scale, this is three times a hex's half-width.
        self._breadth = ahead + aside + (ahead if ahead > aside else aside)
        self._drift: i64 = 0
        self.near_slant: i64 = origin.slant
        self.near_row: i64 = origin.row
        self.far_slant = self.near_slant
        self.far_row = self.near_row
        self.clips = False
        self.along = False

    def advance(self) -> None:
        self.near_slant += self._ahead_slant
        self.near_row += self._ahead_row
        self._drift += self._aside
        if 2 * self._drift > self._rings:
            self._drift -= self._rings
            self.near_slant += self._side_slant
            self.near_row += self._side_row
        side: i64 = 1 if self._drift > 0 else -1
        self.far_slant = self.near_slant + side * self._side_slant
        self.far_row = self.near_row + side * self._side_row
        off_center = side * self._drift
        self.clips = 3 * (self._rings - off_center) < self._breadth
        self.along = 3 * off_center == self._breadth
