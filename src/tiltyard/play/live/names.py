"""Matching what a person types to names: `wolf 2`, `w2`, `rusk`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from tiltyard.encounter.staging import called
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.system import System
from tiltyard.errors import InputError, unknown
from tiltyard.reading.values import squash

LONGEST_NAME = 6
_NUMBERED = re.compile(r"(.*?)(\d*)", re.DOTALL)
_ACCENTS = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    """Not every keyboard has an ë."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def is_named(text: str, name: str) -> bool:
    return text == name or (bool(squash(text)) and squash(text) == squash(name))


def abbreviates(text: str, name: str) -> bool:
    """Whether text starts the name or one of its words. A number at its end must be the name's own."""
    typed = _NUMBERED.fullmatch(squash(unaccented(text)))
    assert typed is not None
    letters, number = typed.groups()
    parts = unaccented(name).replace("_", " ").split()
    if not letters or (number and parts[-1:] != [number]):
        return False
    return any(squash(" ".join(parts[start:])).startswith(letters) for start in range(len(parts)))


def take_fighters(fight: System[Any], words: list[str], most: int = 0) -> list[Fighter]:
    """Take names off the front of `words`: fighters, their copies' name, teams or `all`.

    Names after the first must be whole, or follow a comma, so that no other word is taken for one.
    """
    found: list[Fighter] = []
    taken = 0
    loosely = True
    while words and not (most and taken == most):
        _part_at_comma(fight, words, loosely)
        named, length = _leading_name(fight, words, loosely)
        if not named:
            if loosely:
                raise unknown("fighter", words[0], [*(f.name for f in fight.fighters), *fight.teams])
            break
        loosely = words[length - 1].endswith(",")
        if not loosely:
            _refuse_missing_copy(named, words, length)
        del words[:length]
        found += [fighter for fighter in named if fighter not in found]
        taken += not loosely
    if not found:
        raise InputError("Name a fighter, its copies or a team.")
    return found


def _part_at_comma(fight: System[Any], words: list[str], loosely: bool) -> None:
    """Make `ada,orc` two words. A comma that follows no name stays, as in a hex or a list of values."""
    place = next((n for n, word in enumerate(words[:LONGEST_NAME]) if "," in word.strip(",")), None)
    if place is None or called(fight.fighters, " ".join(words[: place + 1])):
        return
    left, _, right = words[place].partition(",")
    if _leading_name(fight, [*words[:place], left], loosely)[1] == place + 1:
        words[place : place + 1] = [f"{left},", right]


def _refuse_missing_copy(named: Sequence[Fighter], words: Sequence[str], length: int) -> None:
    """With no Wolf 7, `wolf 7` must not mean every wolf."""
    text, number = " ".join(words[:length]), "".join(words[length : length + 1]).rstrip(",")
    if number.isdecimal() and all(
        f.name != f.member.group and abbreviates(text, f.member.group) for f in named
    ):
        raise unknown("fighter", f"{text} {number}", [fighter.name for fighter in named])


def _leading_name(fight: System[Any], words: Sequence[str], loosely: bool) -> tuple[list[Fighter], int]:
    fighters: list[Fighter] = fight.fighters
    runs = [(" ".join(words[:n]).rstrip(","), n) for n in range(min(LONGEST_NAME, len(words)), 0, -1)]
    runs = [(text, length) for text, length in runs if not any(w.endswith(",") for w in words[: length - 1])]
    for text, length in runs:
        if squash(words[length - 1]) and (named := called(fighters, text)):
            return _still_here(named), length
    first = runs[-1][0]
    if first.casefold() in ("all", "players"):
        return _still_here([f for f in fighters if f.player or first.casefold() == "all"]), 1
    if not loosely:
        return [], 0
    if named := called(fighters, first) or called(fighters, first.removesuffix("s")):
        return _still_here(named), 1
    for text, length in runs:
        named = [fighter for fighter in fighters if abbreviates(text, fighter.name)]
        if len({fighter.member.group for fighter in named}) > 1:
            raise InputError(f"'{text}' could be {' or '.join(fighter.name for fighter in named[:8])}.")
        if named:
            return _still_here(named), length
    return [], 0


def _still_here(fighters: list[Fighter]) -> list[Fighter]:
    """A group's name leaves out those who were removed."""
    return [fighter for fighter in fighters if fighter.present or fighter.arrives] or fighters
