"""The record of one roll, with its arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

from tiltyard.dice.die import Die
from tiltyard.dice.group import FaceSource, Group, Landed
from tiltyard.dice.terms import Chain, Negative, Term, Wrapped, apply

FUDGE_SIGNS = {-1: "-", 0: "0", 1: "+"}


class Throw(NamedTuple):
    """One roll. `kept` and `rolled` are empty when only a total was typed."""

    total: int
    kept: tuple[int, ...]
    """The faces that count, in ascending order."""
    rolled: tuple[int, ...]
    """Every face, in rolling order."""
    typed: str
    """What `Dice.read` turns back into this throw."""
    shown: str
    """The arithmetic, as plain text."""


def thrown(root: Term, source: FaceSource) -> Throw:
    """Roll an expression with faces from `source`."""
    table: list[Landed] = []
    typed: list[str] = []

    def cast(group: Group) -> tuple[int, str]:
        landed = group.cast(source)
        table.extend(landed)
        typed.extend(_face(group.die, each.face) for each in landed)
        total = sum(group.score(each.value) for each in landed if each.is_kept)
        return total, " ".join(_marked(group, each) for each in landed)

    total, shown = worked(root, cast)
    kept = tuple(sorted(each.value for each in table if each.is_kept))
    return Throw(total, kept, tuple(each.face for each in table), " ".join(typed), shown)


def worked(root: Term, cast: Callable[[Group], tuple[int, str]]) -> tuple[int, str]:
    """An expression's total and arithmetic, given each group's total and dice."""

    def work(term: Term) -> tuple[int, str]:
        if isinstance(term, Group) and term.dice_count:
            total, dice = cast(term)
            return total, f"{term.text} [{dice}]"
        if isinstance(term, Wrapped):
            total, shown = work(term.inner)
            return total, f"({shown})" if term.before else f"{shown} {term.after}"
        if isinstance(term, Negative):
            total, shown = work(term.inner)
            return -total, f"-{shown}"
        if isinstance(term, Chain):
            total, shown = work(term.first)
            for operator, part in term.rest:
                value, part_shown = work(part)
                total = apply(operator, total, value)
                shown += f" {operator} {part_shown}"
            return total, shown
        return term.low, term.text

    total, shown = work(root)
    if isinstance(root, Chain) and root.rest[0][0] not in "+-*/":
        return total, f"{shown}: {'yes' if total else 'no'} = {total}"
    return total, shown if shown == str(total) else f"{shown} = {total}"


def _face(die: Die, face: int) -> str:
    return FUDGE_SIGNS[face] if die.name == "dF" else str(face)


def _marked(group: Group, landed: Landed) -> str:
    shown = _face(group.die, landed.face)
    if landed.is_rerolled:
        return f"({shown}r)"
    if landed.face in group.die.exploding:
        shown += "!"
    if landed.value != landed.face:
        shown += f"->{landed.value}"
    if not landed.is_kept:
        return f"({shown})"
    return f"{shown}*" if group.success and group.score(landed.value) else shown
