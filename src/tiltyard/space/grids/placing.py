"""Finding hexes for fighters that were given none."""

from tiltyard.errors import InputError
from tiltyard.space.grids.grid import HexMap
from tiltyard.space.grids.terrain import GROUND, ROOF


def free_cell_near(hexes: HexMap, center: int, taken: set[int]) -> int:
    """The nearest free hex of firm ground."""
    column, row = hexes.column(center), hexes.row(center)
    radius = 1
    while radius <= 2 * (hexes.width + hexes.height):
        free = [
            (hexes.distance(center, cell), cell)
            for y in range(max(0, row - radius), min(hexes.height, row + radius + 1))
            for cell in range(
                y * hexes.width + max(0, column - radius),
                y * hexes.width + min(hexes.width, column + radius + 1),
            )
            if cell not in taken and hexes.terrain(cell) in (GROUND, ROOF)
        ]
        if free and min(free)[0] <= radius:
            return min(free)[1]
        radius *= 2
    raise InputError("The map has too few free hexes of ground for all the fighters.")


def home_of(hexes: HexMap, team: int) -> int:
    """Where a team gathers: the first two face each other, the next two take top and bottom."""
    right, bottom = hexes.width - 1, hexes.height - 1
    column, row = [(0, bottom // 2), (right, bottom // 2), (right // 2, 0), (right // 2, bottom)][team % 4]
    return hexes.cell(column, row)
