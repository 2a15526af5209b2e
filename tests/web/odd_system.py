"""A third party's system, whose sheet has every awkward kind of field."""

from dataclasses import replace
from enum import Enum
from typing import Literal

from pydantic import Field

from tiltyard.kit import Record
from tiltyard.systems import load_system

Base = load_system("rollunder")
print("A system may print, and the Lab must not mind.", end=" ")


class Mood(Enum):
    CALM = "calm"
    CROSS = "cross"


class Familiar(Record):
    name: str
    mounts: list["Familiar"] = Field(default_factory=list)


class OddSheet(Base.game.sheet):
    mood: Mood = Mood.CALM
    """How it woke up."""
    luck: float = 0.5
    blessed: bool | None = None
    rank: Literal[1, 2, 3] = 1
    motto: int | str = ""
    familiar: Familiar | None = None
    debts: dict[str, list[int]] = Field(default_factory=dict)


class Odd(Base):
    game = replace(Base.game, id="odd", title="Odd rules", sheet=OddSheet)
