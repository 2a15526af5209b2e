"""A map as the space of a fight."""

from mypy_extensions import i64

from tiltyard.errors import unknown
from tiltyard.space.grids.grid import HexMap
from tiltyard.space.grids.placing import free_cell_near
from tiltyard.space.space import NOWHERE, Occupant, Space


class Grid(Space):
    """One who has no cell is in reach of everybody."""

    def __init__(self, map: HexMap) -> None:
        self.map = map
        self.size: i64 = map.size
        # No step changes a cell's number by more.
        self.stride: i64 = map.width + 1

    def distance(self, one: Occupant, other: Occupant) -> int:
        return 0 if one.at == NOWHERE or other.at == NOWHERE else self.map.distance(one.at, other.at)

    def in_range(self, one: Occupant, other: Occupant, cells: int) -> bool:
        if one.at == NOWHERE or other.at == NOWHERE:
            return True
        apart = self.map.distance(one.at, other.at)
        return apart <= 1 or (apart <= cells and self.map.sees(one.at, other.at))

    def span(self, cells: int) -> i64:
        return i64(cells) * self.stride if 0 < cells < int(self.size) else 0

    def why_out_of_range(self, one: Occupant, other: Occupant, cells: int) -> str:
        apart = self.distance(one, other)
        return f"{apart} hexes away, range {cells}" if apart > cells else "a wall is in the way"

    def shape(self, shape: str, origin: Occupant, target: Occupant, size: int) -> list[int]:
        if origin.at == NOWHERE or target.at == NOWHERE:
            return []
        if shape == "burst":
            return self.map.burst(target.at, size)
        if shape == "line":
            return self.map.line(origin.at, target.at, size)
        if shape == "cone":
            return self.map.cone(origin.at, target.at, size)
        raise unknown("shape", shape, ["burst", "cone", "line"])

    def coordinates(self, one: Occupant) -> list[int] | None:
        return None if one.at == NOWHERE else [self.map.column(one.at), self.map.row(one.at)]

    def free_cell(self, wanted: int, taken: set[int]) -> int:
        return free_cell_near(self.map, wanted, taken) if wanted in taken else wanted
