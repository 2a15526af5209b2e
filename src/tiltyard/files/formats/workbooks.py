"""XLSX workbooks as rows of cells."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl.reader.excel import ExcelReader

from tiltyard.errors import InputError
from tiltyard.files.formats.delimited import (
    MOST_COLUMNS,
    NO_HEADER,
    TOO_WIDE,
    Row,
    Spreadsheet,
    Unreadable,
    filled,
    grid_of,
)
from tiltyard.files.formats.document import MOST_BYTES, TOO_BIG, TOO_MANY_VALUES, refusal
from tiltyard.reading.values import clipped

_MOST_PARTS = 500
_MOST_TAGS = 600_000
_MOST_CELLS_SCANNED = 1_500_000
_CHUNK = 1 << 16
_MERGED = re.compile(rb'mergeCell\s+ref="([A-Z]{1,3}(\d{1,7}):[A-Z]{1,3}(\d{1,7}))"')
_DAMAGED = "Not a readable workbook. Save it again as .xlsx, without a password."


def read_workbook(name: str, content: bytes) -> tuple[list[Spreadsheet], int]:
    """Every visible sheet that has a header row, and the workbook's size unpacked."""
    try:
        with warnings.catch_warnings(action="ignore"):
            unpacked = _unpacked(name, content)
            grids = list(_Workbook(name, unpacked).grids())
    except InputError:
        raise
    except Exception:
        # A damaged archive or sheet surfaces as nearly any exception.
        raise refusal(name, "", _DAMAGED) from None
    if not grids:
        raise refusal(name, "", NO_HEADER)
    return grids, len(unpacked)


def _unpacked(name: str, content: bytes) -> bytes:
    """The same archive without compression, copied in small pieces, since its stated sizes may be false."""
    if content.count(b"PK\x01\x02") > _MOST_PARTS:
        raise refusal(name, "", f"More than the limit of {_MOST_PARTS} parts in a workbook.")
    copy, tags = BytesIO(), 0
    with zipfile.ZipFile(BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in source.infolist()) > MOST_BYTES:
            raise refusal(name, "", TOO_BIG)
        for part in source.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusal(name, "", _DAMAGED)
            with source.open(part) as stream:
                data = b"".join(iter(partial(stream.read, _CHUNK), b""))
            # Entities are XML's own way to blow up, and no spreadsheet program writes them.
            if b"<!ENTITY" in data.replace(b"\0", b""):
                raise refusal(name, "", _DAMAGED)
            tags += data.count(b"<")
            if tags > _MOST_TAGS:
                raise refusal(name, "", TOO_MANY_VALUES)
            target.writestr(part.filename, data)
    return copy.getvalue()


class _Workbook:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.scanned = 0
        # One reading gives a formula's last result, the other shows that there is a formula.
        self.values, self.formulas = (_open(content, data_only) for data_only in (True, False))

    def grids(self) -> Iterator[Spreadsheet]:
        parts = {sheet.name: link.target for sheet, link in self.values.parser.find_sheets()}
        if len(set(parts.values())) < len(self.values.wb.worksheets):
            raise refusal(self.name, "", _DAMAGED)
        for sheet in self.values.wb.worksheets:
            if sheet.sheet_state != "visible":
                continue
            if grid := grid_of(self.name, self.rows(sheet.title), clipped(sheet.title)):
                self.refuse_merged(grid, self.values.archive.read(parts[sheet.title]))
                yield grid

    def rows(self, title: str) -> Iterator[Row]:
        sheets = (self.values.wb[title], self.formulas.wb[title])
        for sheet in sheets:
            # The stated size is often wrong, and would cut rows off.
            sheet.reset_dimensions()
        for number, (values, formulas) in enumerate(zip(*sheets, strict=True), 1):
            self.scanned += len(values) + 1
            if self.scanned > _MOST_CELLS_SCANNED:
                raise refusal(self.name, "", TOO_MANY_VALUES)
            if values and (cells := filled(map(_value, values, formulas))):
                if max(cells) >= MOST_COLUMNS:
                    raise refusal(self.name, "", TOO_WIDE)
                yield Row(number, cells)

    def refuse_merged(self, grid: Spreadsheet, xml: bytes) -> None:
        """Only one of the merged cells holds the value, so the other fighters would silently lack it."""
        numbers = [row.number for row in grid.rows] or [0]
        for cells, top, bottom in _MERGED.findall(xml):
            if int(top) <= numbers[-1] and int(bottom) >= numbers[0]:
                place = f"sheet '{grid.sheet}', cells {cells.decode()}"
                raise refusal(self.name, place, "These cells are merged. Unmerge them and fill in each one.")


def _open(content: bytes, data_only: bool) -> Any:
    reader = ExcelReader(BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
    reader.read()
    return reader


def _value(cell: Any, source: Any) -> object:
    if cell.value is None:
        if source.data_type == "f" and cell.data_type not in ("s", "str"):
            return Unreadable(
                "This formula has no saved result. Open the workbook and save it, or type the value."
            )
        return None
    if cell.data_type == "e":
        return Unreadable(f"This cell shows the error {clipped(str(cell.value))}. Type the value.")
    if cell.is_date:
        return Unreadable(
            f"This cell has turned into a date or time ({str(cell.value).removesuffix(' 00:00:00')}). "
            "Format the cell as text and type it again."
        )
    if (
        cell.data_type == "n"
        and re.fullmatch("0{2,20}", cell.number_format)
        and cell.value == int(cell.value)
    ):
        return str(int(cell.value)).zfill(len(cell.number_format))
    return cell.value
