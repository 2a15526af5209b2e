"""The answers to a question that are worth playing out. The usual one comes first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import knows
from tiltyard.engine.questions import ATTACK, END, MOVE, Option
from tiltyard.engine.tactics.rehearsal import option_called
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

MOST_OPTIONS: Final = 8


def options_to_try(usual: Option, options: list[Option]) -> list[Any]:
    """Doing nothing is tried only in place of a move, with no attack on offer: it could win by luck alone."""
    may_idle = usual.id == MOVE.id and option_called(ATTACK.id, options) is None
    others = [it.id for it in options if it is not usual and (it.id != END.id or may_idle)]
    return [usual.id, *others][:MOST_OPTIONS]


def fighters_to_try(fight: System[Any], who: Fighter, usual: Fighter, candidates: list[Fighter]) -> list[Any]:
    """Of copies that stand equally far off, only the weakest is tried, and last in a crowd the farthest."""
    kinds: dict[object, Fighter] = {}
    for other in [usual, *sorted(candidates, key=lambda it: (fight.distance(who, it), it.vigor()))]:
        if other is usual or other.team == who.team or knows(who, other):
            kind = (
                other.member.group,
                other.team == who.team and other.index,
                fight.distance(who, other) > 1,
            )
            kinds.setdefault(kind, other)
    return [other.name for other in kinds.values()][:MOST_OPTIONS]


def cells_to_try(fight: System[Any], who: Fighter, usual: int, reach: Reach) -> list[Any]:
    """Staying, closing on each of the nearest enemies, and keeping away."""
    enemies: list[Fighter] = sorted(fight.enemies(who), key=lambda it: fight.distance(who, it))
    cells = [usual, int(reach.start), *[reach.toward(enemy.at, 1, True) for enemy in enemies[:2]]]
    if len(enemies):
        cells.append(reach.away([enemy.at for enemy in enemies], enemies[0].at, fight.attack_range(who)))
    return list(dict.fromkeys(cells))


def numbers_to_try(usual: int, low: int, high: int) -> list[Any]:
    return list(dict.fromkeys([usual, low, high, (low + high) // 2, min(high, low + 1)]))
