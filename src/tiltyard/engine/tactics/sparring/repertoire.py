"""What a fighter can do besides a plain attack, remembered from its bouts with copies.

As with a forecast, what is remembered depends on its key alone.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Final, TypeVar

from tiltyard.engine.fighter import LASTING, Effect, Fighter
from tiltyard.engine.tactics.forecast import kind_of, rules_of, unpinned_form
from tiltyard.engine.tactics.gauges import FRESH, Fields, Gauge, Sketch, none_of, spent, without
from tiltyard.engine.tactics.memo import numbered
from tiltyard.engine.tactics.sparring.bout import ME, Bout, Routine
from tiltyard.engine.tactics.sparring.deeds import STEADY, Deed, Pace, Sequel
from tiltyard.engine.tactics.sparring.measuring import measure_actions, measure_manners, measure_sequel
from tiltyard.engine.tactics.sparring.opening import ATTACKED, ATTACKING, WOUNDED, Opening
from tiltyard.engine.tactics.sparring.pacing import (
    afflicts,
    best_routine,
    ends_its_effects,
    measure_pace,
    measure_shields,
    moves_freely,
    telling_supplies,
)

if TYPE_CHECKING:
    from tiltyard.engine.system import System

T = TypeVar("T")

MOST_KEPT: Final = 2000


class Habits:
    """How a fresh fighter attacked its like.

    `trades` says of each other question, by its key and whether it comes in the fighter's own turn,
    whether any answer tells later, or wounds the attacker. `keys` gives each such answer's question.
    `uses_up` says of each effect that it has been seen with, whether an attack ends it.
    """

    def __init__(self) -> None:
        self.routine: Routine = ()
        self.moves_freely = False
        self.afflicts = False
        self.trades: dict[tuple[str, bool], bool] = {}
        self.keys: dict[str, str] = {}
        self.uses_up: dict[tuple[str, int], bool] = {}

    def routine_with(self, fields: Fields) -> Routine:
        """That of one who keeps to any stance that these fields hold."""
        kept = [(self.keys[it], it) for _name, it in fields if isinstance(it, str) and it in self.keys]
        return (*kept, *self.routine)


class _Record:
    """All that is known of one kind of fighter against another.

    Its attack would go otherwise without the supplies that it `needs`, or if the foe had no `shields`. Which
    of them have run out is in the keys. A point of each shield `absorbs` so much harm. Nothing such as a
    reload brings back the needs that are `finite`.
    """

    def __init__(self, needs: list[str], finite: list[str], absorbs: dict[str, float]) -> None:
        self.needs = needs
        self.finite = finite
        self.shields = list(absorbs)
        self.absorbs = absorbs
        self.actions: dict[tuple[Sketch, int], list[Deed]] = {}
        self.manners: dict[tuple[Sketch, int, bool, Fields], list[Deed]] = {}
        self.threats: list[Deed] | None = None
        self.paces: dict[tuple[int, int, bool, Fields, Fields], Pace] = {}


_HAS_ACTIONS: Final[dict[object, bool]] = {}
_HABITS: Final[dict[object, Habits]] = {}
_FAILURES: Final[dict[object, Exception]] = {}
_RECORDS: Final[dict[object, _Record]] = {}


class Repertoire:
    """One kind of fighter's, in one fight. `others` gives that of any other."""

    def __init__(self, fight: System[Any], fighter: Fighter, others: Callable[[Fighter], Repertoire]) -> None:
        self.fight = fight
        self.others = others
        self.fresh: Fighter = fight.set_aside([fighter.member.stand_in("one")]).fighters[0]
        self.gauge = Gauge(self.fresh)
        self._key = (type(fight), rules_of(fight), fight.map is None, kind_of(fighter))
        self._records: dict[int, _Record] = {}
        self._bouts: dict[int, Bout] = {}
        self._habits: Habits | None = None
        if len(_HAS_ACTIONS) + len(_RECORDS) >= MOST_KEPT:
            _HAS_ACTIONS.clear()
            _HABITS.clear()
            _FAILURES.clear()
            _RECORDS.clear()
        has_actions = _HAS_ACTIONS.get(self._key)
        self.has_actions = self._finds_actions() if has_actions is None else has_actions
        _HAS_ACTIONS[self._key] = self.has_actions

    def _finds_actions(self) -> bool:
        """Whether it is offered more than to attack, move and end its turn."""
        return bool(self._spar(self.fresh, ((), ()), FRESH, WOUNDED, (), lambda it: it.actions()))

    def habits(self) -> Habits:
        """They take many bouts to find, and a game with tactics of its own may never ask."""
        if self._habits is None:
            known = _HABITS.get(self._key)
            self._habits = known or Habits()
            if known is None:
                self._find(self._habits)
                _HABITS[self._key] = self._habits
        return self._habits

    def _find(self, habits: Habits) -> None:
        fresh = self.fresh
        habits.routine = self._learn(fresh, FRESH, ATTACKING, (), best_routine) or ()
        habits.moves_freely = bool(self._learn(fresh, FRESH, WOUNDED, (), moves_freely))
        habits.afflicts = bool(self._learn(fresh, FRESH, ATTACKING, (), afflicts))
        for attacks in (True, False):
            for deed in self.manners(fresh, fresh, attacks):
                for key, id in deed.answers.items():
                    habits.keys[id] = key
                    is_a_trade = habits.trades.get((key, attacks)) or self._is_a_trade(deed, key, attacks)
                    habits.trades[key, attacks] = is_a_trade

    def _is_a_trade(self, deed: Deed, key: str, attacks: bool) -> bool:
        if (attacks and deed.self_harm > 0) or key in dict(self.habits().routine):
            return True
        return deed.lingers and (deed.is_curse or not self.sequel(deed, self.fresh).is_a_trifle(deed.forgone))

    def actions(self, fighter: Fighter, foe: Fighter) -> list[Deed]:
        record = self._record(foe)
        key = (self._sketch(fighter, foe, True), spent(foe, record.shields))
        deeds = record.actions.get(key)
        if deeds is None:
            found = self._learn(foe, key[0], WOUNDED, self._lacked_by(foe), measure_actions)
            deeds = record.actions[key] = found or []
        return deeds

    def manners(self, fighter: Fighter, foe: Fighter, attacks: bool) -> list[Deed]:
        """One who attacks sees what stance the foe is in."""
        record, stance = self._record(foe), self._of(foe).stance(foe) if attacks else ()
        key = (self._sketch(fighter, foe, False), spent(foe, record.shields), attacks, stance)
        deeds = record.manners.get(key)
        if deeds is None:
            scene, fields = ATTACKING if attacks else ATTACKED, self._lacked_by(foe) + stance
            deeds = record.manners[key] = self._learn(foe, key[0], scene, fields, measure_manners) or []
        return deeds

    def stance(self, fighter: Fighter) -> Fields:
        """The fields in which it keeps an answer. In a bout it goes on giving that answer."""
        return self.gauge.stance(fighter, self.habits().keys) if len(self.gauge.words) > 0 else ()

    def bearing(self, fighter: Fighter) -> int:
        """A number that is equal for fighters with one sheet, effects and stance, and out of the same."""
        form, gauge = unpinned_form(fighter), self.gauge
        if len(gauge.supplies) + len(gauge.words) == 0:
            return form
        return numbered((form, spent(fighter, gauge.supplies), self.stance(fighter)))

    def rounds_kept(self, effect: Effect) -> float:
        """For how long one who attacks has this effect."""
        known, key = self.habits().uses_up, (effect.name, effect.amount)
        if key not in known:
            sketch: Sketch = ((), ((*key, LASTING, True),))
            known[key] = bool(self._learn(self.fresh, sketch, ATTACKING, (), ends_its_effects))
        return 1.0 if known[key] else inf if effect.turns == LASTING else float(max(1, effect.turns))

    def _sketch(self, fighter: Fighter, foe: Fighter, is_whole: bool) -> Sketch:
        """It shows a supply that has run out, if that bears on its attack or on the foe's."""
        telling = self._record(foe).needs
        if spent(fighter, self.gauge.supplies) > 0:
            telling = telling + self._of(foe)._record(fighter).shields
        return self.gauge.sketch(fighter, telling, is_whole)

    def threats(self, foe: Fighter) -> list[Deed]:
        """The actions with which a fresh one harms a fresh foe, or heals others."""
        record = self._record(foe)
        if record.threats is None:
            deeds = self.actions(self.fresh, self._of(foe).fresh)
            record.threats = [it for it in deeds if it.harm > 0 or it.heals_others]
        return record.threats

    def pace(self, fighter: Fighter, foe: Fighter, once_bare: bool = False, once_spent: bool = False) -> Pace:
        """As the two are, or once the foe's shields or its own finite supplies have all run out.

        With no state to keep count in and no effect to leave, each round is one attack like the first.
        """
        if len(self.gauge.others) == 0 and not self.habits().afflicts:
            return STEADY
        record = self._record(foe)
        lost = (1 << len(record.shields)) - 1 if once_bare else spent(foe, record.shields)
        own, theirs = self.stance(fighter), self._of(foe).stance(foe)
        key = (spent(fighter, record.needs), lost, once_spent, own, theirs)
        pace = record.paces.get(key)
        if pace is None:
            gone = record.finite if once_spent else []
            own += none_of([it for it in record.needs if it in gone or getattr(fighter, it) == 0])
            theirs += none_of(record.shields) if once_bare else self._lacked_by(foe)
            pace = record.paces[key] = self._learn(foe, (own, ()), ATTACKING, theirs, measure_pace) or STEADY
        return pace

    def finite_needs(self, foe: Fighter) -> list[str]:
        """The supplies without which its attack would go otherwise, and that nothing brings back."""
        return self._record(foe).finite if len(self.gauge.supplies) > 0 else []

    def shields_of(self, foe: Fighter) -> list[tuple[str, float]]:
        """The foe's, each with the harm that one point of it absorbs."""
        return list(self._record(foe).absorbs.items())

    def sequel(self, deed: Deed, foe: Fighter) -> Sequel:
        record, stance = self._record(foe), self._of(foe).stance(foe)
        key = (kind_of(foe), spent(foe, record.shields), stance)
        sequel = deed.sequels.get(key)
        if sequel is None:
            renewable = [name for name in record.needs if name not in record.finite]
            theirs = self._lacked_by(foe) + stance
            found = self._learn(
                foe, deed.sketch, deed.scene, theirs, lambda it: measure_sequel(it, deed, renewable)
            )
            sequel = deed.sequels[key] = found or Sequel()
        return sequel

    def failure(self) -> Exception | None:
        """What first cut one of its bouts short."""
        return _FAILURES.get(self._key)

    def finds_bare(self, foe: Fighter) -> bool:
        """Whether the foe has run out of something that would shield it."""
        return spent(foe, self._record(foe).shields) > 0

    def _of(self, foe: Fighter) -> Repertoire:
        return self if foe is self.fresh else self.others(foe)

    def _record(self, foe: Fighter) -> _Record:
        kind = kind_of(foe)
        record = self._records.get(kind)
        if record is None:
            record = _RECORDS.get((self._key, kind)) or self._begin_record(foe)
            self._records[kind] = _RECORDS[self._key, kind] = record
        return record

    def _begin_record(self, foe: Fighter) -> _Record:
        needs = self._learn(foe, FRESH, ATTACKING, (), lambda it: list(telling_supplies(it, ME))) or []
        finite = [
            name
            for name in needs
            if not self._learn(foe, without([name]), ATTACKING, (), lambda it: it.remedy)
        ]
        return _Record(needs, finite, self._learn(foe, FRESH, ATTACKING, (), measure_shields) or {})

    def _lacked_by(self, foe: Fighter) -> Fields:
        return none_of([it for it in self._record(foe).shields if getattr(foe, it) == 0])

    def _learn(
        self, foe: Fighter, sketch: Sketch, scene: str, theirs: Fields, look: Callable[[Opening], T]
    ) -> T | None:
        routines = (self.habits().routine_with(sketch[0]), self._of(foe).habits().routine_with(theirs))
        return self._spar(foe, routines, sketch, scene, theirs, look)

    def _spar(
        self,
        foe: Fighter,
        routines: tuple[Routine, Routine],
        sketch: Sketch,
        scene: str,
        theirs: Fields,
        look: Callable[[Opening], T],
    ) -> T | None:
        kind = kind_of(foe)
        try:
            if kind not in self._bouts:
                self._bouts[kind] = Bout(self.fight, self.fresh, foe, [self.gauge, self._of(foe).gauge])
            self._bouts[kind].script.routines = routines
            return look(Opening(self._bouts[kind], sketch, scene, theirs))
        except Exception as error:
            # Rules may count on a real fight's cast or map. The fight goes on, and `check` says why.
            _FAILURES.setdefault(self._key, error)
            return None
