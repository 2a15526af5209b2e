"""A roster: one fighter a row, with columns named after the sheet's fields."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from tiltyard.errors import InputError
from tiltyard.files.formats.cells import read_cell, unguarded
from tiltyard.files.formats.delimited import Row, Spreadsheet, Unreadable
from tiltyard.files.formats.document import MOST_VALUES, TOO_MANY_VALUES, Document, fault_in, refusal
from tiltyard.reading.faults import Fault, KeyPath
from tiltyard.reading.shapes import Shape, shape_of
from tiltyard.reading.values import fold, shown, squash

_WORD = re.compile(r"[0-9]{1,3}|[^\s\d_.:#()\[\]-]+")
_LONGEST_HEADING = 100
_COMMENTARY = ("note", "notes", "comment", "comments", "remarks")

Column = tuple[KeyPath, Shape | None]
"""The path that a column fills in a fighter, and the shape found there."""


def _column(shape: Shape, words: list[str]) -> Column | None:
    """Follow a heading such as `Weapon 2 damage` down the sheet."""
    if not words:
        return (), shape
    if item := shape.item:
        if words[0].isascii() and words[0].isdigit():
            return _under(int(words[0]), _column(item, words[1:]))
        return _under(1, _column(item, words))
    if value := shape.value:
        return ("_".join(words),), value
    fields = {key: field.shape for key, field in shape.fields.items()}
    for length in range(len(words), 0, -1):
        said = squash("".join(words[:length]))
        for key, inner in fields.items():
            if said == squash(key) and (found := _under(key, _column(inner, words[length:]))):
                return found
        for key, inner in fields.items():
            singular = squash(key) in (said + "s", said[:-1] + "ies") and (inner.item or inner.value)
            if singular and (found := _under(key, _column(inner, words[length:]))):
                return found
    return None


def _under(step: str | int, column: Column | None) -> Column | None:
    return column and ((step, *column[0]), column[1])


class _Numbered(dict[int, Any]):
    """A list while its numbered columns are being gathered."""


class Roster(Document):
    """The fighters of some grids."""

    def __init__(self, name: str, grids: list[Spreadsheet], sheet: type[BaseModel]) -> None:
        self.fighters: list[dict[str, Any]] = []
        self.cell_places: list[tuple[KeyPath, str]] = []
        self.unknown_columns: dict[KeyPath, str] = {}
        self.unread: set[KeyPath] = set()
        super().__init__(name, {"fighters": self.fighters}, lambda: self.cell_places)
        cells = (cell for grid in grids for row in grid.rows for cell in row.cells.values())
        if sum(1 + sum(map(str(cell).count, ",;\n")) for cell in cells) > MOST_VALUES:
            raise refusal(name, "", TOO_MANY_VALUES)
        for grid in grids:
            columns = self._columns(grid, sheet)
            for row in grid.rows:
                self._read_row(grid, row, columns)

    def fault(self, path: KeyPath, message: str, owner: str = "") -> Fault:
        # An unknown column is one fault, however many rows fill it.
        if heading := self.unknown_columns.get(path):
            return fault_in(
                self.name, heading, f"{message} Start a heading with # to have its column skipped."
            )
        return super().fault(path, message, owner)

    def explains(self, path: KeyPath) -> bool:
        return any(path[:length] in self.unread for length in range(len(path) + 1))

    def _complain(self, place: str, message: str) -> None:
        self.faults.append(fault_in(self.name, place, message))

    def _columns(self, grid: Spreadsheet, sheet: type[BaseModel]) -> dict[int, Column]:
        columns: dict[int, Column] = {}
        taken: set[KeyPath] = set()
        for index, cell in grid.header.cells.items():
            heading = cell.cause if isinstance(cell, Unreadable) else unguarded(str(cell))[:_LONGEST_HEADING]
            words = _WORD.findall(heading)
            column = (words and _column(shape_of(sheet), words)) or ((heading,), None)
            if heading.startswith("#") or (column[1] is None and squash(heading) in _COMMENTARY):
                continue
            spelled = tuple(fold(str(step)) for step in column[0])
            if spelled in taken:
                self._complain(grid.place(grid.header, index), f"{shown(heading)} is given twice. Keep one.")
            else:
                taken.add(spelled)
                columns[index] = column
        # Wholes come before their parts, so that `weapon` and `weapon damage` make one weapon.
        return dict(sorted(columns.items(), key=lambda entry: len(entry[1][0])))

    def _read_row(self, grid: Spreadsheet, row: Row, columns: dict[int, Column]) -> None:
        at: KeyPath = ("fighters", len(self.fighters))
        fighter: dict[str, Any] = {}
        places: dict[KeyPath, str] = {}
        unread: list[KeyPath] = []
        for index in sorted(row.cells.keys() - grid.header.cells.keys()):
            message = (
                "This cell has no heading. Give it one or, if it is part of the cell before, quote the two."
            )
            self._complain(grid.place(row, index), message)
        for index, (path, shape) in columns.items():
            if index in row.cells or (shape and len(path) == 1):
                places[path] = grid.place(row, index)
            if index not in row.cells:
                continue
            if shape is None and path != ("like",):
                self.unknown_columns[(*at, *path)] = grid.place(grid.header, index)
            try:
                _put(fighter, path, _value(shape, row.cells[index]))
            except InputError as error:
                self._complain(places[path], str(error))
                unread.append(path)
        self.cell_places.append((at, grid.place(row)))
        for path, place in places.items():
            self.cell_places.extend(((*at, *listed), place) for listed in _as_listed(fighter, path))
        self.unread.update((*at, *listed) for path in unread for listed in _as_listed(fighter, path))
        self.fighters.append(_finished(fighter))


def _value(shape: Shape | None, cell: object) -> object:
    if isinstance(cell, Unreadable):
        raise InputError(cell.cause)
    return read_cell(shape, unguarded(cell) if isinstance(cell, str) else cell)


def _put(holder: Any, path: KeyPath, value: object) -> None:
    step, *rest = path
    if not rest:
        if step in holder:
            raise InputError(f"{shown(step)} is also given in another cell of this row. Keep one.")
        holder[step] = value
        return
    inner = holder.get(step)
    if isinstance(rest[0], int):
        if not isinstance(inner, _Numbered):
            inner = _Numbered(
                enumerate(inner if isinstance(inner, list) else [] if inner is None else [inner], 1)
            )
    elif not isinstance(inner, dict):
        inner = {} if inner is None else {"name": inner}
    holder[step] = inner
    _put(inner, tuple(rest), value)


def _as_listed(holder: Any, path: KeyPath) -> Iterator[KeyPath]:
    """A column's path once the gaps between numbered items are closed. Nothing, if its item is absent."""
    listed: list[str | int] = []
    for step in path:
        if isinstance(step, int) and not (isinstance(holder, _Numbered) and step in holder):
            return
        listed.append(sorted(holder).index(step) if isinstance(step, int) else step)
        holder = holder.get(step) if isinstance(holder, dict) else None
    yield tuple(listed)


def _finished(value: Any) -> Any:
    if isinstance(value, _Numbered):
        return [_finished(value[number]) for number in sorted(value)]
    return {key: _finished(inner) for key, inner in value.items()} if isinstance(value, dict) else value
