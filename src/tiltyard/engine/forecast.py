"""Expected results for the tactics, found by branching the real rules and then remembered.

A trial runs on fresh copies of two fighters, which carry their effects and no other state. So a
remembered value depends on its key alone, and a seed gives one result whatever ran before it.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count as counter
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.branching import BranchingTable
from tiltyard.engine.fighter import LASTING, Fighter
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
FORM_BITS: Final = 20

_FORMS: Final[dict[object, int]] = {}
_FORM_NUMBERS: Final = counter()
_MEMORIES: Final[dict[object, dict[int, Any]]] = {}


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


def form_of(fighter: Fighter) -> int:
    """A number that is equal for fighters with equal sheets and effects."""
    if fighter.form < 0 or fighter.form_effects is not fighter.effects:
        key = (fighter.member.kind(), tuple([(effect.name, effect.amount) for effect in fighter.effects]))
        form = _FORMS.get(key)
        # A counter, so that two threads cannot hand out one number.
        fighter.form = _FORMS.setdefault(key, next(_FORM_NUMBERS)) if form is None else form
        fighter.form_effects = fighter.effects
    return fighter.form


def _key(variant: int, attacker: Fighter, target: Fighter) -> int:
    """One number for the three. Stirring its low bits spreads the keys over a dict's slots."""
    first = form_of(attacker)
    spread = (variant + (variant >> 7) + (first << 3) + first) & 0xFFFF
    return (((variant << FORM_BITS) + first) << FORM_BITS) + (form_of(target) ^ spread)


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
        key = (type(fight), _RULES.of(fight), name or trial)
        self.means: dict[int, float] = _memory((key, "means"))
        self.bests: dict[int, int] = _memory((key, "bests"))

    def expect(self, attacker: Fighter, target: Fighter, variant: int = 0) -> float:
        key = _key(variant, attacker, target)
        mean = self.means.get(key)
        if mean is None:
            if len(self.means) >= MOST_VALUES:
                self.means.clear()
            mean = self.means[key] = _Run(self, attacker, target, variant).mean()
        return mean

    def best(self, attacker: Fighter, target: Fighter, first: int, count: int) -> int:
        """Which of `count` variants from `first` on does best, counted from 0. The earlier wins a tie."""
        key = _key((first << 6) + count, attacker, target)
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
        self.fight = forecast.fight.set_aside(
            [attacker.member.stand_in("one"), target.member.stand_in("other")]
        )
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
