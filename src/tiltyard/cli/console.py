"""Output for the terminal. Users' text is never read as markup or as control codes."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(text: str) -> str:
    """The text with control characters spelled out. Line breaks stay."""
    return "".join(char if char == "\n" or char.isprintable() else ascii(char)[1:-1] for char in text)


def emit_json(data: object) -> None:
    sys.stdout.write(json.dumps(data) + "\n")


def ruling_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
