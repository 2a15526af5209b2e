"""Maps as text: read from what a user drew, and drawn for a terminal."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final
from unicodedata import category, east_asian_width

from tiltyard.errors import InputError
from tiltyard.space.grids.grid import HexMap, check_side
from tiltyard.space.grids.terrain import TERRAIN_SYMBOLS

_MAPS_KEPT: Final = 8
_MARK_WIDTH: Final = 2


def parse_map(
    text_or_rows: str | Sequence[str], width: int | None = None, height: int | None = None
) -> HexMap:
    """Read a drawn map. With nothing drawn, `width` and `height` give open ground.

    Equal maps come back as one object, so that they share what has been worked out about them.
    """
    rows = _rows_of(text_or_rows)
    if not rows and (width is None or height is None):
        raise InputError("A map needs rows, or both a width and a height.")
    width = len(rows[0]) if width is None else width
    height = len(rows) if height is None else height
    check_side("width", width)
    check_side("height", height)
    return _shared_map(width, height, tuple(rows) or ("." * width,) * height)


def _rows_of(drawn: str | Sequence[str]) -> list[str]:
    rows: list[str] = []
    lines: Sequence[object] = drawn.splitlines() if isinstance(drawn, str) else drawn
    for line in lines:
        if not isinstance(line, str):
            raise InputError(f'Row {len(rows)} of the map (counting from 0) must be text, such as "..#~".')
        row = "".join(line.replace("\ufeff", "").split())
        if row or rows:
            rows.append(row)
    while rows and not rows[-1]:
        rows.pop()
    return rows


@lru_cache(maxsize=_MAPS_KEPT)
def _shared_map(width: int, height: int, rows: tuple[str, ...]) -> HexMap:
    return HexMap(width, height, rows)


def draw(map: HexMap, marks: dict[int, str]) -> list[str]:
    """The map as lines of plain text. A mark, cut to two characters, takes the place of a cell's symbol."""
    margin = len(str(map.height - 1))
    indent = " " * (margin + 1)
    lines: list[str] = []
    if map.width > 100:
        lines.append(indent + "   " * 100 + "  ".join([str(c // 100) for c in range(100, map.width)]))
    numbers = [str(column) if column < 100 else str(column)[1:] for column in range(map.width)]
    lines.append(indent + " ".join([number.ljust(2) for number in numbers]))
    for row in range(map.height):
        cells = range(row * map.width, (row + 1) * map.width)
        shown = [_fit(marks.get(cell) or TERRAIN_SYMBOLS[map.terrain(cell)]) for cell in cells]
        lines.append(str(row).rjust(margin) + ("   " if row & 1 else " ") + " ".join(shown))
    return [line.rstrip() for line in lines]


def _fit(mark: str) -> str:
    """A mark exactly two terminal columns wide, with nothing in it that a terminal would obey."""
    shown = ""
    room = _MARK_WIDTH
    for character in mark:
        if category(character).startswith("M"):
            continue
        columns = 2 if character.isprintable() and east_asian_width(character) in ("W", "F") else 1
        if columns > room:
            break
        shown += character if character.isprintable() else "?"
        room -= columns
    return shown + " " * room
