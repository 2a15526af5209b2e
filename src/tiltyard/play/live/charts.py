"""The map as a team would draw it. What is worked out on that can give nothing away."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from tiltyard.play.live.viewer import Sight, known_cells, known_reach
from tiltyard.space.grids import GridMap, Leap, Reach
from tiltyard.space.grids.geometry import UNIT, Segment
from tiltyard.space.grids.terrain import GROUND, TERRAIN_SYMBOLS


def bits_of(map: GridMap, cells: int) -> str:
    """A "0" or a "1" for each cell, in order."""
    return f"{cells:0{map.size}b}"[::-1]


def known_rows(map: GridMap, sight: Sight, blank: str) -> list[str]:
    signs = zip("".join(map.rows()), bits_of(map, sight.known), strict=True)
    return in_rows(map, "".join(sign if bit == "1" else blank for sign, bit in signs))


def in_rows(map: GridMap, signs: str) -> list[str]:
    return [signs[start : start + map.width] for start in range(0, map.size, map.width)]


@lru_cache(maxsize=4)
def _pieces(map: GridMap) -> list[tuple[Segment, list[int]]]:
    """The walls in lengths of at most a cell, each with the cells that it faces."""
    pieces = []
    for x, y, to_x, to_y in map.features.walls:
        count = max(1, ceil(dist((x, y), (to_x, to_y)) / UNIT))
        points = [(x + (to_x - x) * n // count, y + (to_y - y) * n // count) for n in range(count + 1)]
        pieces += [(*start, *end) for start, end in pairwise(points)]
    return [(piece, map._views.faces(piece)) for piece in pieces]


def known_walls(map: GridMap, sight: Sight) -> list[Segment]:
    known = bits_of(map, sight.known)
    return [piece for piece, faces in _pieces(map._closed()) if any(known[cell] == "1" for cell in faces)]


def known_doors(map: GridMap, sight: Sight | None) -> list[int]:
    """A viewer numbers the doors by this list, since their real numbers would tell how many there are."""
    return [
        door for door, faces in enumerate(map._views.door_faces()) if sight is None or sight.known & faces
    ]


def misjudged_doors(map: GridMap | None, sight: Sight | None) -> list[tuple[int, bool]]:
    """Those that have moved unseen, each with whether it is thought to be open."""
    if map is None or sight is None:
        return []
    moved = sight.open_doors.symmetric_difference(map.features.open_doors)
    return [(door, door in sight.open_doors) for door in known_doors(map, sight) if door in moved]


@lru_cache(maxsize=4)
def chart_of(map: GridMap, sight: Sight | None) -> GridMap:
    """What has not been seen is taken for open ground."""
    if sight is None:
        return map
    shut = [map.features.doors[door] for door in known_doors(map, sight) if door not in sight.open_doors]
    features = map.features._replace(walls=(*known_walls(map, sight), *shut), doors=(), open_doors=())
    return GridMap(map.width, map.height, known_rows(map, sight, TERRAIN_SYMBOLS[GROUND]), features)


def charted(sight: Sight | None, reach: Reach) -> Reach:
    """The move on the chart, to find a way toward or away. It ends only where the viewer may go."""
    if sight is None:
        return reach
    chart, start, points = chart_of(reach.map, sight), reach.start, reach.points
    move = Leap(chart, start, points) if isinstance(reach, Leap) else Reach(chart, reach.gait, start, points)
    if reach._footprints is not None:
        move._widen(reach._ways.size)
        move._footprints = reach._footprints
    for cell in set(move.cells()) - set(known_cells(sight, known_reach(sight, reach).cells())) - {start}:
        move.occupy(cell)
    return move
