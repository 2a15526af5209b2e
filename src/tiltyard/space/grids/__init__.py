"""The hex map. It knows cells, not fighters, and belongs to no game."""

from tiltyard.space.grids.grid import HexMap
from tiltyard.space.grids.leap import Leap
from tiltyard.space.grids.reach import Reach
from tiltyard.space.grids.terrain import (
    CLIFF,
    GAP,
    GROUND,
    ROOF,
    TERRAIN_NAMES,
    TERRAIN_SYMBOLS,
    UNREACHABLE,
    WALL,
    WATER,
    Gait,
)
from tiltyard.space.grids.text import draw, parse_map
from tiltyard.space.space import NOWHERE

__all__ = [
    "CLIFF",
    "GAP",
    "GROUND",
    "NOWHERE",
    "ROOF",
    "TERRAIN_NAMES",
    "TERRAIN_SYMBOLS",
    "UNREACHABLE",
    "WALL",
    "WATER",
    "Gait",
    "HexMap",
    "Leap",
    "Reach",
    "draw",
    "parse_map",
]
