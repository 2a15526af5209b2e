"""What a system shows of a fighter, and the commands that it gives the GM."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Meter:
    """A number out of a maximum. Only those who may see the sheet see it."""

    label: str
    value: int
    maximum: int


@dataclass(frozen=True)
class Track:
    """A row of boxes, some marked. Only those who may see the sheet see it."""

    label: str
    marked: int
    boxes: int


@dataclass(frozen=True)
class Tag:
    """A word or two, seen by everyone, by those who may see the sheet, or by the GM alone."""

    label: str
    seen_by: Literal["all", "team", "gm"] = "all"


Display = Meter | Track | Tag


@dataclass(frozen=True)
class Command:
    """Something the GM can do to fighters at any time, after the fight too.

    `run(table, fighter)` is called for each fighter named, with a third argument if it `takes` one.
    It may roll and ask like any rule. It raises InputError to refuse.
    """

    name: str
    help: str
    run: Callable[..., None]
    takes: Literal["nothing", "number", "text"] = "nothing"
    examples: tuple[str, ...] = ()
