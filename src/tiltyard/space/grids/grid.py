"""The map: its cells, what each can see, and the shapes that spread over them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from mypy_extensions import i64, mypyc_attr

from tiltyard.errors import InputError, unknown
from tiltyard.space.grids.geometry import Cell, Geometry, Segment, span, steps
from tiltyard.space.grids.hexes import Hexes
from tiltyard.space.grids.routes.ways import FARTHEST, Ways
from tiltyard.space.grids.squares import DIAGONALS, Squares
from tiltyard.space.grids.terrain import (
    GROUND,
    ROOF,
    TERRAIN_NAMES,
    TERRAIN_SYMBOLS,
    UNREACHABLE,
    WALL,
    Gait,
    Terrain,
)
from tiltyard.space.grids.views import Views
from tiltyard.space.grids.walls import Walls
from tiltyard.space.space import NOWHERE

MAX_SIDE: Final = 200
HEXES: Final = "hexes"
FLAT_HEXES: Final = "flat_hexes"
SQUARES: Final = "squares"
_SIGHTS_KEPT: Final = 1 << 14
_DOOR_STATES_KEPT: Final = 8


class Features(NamedTuple):
    """All that a map has besides its rows. `open_doors` are indexes into `doors`, in order."""

    grid: str = HEXES
    diagonal: str = "one"
    walls: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    open_doors: tuple[int, ...] = ()
    terrain: tuple[Terrain, ...] = ()


BARE: Final = Features()


def check_side(name: str, cells: object) -> None:
    if not isinstance(cells, int) or isinstance(cells, bool) or not 1 <= cells <= MAX_SIDE:
        raise InputError(
            f"A map's {name} must be a whole number from 1 to {MAX_SIDE}: the limit is {MAX_SIDE}×{MAX_SIDE}."
        )


def geometry_of(width: int, height: int, grid: str, diagonal: str = "one") -> Geometry:
    if grid not in (HEXES, FLAT_HEXES, SQUARES):
        raise unknown("grid", grid, [HEXES, FLAT_HEXES, SQUARES])
    if diagonal not in DIAGONALS:
        raise unknown("diagonal", diagonal, list(DIAGONALS))
    return Squares(width, height, diagonal) if grid == SQUARES else Hexes(width, height, grid == FLAT_HEXES)


def _check_rows(width: int, height: int, rows: Sequence[str], legend: dict[str, str]) -> None:
    if len(rows) != height:
        raise InputError(f"The map's height is {height}, but its rows number {len(rows)}.")
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols[:width]):
            if symbol not in legend:
                valid = ", ".join([f"{sign} {name}" for sign, name in legend.items()])
                raise InputError(
                    f"Unknown map symbol {symbol!r} at row {row}, column {column} (counting from 0). "
                    f"Valid: {valid}."
                )
        if len(symbols) != width:
            raise InputError(
                f"The map's width is {width}, but row {row} ends at a width of {len(symbols)}: "
                f"look at column {min(width, len(symbols))} (counting from 0)."
            )


def legend_of(terrain: Sequence[Terrain]) -> dict[str, str]:
    """The name of each symbol, with a game's own terrain last."""
    return dict(zip(TERRAIN_SYMBOLS, TERRAIN_NAMES, strict=True)) | {it.symbol: it.name for it in terrain}


