"""The hex map. It knows cells, not fighters, and belongs to no game."""

from tiltyard.engine.hexes.grid import HexMap
from tiltyard.engine.hexes.leap import Leap
from tiltyard.engine.hexes.reach import Reach
from tiltyard.engine.hexes.terrain import (
    CLIFF,
    GAP,
    GROUND,
    NOWHERE,
    ROOF,
    TERRAIN_NAMES,
    TERRAIN_SYMBOLS,
    UNREACHABLE,
    WALL,
    WATER,
    Gait,
)
from tiltyard.engine.hexes.text import draw, parse_map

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
