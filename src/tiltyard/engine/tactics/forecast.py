"""Expected results for the tactics, found by branching the real rules and then remembered.

A trial runs on fresh copies of two fighters, which carry their effects, their pins and no other state. So
a remembered value depends on its key alone, and a seed gives one result whatever ran before it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

from mypy_extensions import i64, mypyc_attr

from tiltyard.engine.fighter import LASTING, Effect, Fighter
from tiltyard.engine.questions import Option
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import Table
from tiltyard.engine.tactics.memo import Case, Memo, numbered
from tiltyard.errors import TooLarge

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# (fight, table, attacker, target, variant) -> how well it went
Trial = Callable[[Any, Table, Any, Any, Any], float]

AnyOption = TypeVar("AnyOption", bound=Option)

MOST_PATHS: Final = 20_000
SAMPLES: Final = 1000
MOST_MEMORIES: Final = 256

_MEMORIES: Final[dict[object, Memo]] = {}


class _LastRules:
    """Words that are equal for fights under equal rules. Each trial's fight asks, so the last are kept."""

    def __init__(self) -> None:
        self.last: tuple[object, object, str] = (None, None, "")

    def of(self, fight: System[Any]) -> str:
        rulings, setting, words = self.last
        if rulings is not fight.rulings or setting is not fight.setting:
            words = repr(fight.rulings) + fight.setting.bearing_on_rules()
            self.last = (fight.rulings, fight.setting, words)
        return words


_RULES: Final = _LastRules()


def rules_of(fight: System[Any]) -> str:
    return _RULES.of(fight)


def form_of(fighter: Fighter, with_effects: bool) -> i64:
    """A number that is equal for fighters with equal sheets and pins, and equal effects if they count."""
    if with_effects and len(fighter.effects) > 0:
        return _affected_form(fighter)
    return fighter._bare_form if fighter._bare_form >= 0 else _bare_form(fighter)


def _bare_form(fighter: Fighter) -> i64:
    fighter._bare_form = numbered((fighter.member.kind(), tuple(sorted(fighter.pins.items()))))
    return fighter._bare_form


def _affected_form(fighter: Fighter) -> i64:
    if fighter._form_effects is not fighter.effects:
        fighter._form = _under(fighter.effects, form_of(fighter, False))
        fighter._form_effects = fighter.effects
    return fighter._form


def unpinned_form(fighter: Fighter) -> int:
    """Its form with effects, for a trial that sets the pins itself."""
    return _under(fighter.effects, kind_of(fighter)) if len(fighter.pins) else int(form_of(fighter, True))


def kind_of(fighter: Fighter) -> int:
    """A number that is equal for fighters with equal sheets, whatever is pinned for them."""
    return numbered((fighter.member.kind(), ())) if len(fighter.pins) else int(form_of(fighter, False))


def _under(effects: tuple[Effect, ...], form: int) -> int:
    for effect in effects:
        form = numbered((form, effect.name, effect.amount))
    return form


def _memory(key: object) -> Memo:
    memo = _MEMORIES.get(key)
    if memo is None:
        if len(_MEMORIES) >= MOST_MEMORIES:
            _MEMORIES.clear()
        memo = _MEMORIES[key] = Memo()
    return memo


@mypyc_attr(allow_interpreted_subclasses=True)
class Forecast:
    """The mean of a trial. `variant` is all else that the trial needs: a Case, or any value that hashes.

    Without `effects` the copies carry none, so far fewer trials are run.
    """

    def __init__(self, fight: System[Any], trial: Trial, name: str = "", effects: bool = True) -> None:
        self.effects = effects
        self.fight = fight
        self.trial = trial
        # A trial made on the spot is known by its name.
        self.memo = _memory((type(fight), rules_of(fight), name or trial, effects))

    def expect(self, attacker: Fighter, target: Fighter, variant: object = 0) -> float:
        note = self.memo.note(form_of(attacker, self.effects), form_of(target, self.effects), variant)
        return note.mean if note.has_mean else note.keep(Run(self, attacker, target, variant).mean())

    def favorite(self, attacker: Fighter, target: Fighter, case: Case, options: list[AnyOption]) -> AnyOption:
        """The option with which the case does best. The earlier wins a tie. Leave the list as it is."""
        note = self.memo.note(form_of(attacker, self.effects), form_of(target, self.effects), case)
        offered = cast(list[Option], options)
        if not note.has_ranked(offered):
            note.rank(offered, partial(_mean_with, self, attacker, target, case))
        return options[note.best]

    def best(self, attacker: Fighter, target: Fighter, first: int, count: int) -> int:
        """Which of `count` numbered variants from `first` on does best, counted from 0."""
        means = [self.expect(attacker, target, first + offset) for offset in range(count)]
        return means.index(max(means))


def _mean_with(forecast: Forecast, attacker: Fighter, target: Fighter, case: Case, option: Option) -> float:
    case.option = option
    return Run(forecast, attacker, target, case).mean()


class Run:
    """One trial, on copies in a fight of their own."""

    def __init__(self, forecast: Forecast, attacker: Fighter, target: Fighter, variant: object) -> None:
        self.trial = forecast.trial
        self.variant = variant
        self.fight = forecast.fight.set_aside(
            [attacker.member.stand_in("one"), target.member.stand_in("other")]
        )
        self.pin(attacker.pins, target.pins)
        for copy, original in zip(self.fight.fighters, [attacker, target], strict=True):
            copy.hidden = False
            for effect in original.effects if forecast.effects else ():
                self.fight.add_effect(copy, effect.name, LASTING, effect.amount)
        self.fight.stage_attack(self.fight.fighters[0])
        self.table = BranchingTable(self.fight, False, MOST_PATHS, 0.0)
        self.sum = 0.0

    def pin(self, attacker: dict[str, str], target: dict[str, str]) -> None:
        """Give the copies these pins in place of their own."""
        for copy, pins in zip(self.fight.fighters, [attacker, target], strict=True):
            copy.pins = pins
            copy.forget_form()

    def mean(self) -> float:
        start = self.fight.snapshot()
        try:
            self.table.explore(start, self.play, self.add)
        except TooLarge:
            table = RollingTable(self.fight)
            self.sum = 0.0
            for _ in range(SAMPLES):
                self.fight.restore(start)
                self.sum += self.play(table) / SAMPLES
        # Rounded, so that options of equal worth tie whatever the order of the sum.
        return round(self.sum, 9)

    def play(self, table: Table) -> float:
        return float(
            self.trial(self.fight, table, self.fight.fighters[0], self.fight.fighters[1], self.variant)
        )

    def add(self, result: float) -> None:
        self.sum += result * self.table.weight()
