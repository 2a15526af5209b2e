"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re

from tiltyard.files.formats.document import refusal

# UTF-32 comes first, because its little-endian mark starts like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Western words never run to four accented letters, nor do they hold UTF-8's pairs of bytes.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_RESAVE = "Save it again as UTF-8."


def decode(name: str, content: bytes) -> str:
    """The file's text, with plain line ends."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise refusal(name, "", "This is a workbook or an archive, not text. Save a workbook as .xlsx.")
    encoding = _encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = _western(name, content, error.start, possible=encoding is None)
    if "\0" in text:
        raise refusal(name, "", f"This is not plain text: it holds a NUL character. {_RESAVE}")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    if abs(even - odd) <= min(len(content), 400) // 10:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _western(name: str, content: bytes, offset: int, *, possible: bool) -> str:
    if possible and not _NOT_WESTERN.search(content):
        try:
            return content.decode("cp1252")
        except UnicodeDecodeError as error:
            offset = error.start
    line = content.count(b"\n", 0, offset) + 1
    raise refusal(name, f"line {line}", f"The text is in an unknown or mixed encoding. {_RESAVE}")
