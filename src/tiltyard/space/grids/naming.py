"""How people speak of a map's cells and doors."""

from tiltyard.space.grids.grid import GridMap


def cell_word(map: GridMap, plural: bool = False) -> str:
    return map._geometry.words if plural else map._geometry.word


def _gap(map: GridMap, door: int, cell: int) -> int:
    x, y, to_x, to_y = map.features.doors[door]
    place = map._cell(cell)
    return abs(x + to_x - 2 * int(place.x)) + abs(y + to_y - 2 * int(place.y))


def door_near(map: GridMap, cell: int) -> int:
    """The number of the nearest door."""
    return 1 + min(range(len(map.features.doors)), key=lambda door: _gap(map, door, cell))


def cell_at_door(map: GridMap, door: int) -> int:
    x, y, to_x, to_y = map.features.doors[door]
    return min(
        map._views.cells_near((x + to_x) // 2, (y + to_y) // 2), key=lambda cell: _gap(map, door, cell)
    )
