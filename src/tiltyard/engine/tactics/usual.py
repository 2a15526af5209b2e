"""Tactics that work for any game, and that a game refines."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.engine.fight import has_positions
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.questions import ACTION, ATTACK, MOVE, Option
from tiltyard.engine.tables.table import Ask, Table
from tiltyard.engine.tactics.forecast import Forecast
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

NEAREST: Final = "nearest"
WEAKEST: Final = "weakest"
DANGEROUS: Final = "dangerous"
RANDOM: Final = "random"
TARGETING: Final = (NEAREST, WEAKEST, DANGEROUS, RANDOM)


def _exchange(fight: System[Any], table: Table, attacker: Fighter, target: Fighter, variant: int) -> float:
    """What one attack costs the target, less what it costs the attacker."""
    before = endurance(fight, target) - endurance(fight, attacker)
    fight.attack(table, attacker, target)
    return float(before - (endurance(fight, target) - endurance(fight, attacker)))


def _exchange_with_pins(
    pins: list[dict[str, str]],
    fight: System[Any],
    table: Table,
    attacker: Fighter,
    target: Fighter,
    variant: int,
) -> float:
    attacker.pins, target.pins = pins
    return _exchange(fight, table, attacker, target, variant)


def _weakest(candidates: list[Fighter]) -> Fighter:
    weakest: Fighter | None = None
    least = 0
    for candidate in candidates:
        vigor = candidate.vigor()
        if weakest is None or (vigor < least and least > 0):
            weakest, least = candidate, vigor
    assert weakest is not None
    return weakest


def _nearest(fight: System[Any], fighter: Fighter, candidates: list[Fighter]) -> Fighter:
    nearest: Fighter | None = None
    least = 0
    for candidate in candidates:
        apart = fight.distance(fighter, candidate)
        if nearest is None or apart < least:
            nearest, least = candidate, apart
        elif apart == least and max(0, candidate.vigor()) < nearest.vigor():
            nearest = candidate
    assert nearest is not None
    return nearest


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """Makes the choices that no person makes. Memory belongs in the fight's state, not here."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.exchange = Forecast(fight, _exchange)
        self.pinned: dict[str, Forecast] = {}

    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        """Attack if it can, else move. A choice within an attack goes by what the rules make of it."""
        if ask.question is ACTION:
            return ATTACK if ATTACK in options else MOVE if MOVE in options else options[0]
        other: Fighter = ask.other
        if other.team == fighter.team or ask.question.window or ask.question.key in fighter.pins:
            return options[0]
        worth = [self.worth(fighter, other, ask.question.key, option) for option in options]
        return options[worth.index(max(worth))]

    def worth(self, fighter: Fighter, other: Fighter, key: str, option: Option) -> float:
        """What an attack between the two is worth to the fighter, if it always picks this option."""
        attacks = self.fight.turn != other.index
        own = {**fighter.pins, key: option.id}
        pins = [own, other.pins] if attacks else [other.pins, own]
        name = repr(pins)
        if name not in self.pinned:
            self.pinned[name] = Forecast(self.fight, partial(_exchange_with_pins, pins), name)
        forecast = self.pinned[name]
        return forecast.expect(fighter, other) if attacks else -forecast.expect(other, fighter)

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        return self.target(ask.table, fighter, candidates)

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        enemies = self.fight.enemies(fighter)
        if not enemies:
            return reach.start
        return reach.toward(
            self.target(ask.table, fighter, enemies).at, self.fight.attack_range(fighter), True
        )

    def number(self, ask: Ask, fighter: Any, low: int, high: int) -> int:
        return high

    def target(self, table: Table, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        """The candidate that the fighter's `tactics` field prefers. The weakest wins a tie."""
        style = fighter.tactics
        if style == RANDOM:
            return candidates[table.chance(len(candidates))]
        if style == DANGEROUS:
            dangers = [int(1000 * self.danger(candidate, fighter)) for candidate in candidates]
            most = max(dangers)
            return _weakest([candidates[n] for n in range(len(dangers)) if dangers[n] == most])
        fight = self.fight
        if style == WEAKEST or not has_positions(fight):
            return _weakest(candidates)
        return _nearest(fight, fighter, candidates)

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """The harm that one attack of the enemy would do to the fighter, on average."""
        return self.exchange.expect(enemy, fighter)