@mypyc_attr(allow_interpreted_subclasses=True)
class GridMap:
    """An unchanging map of hexes or squares. A cell is `row * width + column`.

    It `is_open` if all of it is plain ground, with no wall. A door that moves gives another map.
    """

    def __init__(self, width: int, height: int, rows: Sequence[str] = (), features: Features = BARE) -> None:
        check_side("width", width)
        check_side("height", height)
        self.width: Final = width
        self.height: Final = height
        self.size: Final = width * height
        self.features: Final = features
        self._geometry: Final = geometry_of(width, height, features.grid, features.diagonal)
        self._native_width: i64 = width
        self._per_row: i64 = (1 << 32) // width + 1 if features.grid == HEXES else 0
        self._rows: Final = tuple(rows) or ("." * width,) * height
        legend = legend_of(features.terrain)
        _check_rows(width, height, self._rows, legend)
        self._cells: Final = self._make_cells("".join(legend))
        self._walls: Final = self._make_walls()
        self._join_cells()
        self.is_open: Final = set("".join(self._rows)) == {"."} and self._walls is None
        self._has_walls: Final = TERRAIN_SYMBOLS[WALL] in "".join(self._rows) or self._walls is not None
        self._ways = Ways(self, self._cells, 1)
        self._wider_ways: dict[int, Ways] = {}
        self._bodies: dict[int, list[int]] = {}
        # A number for each pair of cells last asked about, negated if they do not see each other.
        self._sights: Final = [0] * (_SIGHTS_KEPT if self._has_walls else 0)
        self._views: Final = Views(self)
        self._door_states: dict[tuple[int, ...], GridMap] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GridMap) and other._rows == self._rows and other.features == self.features

    def __hash__(self) -> int:
        return hash(self._rows)

    def __reduce__(self) -> tuple[object, tuple[int, int, tuple[str, ...], Features]]:
        return GridMap, (self.width, self.height, self._rows, self.features)

    def __repr__(self) -> str:
        return f"<GridMap of {self.width}×{self.height} {self._geometry.words}>"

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
        return self._cell(cell).column

    def row(self, cell: int) -> int:
        return self._cell(cell).row

    def name(self, cell: int) -> str:
        return f"{self.column(cell)},{self.row(cell)}"

    def terrain(self, cell: int) -> int:
        """A game's own terrain is a kind of ground."""
        terrain: int = self._cell(cell).terrain
        return GROUND if terrain > ROOF else terrain

    def neighbors(self, cell: int) -> tuple[int, ...]:
        """The cells one step away, cells of wall included. Hexes come clockwise from east."""
        return self._cell(cell).neighbors

    def distance(self, a: i64, b: i64) -> int:
        # Tactics ask this of every enemy on every turn, so the usual grid neither looks up nor divides.
        if self._per_row == 0 or a < 0 or b < 0:
            return self._steps_between(a, b)
        a_row = a * self._per_row >> 32
        b_row = b * self._per_row >> 32
        down = a_row - b_row
        return span(a - b - down * self._native_width - (a_row >> 1) + (b_row >> 1), down)

    def _steps_between(self, a: i64, b: i64) -> int:
        return steps(self._cell(a), self._cell(b))

    def sees(self, a: int, b: int) -> bool:
        """Whether no wall and no closed door is on the line between two centers."""
        origin = self._cell(a)
        target = self._cell(b)
        if not self._has_walls:
            return True
        pair = origin.cell * i64(self.size) + target.cell + 1
        slot = pair & _SIGHTS_KEPT - 1
        known: i64 = self._sights[slot]
        if known != pair and known != -pair:
            known = self._sights[slot] = pair if self._is_clear(origin, target) else -pair
        return known > 0

    def _is_clear(self, origin: Cell, target: Cell) -> bool:
        if origin.terrain == WALL or target.terrain == WALL:
            return False
        walls = self._walls
        if walls is not None and walls.hide(origin.x, origin.y, target.x, target.y):
            return False
        return self._geometry.is_clear(self._cells, origin, target)

    def line(self, origin: int, toward: int, length: int) -> list[int]:
        """The cells along a line up to `length`, nearest first, as far as a wall or the map's edge."""
        if origin == toward or self.terrain(origin) == WALL:
            return []
        cells = self._geometry.line(self._cells, self._cell(origin), self._cell(toward), length)
        if self._walls is None:
            return cells
        # On its way to a target in sight, it may pass a cell whose center is just round a corner.
        sure = self.distance(origin, toward) if self.sees(origin, toward) else 0
        reached: list[int] = []
        for cell in cells:
            if self.sees(origin, cell):
                reached.append(cell)
            elif self.distance(origin, cell) >= sure:
                break
        return reached

    def cone(self, origin: int, toward: int, length: int) -> list[int]:
        """The cells in sight within `length` whose centers lie in a 60° wedge, edges included, ascending."""
        apex = self._cell(origin)
        axis = self._cell(toward)
        return [
            place.cell
            for place in self._around(apex, length)
            if self._geometry.in_cone(apex, axis, place) and self.sees(origin, place.cell)
        ]

    def burst(self, center: int, radius: int) -> list[int]:
        """The center and the cells within `radius` that it sees, ascending."""
        return [p.cell for p in self._around(self._cell(center), radius) if self.sees(center, p.cell)]

    def travel(self, start: int, goal: int, gait: Gait) -> int:
        """The cheapest cost from one cell to another with nobody in the way, or UNREACHABLE."""
        if start == goal or self._ways.going(gait).is_plain:
            return self.distance(start, goal)
        place = self._cell(start)
        left = self._ways.field(gait, goal, 1, 0, False).left(place)
        return left if left == UNREACHABLE else left >> place.fineness

    # The rest is for the engine. A game may subclass a map, so its names keep out of the way.

    def _cell(self, cell: i64) -> Cell:
        if cell < 0:
            raise IndexError("a cell is never negative")
        return self._cells[cell]

    def _make_cells(self, symbols: str) -> list[Cell]:
        cells: list[Cell] = []
        for row, line in enumerate(self._rows):
            for column, symbol in enumerate(line):
                cells.append(Cell(len(cells), column, row, symbols.index(symbol)))
                self._geometry.locate(cells[-1])
        return cells

    def _make_walls(self) -> Walls | None:
        doors, open_doors = self.features.doors, self.features.open_doors
        standing = [*self.features.walls, *self._geometry.outlines(self._cells)]
        if len(standing) + len(doors) == 0:
            return None
        standing += self._shut_doors()
        walls = Walls(standing, [doors[number] for number in open_doors], self._geometry.extent)
        for place in self._cells:
            walls.step_aside(place)
        return walls

    def _join_cells(self) -> None:
        for place in self._cells:
            near = self._offset(place, self._geometry.moves)
            place.neighbors = tuple([cell for cell in near if not self._is_barred(place, self._cells[cell])])

    def _is_barred(self, a: Cell, b: Cell) -> bool:
        walls = self._walls
        return walls is not None and a.terrain != WALL and b.terrain != WALL and walls.bar(a, b)

    def _offset(self, place: Cell, changes: list[tuple[int, int]]) -> list[int]:
        """The cells at these changes of slant and tier that are on the map."""
        cells: list[int] = [
            self._geometry.at(place.slant + slant, place.tier + tier) for slant, tier in changes
        ]
        return [cell for cell in cells if cell != NOWHERE]

    def _around(self, center: Cell, radius: int) -> list[Cell]:
        radius = max(-1, min(radius, FARTHEST))
        found: list[Cell] = []
        for row in range(max(0, center.row - radius), min(self.height, center.row + radius + 1)):
            for column in range(max(0, center.column - radius), min(self.width, center.column + radius + 1)):
                place = self._cells[row * self.width + column]
                if steps(center, place) <= radius:
                    found.append(place)
        return found

    def _own_terrain(self, cell: int) -> Terrain | None:
        terrain = self._cell(cell).terrain
        return self.features.terrain[terrain - ROOF - 1] if terrain > ROOF else None

    def _body(self, first: int, size: int) -> list[int]:
        """The cells of one who is so many across, in a list to leave unchanged."""
        if size == 1:
            return [first]
        key = size * self.size + first
        if key not in self._bodies:
            self._bodies[key] = self._offset(self._cell(first), self._geometry.body(size))
        return self._bodies[key]

    def _fits(self, first: int, size: int) -> bool:
        """Whether all of a body is on the map, with no wall under it or through it."""
        body = self._body(first, size)
        for cell in body:
            place = self._cells[cell]
            joined = [other for other in self._offset(place, self._geometry.moves) if other in body]
            if place.terrain == WALL or not all(other in place.neighbors for other in joined):
                return False
        return len(body) == len(self._geometry.body(size))

    def _in_range(self, one: int, size: int, other: int, other_size: int, within: int) -> bool:
        """Whether any cell of one body is within so many of a cell of the other, and sees it."""
        theirs = self._body(other, other_size)
        for a in self._body(one, size):
            for b in theirs:
                if self.distance(a, b) <= within and self.sees(a, b):
                    return True
        return False

    def _ways_of(self, size: int) -> Ways:
        if size == 1:
            return self._ways
        if size not in self._wider_ways:
            self._wider_ways[size] = Ways(self, self._cells, size)
        return self._wider_ways[size]

    def _shut_doors(self) -> list[Segment]:
        return [it for number, it in enumerate(self.features.doors) if number not in self.features.open_doors]

    def _closed(self) -> GridMap:
        return self._with_doors(())

    def _with_doors(self, open_doors: tuple[int, ...]) -> GridMap:
        if open_doors == self.features.open_doors:
            return self
        other = self._door_states.get(open_doors)
        if other is None:
            if len(self._door_states) >= _DOOR_STATES_KEPT:
                # The one with every door closed is always in use.
                for doors in list(self._door_states):
                    if len(doors) > 0:
                        self._door_states.pop(doors, None)
            other = GridMap(
                self.width, self.height, self._rows, self.features._replace(open_doors=open_doors)
            )
            other._door_states = self._door_states
            self._door_states[self.features.open_doors] = self
            self._door_states[open_doors] = other
        return other


HexMap = GridMap
