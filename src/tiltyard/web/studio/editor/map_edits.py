"""Changes to a draft's map. Each leaves every wall on the map, so none can make it unreadable."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import Any

from tiltyard.encounter.maps import extent_of, segments_of
from tiltyard.engine.sheets import Point, Wall
from tiltyard.errors import InputError
from tiltyard.files.maps.lines import Line, apart, clipped_lines, joined, point_along, share_along
from tiltyard.files.maps.vtt import PITCH
from tiltyard.space.grids import GROUND, TERRAIN_SYMBOLS, Features, GridMap, parse_map
from tiltyard.space.grids.geometry import UNIT
from tiltyard.space.grids.grid import FLAT_HEXES, HEXES, MAX_SIDE, SQUARES, check_side

# Left, top, width and height, in columns and rows.
Box = Sequence[float]
# In cells: how near a click must be to erase a wall, and how near two lines must be to be one.
WITHIN_REACH = 0.3
HAIR = 0.002


def open_ground(width: int, height: int) -> list[str]:
    return [TERRAIN_SYMBOLS[GROUND] * width] * height


class MapEdits:
    """`plan` is changed in place. It always has `rows`."""

    def __init__(self, plan: dict[str, Any], usual_grid: str = HEXES) -> None:
        self.usual_grid = usual_grid
        self.plan = plan

    @property
    def grid(self) -> str:
        return str(self.plan.get("grid") or self.usual_grid)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.plan["rows"][0]), len(self.plan["rows"])

    @property
    def bare(self) -> GridMap:
        return parse_map("", *self.size, Features(self.grid))

    def has(self, at: Any) -> bool:
        return bool(at) and all(value in range(side) for value, side in zip(at, self.size, strict=True))

    def paint(self, cells: Sequence[Sequence[int]], symbol: str) -> None:
        rows = self.plan["rows"]
        for column, row in filter(self.has, cells):
            rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]

    # Size and grid

    def resize(self, width: int, height: int) -> None:
        check_side("width", width)
        check_side("height", height)
        if self.plan.get("image"):
            self.plan["image_box"] = list(self.box)
        self._redraw(self.grid, (width, height), lambda point: point)

    def regrid(self, grid: str) -> None:
        """A picture, and the walls that were drawn on it, keep their proportions."""
        wide, tall = (old / new for old, new in zip(PITCH[self.grid], PITCH[grid], strict=True))
        size = self.size
        if self.plan.get("image"):
            left, top, width, height = self.box
            size = self._set_box((left * wide, top * tall, width * wide, height * tall))
        if grid != SQUARES:
            self.plan.pop("diagonal", None)
        self._redraw(grid, size, lambda point: (point[0] * wide, point[1] * tall))

    def _redraw(self, grid: str, size: tuple[int, int], moved: Callable[[Point], Point]) -> None:
        """A wall between two cells stays between them if they still meet. Every other one is `moved`."""
        old, (width, height) = self.bare, size
        rows = [*self.plan["rows"], *[""] * height][:height]
        self.plan |= {
            "grid": grid,
            "rows": [row[:width].ljust(width, TERRAIN_SYMBOLS[GROUND]) for row in rows],
        }
        new = self.bare

        def redrawn(wall: dict[str, Any]) -> list[dict[str, Any]]:
            if wall.get("between") and _lines(new, wall):
                return [wall]
            ends = wall.get("line") or [end for line in _lines(old, wall) for end in line]
            is_gone = wall.get("between") and not all(map(self.has, wall["between"]))
            parts = [] if is_gone else clipped_lines([*map(moved, ends)], extent_of(new))
            return [_along(wall, part) for part in parts]

        self._change_walls(redrawn)

    def _change_walls(self, changed: Callable[[dict[str, Any]], list[dict[str, Any]]]) -> None:
        for key in ("walls", "doors"):
            if kept := [part for wall in self.plan.pop(key, ()) for part in changed(wall)]:
                self.plan[key] = kept

    # Walls and doors

    def build(self, key: str, between: Sequence[Sequence[int]]) -> None:
        """Put one of the "walls" or "doors" between two cells, in place of whatever stands there."""
        wall = {"between": sorted(map(list, between))}
        if _lines(self.bare, wall):
            self.clear(between)
            self.plan.setdefault(key, []).append(wall)

    def clear(self, between: Sequence[Sequence[int]]) -> None:
        for gap in _lines(self.bare, {"between": between}):
            self._cut(gap)

    def erase_near(self, point: Point) -> None:
        """The nearest piece of wall. Of one that follows the grid, only the side of one cell goes."""
        bare = self.bare
        lines = [
            line for key in ("walls", "doors") for it in self.plan.get(key, ()) for line in _lines(bare, it)
        ]
        nearest = min(lines, key=lambda line: apart(line, point), default=None)
        if nearest is not None and apart(nearest, point) < WITHIN_REACH:
            cell = bare._views.owner(*(round(value * UNIT) for value in point))
            corners = (
                []
                if cell < 0
                else [(x / UNIT, y / UNIT) for x, y in bare._geometry.corners(bare._cell(cell))]
            )
            sides = [
                side
                for side in pairwise(corners + corners[:1])
                if all(apart(nearest, end) < HAIR for end in side)
            ]
            self._cut(sides[0] if sides else nearest)

    def _cut(self, gap: Line) -> None:
        bare = self.bare

        def left_of(wall: dict[str, Any]) -> list[dict[str, Any]]:
            lines = _lines(bare, wall)
            parts = [part for line in lines for part in _without(line, gap)]
            if parts == lines:
                return [wall]
            return [_along(wall, points) for points in joined(parts)]

        self._change_walls(left_of)

    # The picture

    @property
    def box(self) -> Box:
        return self.plan.get("image_box") or (0, 0, *extent_of(self.bare))

    def height_for(self, columns: float, pixels: tuple[int, int]) -> float:
        """The rows that a picture of this shape takes, if it is so many columns wide."""
        wide, tall = PITCH[self.grid]
        return columns * wide * pixels[1] / pixels[0] / tall

    def take_picture(self, url: str, pixels: tuple[int, int]) -> None:
        """It keeps its shape, and the map grows to hold it."""
        width, height = self.size
        columns = min(
            max(width, height / self.height_for(1, pixels)), MAX_SIDE, MAX_SIDE / self.height_for(1, pixels)
        )
        size = self._set_box((0, 0, columns, self.height_for(columns, pixels)))
        self.plan["image"] = url
        self._redraw(self.grid, (max(width, size[0]), max(height, size[1])), lambda point: point)

    def lay_picture(self, box: Box) -> None:
        """The map becomes as large as the picture, and lines of wall move with it."""
        old = self.box

        def moved(point: Point) -> Point:
            x, y = (box[n] + (point[n] - old[n]) * box[n + 2] / old[n + 2] for n in (0, 1))
            return x, y

        self._redraw(self.grid, self._set_box(box), moved)

    def line_up(self, ends: Line, cells: float) -> None:
        """The ends are so many cells apart on the picture: corners of squares, or middles of hexes."""
        (wide, tall), (left, top, width, height) = PITCH[self.grid], self.box
        scale = cells / max(HAIR, dist(*((x * wide, y * tall) for x, y in ends)))
        x, y = (ends[0][0] - left) * scale, (ends[0][1] - top) * scale
        to_x, to_y = _nearest_mark(self.grid, x, y)
        self.lay_picture((to_x - x, to_y - y, width * scale, height * scale))

    def _set_box(self, box: Box) -> tuple[int, int]:
        """Gives the size of map that it needs."""
        left, top, width, height = box
        size = round(left + width), round(top + height)
        if min(width, height) < 0.5 or min(size) < 1 or max(*size, -left, -top) > MAX_SIDE:
            raise InputError(
                f"That makes the map {size[0]}×{size[1]}. It must be from 1×1 to {MAX_SIDE}×{MAX_SIDE}."
            )
        self.plan["image_box"] = [round(value, 3) + 0.0 for value in box]
        return size


def _nearest_mark(grid: str, x: float, y: float) -> Point:
    if grid == SQUARES:
        return round(x), round(y)
    if grid == FLAT_HEXES:
        return _nearest_mark(HEXES, y, x)[::-1]
    row = round(y - 2 / 3)
    first = 0.5 + row % 2 / 2
    return round(x - first) + first, row + 2 / 3


def _lines(map: GridMap, wall: dict[str, Any]) -> list[Line]:
    """None at all, if it does not fit the map."""
    try:
        segments = segments_of(map, Wall.model_construct(between=wall.get("between"), line=wall.get("line")))
    except InputError:
        return []
    return [((x / UNIT, y / UNIT), (to_x / UNIT, to_y / UNIT)) for x, y, to_x, to_y in segments]


def _along(wall: dict[str, Any], points: Sequence[Point]) -> dict[str, Any]:
    line = [[round(value, 4) for value in point] for point in points]
    return {"line": line} | ({"open": True} if wall.get("open") else {})


def _without(line: Line, gap: Line) -> list[Line]:
    """What is left of a line, where a gap runs along some of it."""
    first, last = (point_along(line, share) for share in sorted(share_along(line, end) for end in gap))
    if dist(first, last) < HAIR or max(apart(gap, first), apart(gap, last)) > HAIR:
        return [line]
    return [part for part in ((line[0], first), (last, line[1])) if dist(*part) > HAIR]
