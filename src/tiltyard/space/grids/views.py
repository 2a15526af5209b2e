"""What fog lifts from: the cells in view, and the points, walls and doors that show with each."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, Final

from tiltyard.space.grids.geometry import UNIT, Segment
from tiltyard.space.grids.terrain import WALL
from tiltyard.space.grids.walls import Walls
from tiltyard.space.space import NOWHERE

if TYPE_CHECKING:
    from tiltyard.space.grids.grid import GridMap

# How far from a wall its face is looked for.
_PLASTER: Final = UNIT // 20
_VIEWS_KEPT: Final = 4000


class Views:
    """A set of cells is a number, with a bit for each."""

    def __init__(self, map: GridMap) -> None:
        self.map = map
        self._by_origin: dict[int, int] = {}
        self._lines: Walls | None = None
        self._faces_of_doors: list[int] | None = None

    def seen_from(self, origin: int) -> int:
        """The cells in sight, and each cell of wall that faces one of those."""
        view = self._by_origin.get(origin)
        if view is None:
            if len(self._by_origin) >= _VIEWS_KEPT:
                self._by_origin = {}
            view = self._by_origin[origin] = self._look_round(origin)
        return view

    def _look_round(self, origin: int) -> int:
        map = self.map
        bits, thin = ["0"] * map.size, self._thin_walls()
        for place in map._cells:
            if place.cell == origin or map.sees(origin, place.cell):
                bits[place.cell] = "1"
                for cell in place.neighbors:
                    other = map._cells[cell]
                    if other.terrain == WALL and not (thin is not None and thin.bar(place, other)):
                        bits[cell] = "1"
        return int("".join(bits)[::-1], 2)

    def _thin_walls(self) -> Walls | None:
        """The lines alone, without the faces of cells of wall."""
        map = self.map
        if self._lines is None and len(map.features.walls) + len(map.features.doors) > 0:
            self._lines = Walls([*map.features.walls, *map._shut_doors()], [], map._geometry.extent)
        return self._lines

    def owner(self, x: int, y: int) -> int:
        """The nearest cell whose center sees a point, or NOWHERE. Fog lifts from the point with that cell."""
        map = self.map
        right, bottom = map._geometry.extent
        if not (0 <= x <= right and 0 <= y <= bottom):
            return NOWHERE
        wide, tall = map._geometry.stretch
        near = [map._cells[cell] for cell in self.cells_near(x, y)]
        ranked = [(wide * (it.x - x) * (it.x - x) + tall * (it.y - y) * (it.y - y), it.cell) for it in near]
        for _far, cell in sorted(ranked):
            if map._walls is None or not map._walls.hide(map._cells[cell].x, map._cells[cell].y, x, y):
                return cell
        return NOWHERE

    def cells_near(self, x: int, y: int) -> list[int]:
        """Those in the columns and rows round a point."""
        width, height = self.map.width, self.map.height
        column, row = min(x // UNIT, width - 1), min(y // UNIT, height - 1)
        columns = range(max(0, column - 1), min(width, column + 2))
        return [n * width + m for n in range(max(0, row - 1), min(height, row + 2)) for m in columns]

    def faces(self, wall: Segment) -> list[int]:
        """The cells on either side of its middle, unless they are of wall."""
        x, y, to_x, to_y = wall
        scale = _PLASTER / max(1.0, hypot(to_x - x, to_y - y))
        across, down = int((to_y - y) * scale), int((x - to_x) * scale)
        sides = [self.owner((x + to_x) // 2 + n * across, (y + to_y) // 2 + n * down) for n in (1, -1)]
        return [cell for cell in sides if cell != NOWHERE and self.map._cells[cell].terrain != WALL]

    def door_faces(self) -> list[int]:
        """For each door, the cells that it faces."""
        if self._faces_of_doors is None:
            closed = self.map._closed()._views
            self._faces_of_doors = [
                sum({1 << cell for cell in closed.faces(it)}) for it in self.map.features.doors
            ]
        return self._faces_of_doors
