"""CSV and TSV files as rows of cells, and the shape that workbooks share with them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tiltyard.engine.sheets import MOST_FIGHTERS
from tiltyard.files.formats.document import TOO_MANY_FIGHTERS, refusal
from tiltyard.reading.values import squash

MOST_COLUMNS = 1_000
HEADER_WITHIN = 50
TOO_WIDE = f"More than the limit of {MOST_COLUMNS:,} columns."
NO_HEADER = "Found no header row. A roster needs one, with a column called 'name'."

_DELIMITERS = ",;\t|"
_LONGEST_LINE = 200_000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTENT = re.compile(r"""[^\s,;|"]""")


class Row(NamedTuple):
    """The cells of one row that hold something, by column."""

    number: int
    cells: dict[int, object]


class Unreadable(NamedTuple):
    """A cell that holds something, but no value."""

    cause: str


class Spreadsheet(NamedTuple):
    """A header and the rows under it. `sheet` is None for a text file."""

    header: Row
    rows: list[Row]
    sheet: str | None = None

    def place(self, row: Row, column: int | None = None) -> str:
        if self.sheet is None:
            return f"line {row.number}" + ("" if column is None else f", column {_letters(column)}")
        spot = f"row {row.number}" if column is None else f"cell {_letters(column)}{row.number}"
        return f"sheet '{self.sheet}', {spot}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def filled(cells: Iterable[object]) -> dict[int, object]:
    trimmed = (cell.strip() if isinstance(cell, str) else cell for cell in cells)
    return {column: cell for column, cell in enumerate(trimmed) if cell is not None and cell != ""}


def _find_header(rows: Iterator[Row]) -> Row | None:
    """Whatever stands above the header is a title."""
    for row in islice(rows, HEADER_WITHIN):
        if any(isinstance(cell, str) and squash(cell[:20]) == "name" for cell in row.cells.values()):
            return row
    return None


def grid_of(name: str, rows: Iterator[Row], sheet: str | None = None) -> Spreadsheet | None:
    """The roster among some rows, if there is one."""
    header = _find_header(rows)
    if header is None:
        return None
    body = list(islice(rows, MOST_FIGHTERS + 1))
    if len(body) > MOST_FIGHTERS:
        raise refusal(name, "", TOO_MANY_FIGHTERS)
    return Spreadsheet(header, body, sheet)


def read_delimited(name: str, text: str) -> list[Spreadsheet]:
    """The delimiter is the one that cuts the header into the most cells."""

    def width(delimiter: str) -> int:
        header = _find_header(_rows(name, text, delimiter, strict=False))
        return len(header.cells) if header else 0

    grid = grid_of(name, _rows(name, text, max(_DELIMITERS, key=width), strict=True))
    if grid is None:
        raise refusal(name, "", NO_HEADER)
    return [grid]


def _rows(name: str, text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    start = 0
    number = 1
    while content := _CONTENT.search(text, start):
        line_start = max(text.rfind("\n", start, content.start()) + 1, start)
        number += text.count("\n", start, line_start)
        record = _Record(name, number, text, line_start)
        try:
            cells = next(csv.reader(record, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            record.unclosed = True
        if record.unclosed and not strict:
            return
        if record.unclosed:
            raise refusal(name, f"line {number}", "A quotation mark opens a cell here and nothing closes it.")
        if row := filled(cells):
            if strict and max(row) >= MOST_COLUMNS:
                raise refusal(name, f"line {number}", TOO_WIDE)
            yield Row(number, row)
        number += text.count("\n", line_start, record.end)
        start = record.end


class _Record:
    """Feeds the csv module the lines of one row, and notes how far it read."""

    def __init__(self, name: str, number: int, text: str, start: int) -> None:
        self.name, self.number, self.text = name, number, text
        self.start = self.end = start
        self.unclosed = False

    def __iter__(self) -> Iterator[str]:
        for line in _LINE.finditer(self.text, self.start):
            self.end = line.end()
            if self.end - self.start > _LONGEST_LINE:
                message = f"This row is longer than the limit of {_LONGEST_LINE:,} characters."
                raise refusal(self.name, f"line {self.number}", message)
            yield line[0]
        self.unclosed = True
