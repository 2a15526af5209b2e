"""The options that the lab's commands share, and reading them."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tiltyard.cli.options import pairs
from tiltyard.errors import InputError

ROUND_LIMIT = 100

Workers = Annotated[
    int | None, typer.Option("--workers", metavar="W", help="Processes to play in.", show_default="all cores")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")
]
RoundLimit = Annotated[
    int,
    typer.Option("--round-limit", metavar="N", help="A fight still undecided after this round is a draw."),
]
Report = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Write one page with the charts and inputs."),
]
SystemId = Annotated[
    str | None,
    typer.Option("--system", metavar="ID", help="Use this system, or .py house rule, for the file's."),
]
Team = Annotated[
    str | None,
    typer.Option("--team", metavar="T", help="The team whose wins count.", show_default="the players'"),
]
Seconds = Annotated[
    float, typer.Option("--seconds", metavar="S", help="Give up on exact work after this long.")
]


def varied(given: list[str] | None) -> dict[str, str]:
    found = pairs("--vary", given)
    if len(found) < len(given or ()):
        raise InputError("--vary names one path twice. List its values together, as in Wolf.hp=8,11,14.")
    return found


def share(flag: str, text: str) -> float:
    """`75%`, `75` and `0.75` are all three quarters."""
    figures = text.strip().removesuffix("%")
    try:
        number = float(figures)
    except ValueError:
        raise InputError(f"{flag} takes a share, such as 75% or 0.75, not '{text}'.") from None
    return number / 100 if figures != text.strip() or number > 1 else number


def check_writable(path: Path | None, *suffixes: str) -> None:
    """Refuse before the work, and never write over an encounter by a slip."""
    if path is None:
        return
    if path.suffix.casefold() not in suffixes:
        raise InputError(f"Cannot write {path}: its name must end in {suffixes[0]}.")
    if path.is_dir() or not path.parent.is_dir():
        reason = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"Cannot write {path}: {reason}.")
