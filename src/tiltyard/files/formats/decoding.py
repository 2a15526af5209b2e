"""Bytes to text, however an editor or a spreadsheet saved them."""

from math import inf

from charset_normalizer import from_bytes

from tiltyard.files.formats.document import refusal

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(name: str, content: bytes) -> str:
    """The file's text, with plain line ends."""
    # Judged by its looks, good UTF-8 with a − or a × can pass for Windows-1252, so looks count for nothing.
    found = from_bytes(content, steps=1, chunk_size=1, threshold=inf, cp_isolation=ENCODINGS).best()
    if found is None or "\0" in (text := str(found)):
        advice = "Save it again as UTF-8, or a workbook as .xlsx."
        raise refusal(name, "", f"This is not plain text, or its encoding is unknown. {advice}")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
