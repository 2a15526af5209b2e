"""Actions that can lead in imagined fights for no good reason, and that no expert would take."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Diverged
from tiltyard.engine.tactics.gauges import own_fields
from tiltyard.engine.tactics.imagining import Imagining, View

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# An action is pointless if it is so on so many sets of dice.
TRIES: Final = 24


def is_idle(table: Imagining, option: Decision, view: View, seed: int) -> bool:
    """Whether it costs nothing and does nothing. If luck favored that once, it would for ever."""
    table.finish_step(option, seed)
    after, own = table.fight.snapshot(), view.who.index + 1
    return after == view.state and after[own] == option.start[own]


def is_a_pass(table: Imagining, action: Decision, ending: Decision, view: View, seed: int) -> bool:
    """Whether the fight comes to the same as after `ending` the turn."""
    team = view.who.team
    try:
        return all(
            table.play(action, team, dice).score == table.play(ending, team, dice).score
            for dice in range(seed, seed + TRIES)
        )
    except Diverged:
        return False  # Its game has no way to end a turn there.


def only_wastes(table: Imagining, action: Decision, ending: Decision, view: View, seed: int) -> bool:
    """Whether it uses something up and does nothing, like a potion at full health.

    That can pay, since the enemy's tactics may then take the drinker for the easier prey.
    One that ends the turn is compared with just `ending` it.
    """
    for dice in range(seed, seed + TRIES):
        table.finish_step(action, dice)
        after = before = table.fight.snapshot()
        if table.fight.turn == view.who.index:
            before = view.state
        else:
            with suppress(Diverged):  # Its game may have no way to end a turn there.
                table.finish_step(ending, dice)
                before = table.fight.snapshot()
        if not _has_only_paid(table.fight, view.who, before, after):
            return False
    return True


def _has_only_paid(fight: System[Any], who: Fighter, before: Snapshot, after: Snapshot) -> bool:
    """Whether all that differs is the fighter's, and looks like a price that it will not get back."""
    own, layout = who.index + 1, who.layout
    if before[:own] != after[:own] or before[own + 1 :] != after[own + 1 :]:
        return False
    changes = [it for it in zip(layout.names, before[own], after[own], strict=True) if it[1] != it[2]]
    is_for_good = any(name not in layout.turn_names for name, _was, _now in changes)
    return is_for_good and all(_is_a_price(fight, who, name, was, now) for name, was, now in changes)


def _is_a_price(fight: System[Any], who: Fighter, name: str, was: object, now: object) -> bool:
    """A longer record, such as that of things used, or less of an allowance or a supply. Less heat is not."""
    if isinstance(was, tuple) and isinstance(now, tuple):
        return len(now) > len(was) and name in own_fields(who)
    if not (isinstance(was, int) and isinstance(now, int) and now < was):
        return False
    return name in who.layout.turn_names or name in fight.tactics._dangers.repertoire(who).gauge.supplies


def is_a_flourish(table: Imagining, action: Decision, plain: Decision, view: View, seed: int) -> bool:
    """Whether the turn comes to the same as with a plain attack or move, like a rush that a walk would match.

    It can lead where the tactics would spoil the plain attack, as by aiming. That choice is still to come.
    """
    for dice in range(seed, seed + TRIES):
        if _comes_to(table, action, dice, None) != _comes_to(table, plain, dice, view.who):
            return False
    return True


def _comes_to(table: Imagining, decision: Decision, dice: int, plain: Fighter | None) -> object:
    table.plain = plain
    try:
        table.finish_turn(decision, dice)
    finally:
        table.plain = None
    return table.fight.winner if table.fight.over else table.fight.snapshot()
