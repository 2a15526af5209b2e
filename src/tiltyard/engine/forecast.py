"""Expected results for the tactics, found by branching the real rules and then remembered.

A trial runs on fresh copies of two fighters, which carry their effects and no other state. So a
remembered value depends on its key alone, and a seed gives one result whatever ran before it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.branching import BranchingTable
from tiltyard.engine.fighter import LASTING, Fighter, Member
from tiltyard.engine.rolling import RollingTable
from tiltyard.engine.table import Table
from tiltyard.errors import TooLarge

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# (fight, table, attacker, target, variant) -> how well it went
Trial = Callable[[Any, Table, Any, Any, int], float]

MOST_PATHS: Final = 20_000
SAMPLES: Final = 1000
MOST_VALUES: Final = 50_000
MOST_MEMORIES: Final = 256
FORM_LIMIT: Final = 2_097_143  # a prime, so that packed keys spread well in a dict

_FORMS: Final[dict[object, int]] = {}
_MEMORIES: Final[dict[object, dict[int, Any]]] = {}


def form_of(fighter: Fighter) -> int:
    """A number that is equal for fighters with equal sheets and effects."""
    if fighter.form < 0 or fighter.form_effects is not fighter.effects:
        key = (fighter.member.kind(), tuple([(effect.name, effect.amount) for effect in fighter.effects]))
        fighter.form = _FORMS.setdefault(key, len(_FORMS))
        fighter.form_effects = fighter.effects
    return fighter.form


def _memory(key: object) -> dict[int, Any]:
    if key not in _MEMORIES and len(_MEMORIES) >= MOST_MEMORIES:
        _MEMORIES.clear()
    return _MEMORIES.setdefault(key, {})


class Forecast:
    """The mean of a trial. `variant` is the trial's own: an option's number, say, or more state."""

    def __init__(self, fight: System[Any], trial: Trial, name: str = "") -> None:
        self.fight = fight
        self.trial = trial
        # A trial made on the spot is known by its name.
        key = (type(fight), repr(fight.rulings), fight.setting.bearing_on_rules(), name or trial)
        self.means: dict[int, float] = _memory((key, "means"))
        self.bests: dict[int, int] = _memory((key, "bests"))

    def expect(self, attacker: Fighter, target: Fighter, variant: int = 0) -> float:
        key = (variant * FORM_LIMIT + form_of(attacker)) * FORM_LIMIT + form_of(target)
        mean = self.means.get(key)
        if mean is None:
            if len(self.means) >= MOST_VALUES:
                self.means.clear()
            mean = self.means[key] = _Run(self, attacker, target, variant).mean()
        return mean

    def best(self, attacker: Fighter, target: Fighter, first: int, count: int) -> int:
        """Which of `count` variants from `first` on does best, counted from 0. The earlier wins a tie."""
        key = ((first * 64 + count) * FORM_LIMIT + form_of(attacker)) * FORM_LIMIT + form_of(target)
        best = self.bests.get(key) if count < 64 else None
        if best is None:
            means = [self.expect(attacker, target, first + offset) for offset in range(count)]
            best = means.index(max(means))
            if len(self.bests) >= MOST_VALUES:
                self.bests.clear()
            if count < 64:
                self.bests[key] = best
        return best


class _Run:
    def __init__(self, forecast: Forecast, attacker: Fighter, target: Fighter, variant: int) -> None:
        self.trial = forecast.trial
        self.variant = variant
        self.fight = forecast.fight.set_aside([_stand_in(attacker, "one"), _stand_in(target, "other")])
        for copy, original in zip(self.fight.fighters, [attacker, target], strict=True):
            copy.hidden = False
            for effect in original.effects:
                self.fight.add_effect(copy, effect.name, LASTING, effect.amount)
        self.fight.stage_attack(self.fight.fighters[0])
        self.table = BranchingTable(self.fight, False, MOST_PATHS, 0.0)
        self.sum = 0.0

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


def _stand_in(fighter: Fighter, team: str) -> Member:
    return Member(fighter.sheet.model_copy(update={"name": team, "team": team}))
