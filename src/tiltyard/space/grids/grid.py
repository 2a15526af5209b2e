"""The map: its cells, what each can see, and the shapes that spread over them."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64, mypyc_attr

from tiltyard.errors import InputError
from tiltyard.space.grids.board import Board
from tiltyard.space.grids.fields import Field, Going
from tiltyard.space.grids.geometry import STEP_ROW, STEP_SLANT, Hex, Ray, in_cone, span, steps
from tiltyard.space.grids.terrain import (
    TERRAIN_NAMES,
    TERRAIN_SYMBOLS,
    WALL,
    Gait,
)
from tiltyard.space.space import NOWHERE

MAX_SIDE: Final = 200
_FARTHEST: Final = 2 * MAX_SIDE
_FIELD_BYTES_KEPT: Final = 32_000_000
_GAITS_KEPT: Final = 64


def check_side(name: str, hexes: object) -> None:
    if not isinstance(hexes, int) or isinstance(hexes, bool) or not 1 <= hexes <= MAX_SIDE:
        raise InputError(
            f"A map's {name} must be a whole number from 1 to {MAX_SIDE}: the limit is {MAX_SIDE}×{MAX_SIDE}."
        )


def _check_rows(width: int, height: int, rows: Sequence[str]) -> None:
    if len(rows) != height:
        raise InputError(f"The map's height is {height}, but its rows number {len(rows)}.")
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols[:width]):
            if symbol not in TERRAIN_SYMBOLS:
                valid = ", ".join([f"{s} {n}" for s, n in zip(TERRAIN_SYMBOLS, TERRAIN_NAMES, strict=True)])
                raise InputError(
                    f"Unknown map symbol {symbol!r} at row {row}, column {column} (counting from 0). "
                    f"Valid: {valid}."
                )
        if len(symbols) != width:
            raise InputError(
                f"The map's width is {width}, but row {row} ends at a width of {len(symbols)}: "
                f"look at column {min(width, len(symbols))} (counting from 0)."
            )


@mypyc_attr(allow_interpreted_subclasses=True)
class HexMap:
    """An unchanging map of pointy-top hexes, odd rows shifted right. A cell is `row * width + column`.

    It `is_open` if all of it is ground.
    """

    def __init__(self, width: int, height: int, rows: Sequence[str] = ()) -> None:
        check_side("width", width)
        check_side("height", height)
        self.width: Final = width
        self.height: Final = height
        self.size: Final = width * height
        self._native_width: i64 = width
        self._per_row: i64 = (1 << 32) // width + 1
        self._rows: Final = tuple(rows) or ("." * width,) * height
        _check_rows(width, height, self._rows)
        self.is_open: Final = set("".join(self._rows)) == {"."}
        self._has_walls: Final = TERRAIN_SYMBOLS[WALL] in "".join(self._rows)
        self._hexes: Final = [self._make_hex(cell) for cell in range(width * height)]
        self._goings: dict[int, Going] = {}
        self._last_going: Going | None = None
        self._field_bytes = 0
        self._spare_boards: list[Board] = []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexMap) and other._rows == self._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __reduce__(self) -> tuple[object, tuple[int, int, tuple[str, ...]]]:
        return HexMap, (self.width, self.height, self._rows)

    def __repr__(self) -> str:
        return f"<HexMap {self.width}×{self.height}>"

    def rows(self) -> tuple[str, ...]:
        return self._rows

    def cell(self, column: int, row: int) -> int:
        if not (0 <= column < self.width and 0 <= row < self.height):
            raise InputError(
                f"{column},{row} is off the map: columns run from 0 to {self.width - 1}, "
                f"and rows from 0 to {self.height - 1}."
            )
        return row * self.width + column

    def column(self, cell: int) -> int:
        return self._hex(cell).column

    def row(self, cell: int) -> int:
        return self._hex(cell).row

    def name(self, cell: int) -> str:
        return f"{self.column(cell)},{self.row(cell)}"

    def terrain(self, cell: int) -> int:
        return self._hex(cell).terrain

    def neighbors(self, cell: int) -> tuple[int, ...]:
        """The adjacent cells, walls included, clockwise from east."""
        return self._hex(cell).neighbors

    def distance(self, a: i64, b: i64) -> int:
        # Tactics ask this of every enemy on every turn, so it neither looks up nor divides.
        if a < 0 or b < 0:
            raise IndexError("a cell is never negative")
        a_row = a * self._per_row >> 32
        b_row = b * self._per_row >> 32
        down = a_row - b_row
        return span(a - b - down * self._native_width - (a_row >> 1) + (b_row >> 1), down)

    def sees(self, a: int, b: int) -> bool:
        """Whether no wall is on the line between two centers. Along an edge, it takes one on each side."""
        origin = self._hex(a)
        target = self._hex(b)
        if not self._has_walls:
            return True
        if origin.terrain == WALL or target.terrain == WALL:
            return False
        between = steps(origin, target) - 1
        if between > 0:
            ray = Ray(origin, target)
            for _ring in range(between):
                if self._follow(ray) == NOWHERE:
                    return False
        return True

    def line(self, origin: int, toward: int, length: int) -> list[int]:
        """One cell at each distance up to `length`, nearest first, as far as a wall or the map's edge."""
        cells: list[int] = []
        if origin != toward and self.terrain(origin) != WALL:
            ray = Ray(self._hex(origin), self._hex(toward))
            while len(cells) < length:
                cell = self._follow(ray)
                if cell == NOWHERE:
                    break
                cells.append(cell)
        return cells

    def cone(self, origin: int, toward: int, length: int) -> list[int]:
        """The cells in sight within `length` whose centers lie in a 60° wedge, edges included, ascending."""
        apex = self._hex(origin)
        axis = self._hex(toward)
        return [
            place.cell
            for place in self._around(apex, length)
            if in_cone(apex, axis, place) and self.sees(origin, place.cell)
        ]

    def burst(self, center: int, radius: int) -> list[int]:
        """The center and the cells within `radius` that it sees, ascending."""
        return [p.cell for p in self._around(self._hex(center), radius) if self.sees(center, p.cell)]

    def travel(self, start: int, goal: int, gait: Gait) -> int:
        """The cheapest cost from one cell to another with nobody in the way, or UNREACHABLE."""
        if start == goal or self._going(gait).is_plain:
            return self.distance(start, goal)
        return self._field(gait, goal, 0, False).left(self._hex(start))

    # The rest is private to this package.

    def _hex(self, cell: i64) -> Hex:
        if cell < 0:
            raise IndexError("a cell is never negative")
        return self._hexes[cell]

    def _make_hex(self, cell: int) -> Hex:
        row, column = divmod(cell, self.width)
        slant = column - (row >> 1)
        beside = [self._at(slant + STEP_SLANT[way], row + STEP_ROW[way]) for way in range(6)]
        terrain = TERRAIN_SYMBOLS.index(self._rows[row][column])
        return Hex(cell, column, row, terrain, tuple([other for other in beside if other != NOWHERE]))

    def _at(self, slant: i64, row: i64) -> int:
        column = slant + (row >> 1)
        if 0 <= column < self.width and 0 <= row < self.height:
            return row * self.width + column
        return NOWHERE

    def _around(self, center: Hex, radius: int) -> list[Hex]:
        radius = max(-1, min(radius, _FARTHEST))
        found: list[Hex] = []
        for row in range(max(0, center.row - radius), min(self.height, center.row + radius + 1)):
            for column in range(max(0, center.column - radius), min(self.width, center.column + radius + 1)):
                place = self._hexes[row * self.width + column]
                if steps(center, place) <= radius:
                    found.append(place)
        return found

    def _follow(self, ray: Ray) -> int:
        """The ray's cell in the next ring, or NOWHERE if it is stopped there."""
        ray.advance()
        near = self._at(ray.near_slant, ray.near_row)
        if near != NOWHERE and self._hexes[near].terrain == WALL:
            near = NOWHERE
        if ray.clips or ray.along:
            far = self._at(ray.far_slant, ray.far_row)
            if far != NOWHERE and self._hexes[far].terrain == WALL:
                return NOWHERE if ray.clips else near
            if ray.along and near == NOWHERE:
                return far
        return near

    def _going(self, gait: Gait) -> Going:
        going = self._last_going
        if going is not None and going.gait_key == gait.key:
            return going
        going = self._goings.get(gait.key)
        if going is None:
            if len(self._goings) >= _GAITS_KEPT:
                self._goings = {}
                self._forget_fields()
            going = Going(self._hexes, gait)
            self._goings[gait.key] = going
        self._last_going = going
        return going

    def _field(self, gait: Gait, goal: int, within: int, firm: bool) -> Field:
        """The way to the cells within `within` of `goal` that see it; if `firm`, to those that cost 1."""
        center = self._hex(goal)
        within = min(within, _FARTHEST)
        going = self._going(gait)
        key = (within * 2 + (1 if firm else 0)) * self.size + goal
        field = going.fields.get(key)
        if field is None:
            spots: list[Hex] = []
            for cell in self.burst(goal, within):
                if going.costs[cell] == 1 or (going.costs[cell] > 1 and not firm):
                    spots.append(self._hexes[cell])
            board = self._borrow()
            field = Field(going, center, within, spots, board)
            self._give_back(board)
            if self._field_bytes + field.bytes_used > _FIELD_BYTES_KEPT:
                self._forget_fields()
            going.fields[key] = field
            self._field_bytes += field.bytes_used
        return field

    def _forget_fields(self) -> None:
        for going in list(self._goings.values()):
            going.fields = {}
        self._field_bytes = 0

    def _borrow(self) -> Board:
        # Maps are shared between fights, and so perhaps between threads: a board has one user at a time.
        try:
            return self._spare_boards.pop()
        except IndexError:
            return Board(self._hexes)

    def _give_back(self, board: Board) -> None:
        self._spare_boards.append(board)
