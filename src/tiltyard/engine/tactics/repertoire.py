"""What a fighter can do besides attack, found by having it spar with copies under the real rules.

As with a forecast, what is remembered depends on its key alone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fight import lay_out
from tiltyard.engine.fighter import LASTING, Fighter, Member
from tiltyard.engine.questions import ACTION, ATTACK, END, MOVE
from tiltyard.engine.rounds.aftermath import resolve_early
from tiltyard.engine.tactics.forecast import form_of, rules_of
from tiltyard.engine.tactics.gauges import Gauge, own_fields, stock_of, uses_of
from tiltyard.engine.tactics.rehearsal import Cut, Rehearsal
from tiltyard.space.grids import parse_map

if TYPE_CHECKING:
    from tiltyard.engine.system import System

USUAL_ACTIONS: Final = (ATTACK.id, MOVE.id, END.id)
MOST_DEEDS: Final = 16
MOST_KEPT: Final = 5000
FARTHEST: Final = 24
TRIES: Final = 64
TRIES_PLAYED_ON: Final = 16
ROUNDS_PLAYED_ON: Final = 2
# The fighter, two foes and an ally, close together.
_SIDES: Final = (("one", "one"), ("foe", "other"), ("second foe", "other"), ("ally", "one"))
_CELLS: Final = ((3, 3), (4, 2), (4, 3), (4, 4))


class Deed:
    """One way to use an action, as its `answers`, with the means of what it does.

    `forgone` is the harm that attacking would have done instead. `gains` and `spares` are the harm that
    it adds and wards off in the next rounds. It `lasts` if it leaves an effect with no end. If it spends
    something of the fighter's own, it has so many `uses` left, and otherwise 0. On a map, it works
    from as far off as its `range`. It `is_boon` if it changes a friend in anything but vigor.
    """

    def __init__(self, answers: dict[str, str]) -> None:
        self.answers = answers
        self.harm = 0.0
        self.self_harm = 0.0
        self.healing = 0.0
        self.forgone = 0.0
        self.gains = 0.0
        self.spares = 0.0
        self.hits_several = False
        self.heals_others = False
        self.marks_others = False
        self.is_boon = False
        self.lasts = False
        self.uses = 0
        self.range = 1

    def range_to_a_friend(self) -> int:
        """One that harms as well was measured on foes."""
        return 1 if self.harm > 0 else self.range

    def can_be_wasted(self) -> bool:
        return self.uses > 0 and (self.harm > 0 or self.healing > 0 or self.lasts)


_DEEDS: Final[dict[object, list[Deed]]] = {}
_MOVES_FREELY: Final[dict[object, bool]] = {}


class Repertoire:
    def __init__(self, fight: System[Any], fighter: Fighter) -> None:
        self.fight = fight
        self.fresh: Fighter = fight.set_aside([fighter.member]).fighters[0]
        self.gauge = Gauge(self.fresh)
        self.has_any = len(self._remembered(self.fresh, self.fresh, True)) > 0

    def deeds(self, fighter: Fighter, foe: Fighter) -> list[Deed]:
        return self._remembered(fighter, foe, False)

    def moves_freely(self) -> bool:
        """Whether it attacks as well after a move as without one."""
        key = (type(self.fight), rules_of(self.fight), form_of(self.fresh, False))
        if key not in _MOVES_FREELY:
            move = Deed({ACTION.key: MOVE.id})
            try:
                _Bout(self, self.fresh, self.fresh, True).measure(move)
            except Exception:
                move.forgone = 1.0
            _MOVES_FREELY[key] = move.forgone <= move.harm
        return _MOVES_FREELY[key]

    def _remembered(self, fighter: Fighter, foe: Fighter, is_fresh: bool) -> list[Deed]:
        fight = self.fight
        who = (
            form_of(fighter, True),
            None if is_fresh else self.gauge.marks(fighter),
            form_of(foe, False),
        )
        key = (type(fight), rules_of(fight), fight.map is None, who)
        deeds = _DEEDS.get(key)
        if deeds is None:
            if len(_DEEDS) >= MOST_KEPT:
                _DEEDS.clear()
            try:
                bout = _Bout(self, fighter, foe, is_fresh)
                deeds = bout.deeds()
                for deed in [] if is_fresh else deeds:
                    bout.measure(deed)
                    deed.range = bout.range_of(deed)
            except Exception:
                # Rules may count on a real fight's cast or map. Then nothing can be learned this way.
                deeds = []
            _DEEDS[key] = deeds
        return deeds


class _Bout:
    def __init__(self, repertoire: Repertoire, fighter: Fighter, foe: Fighter, is_fresh: bool) -> None:
        self.gauge = repertoire.gauge
        originals = [fighter, foe, foe, fighter]
        sheets = [it.member.stand_in("one").sheet for it in originals]
        self.fight = repertoire.fight.set_aside(
            [
                Member(sheet.model_copy(update={"name": name, "team": team, "hidden": False}))
                for sheet, (name, team) in zip(sheets, _SIDES, strict=True)
            ]
        )
        self.cast: list[Fighter] = self.fight.fighters
        for copy, original in zip(self.cast, originals, strict=True):
            copy.pins = original.pins
            copy.forget_form()
        self.me = me = self.cast[0]
        if repertoire.fight.map is not None:
            hexes = parse_map("", 8 + FARTHEST, 7)
            lay_out(self.fight, hexes, [])
            for copy, (column, row) in zip(self.cast, _CELLS, strict=True):
                copy.at = hexes.cell(column, row)
        self.fight.stage_attack(me)
        for name in () if is_fresh else own_fields(me):
            if name != self.gauge.field:
                setattr(me, name, getattr(fighter, name))
        for effect in fighter.effects:
            self.fight.add_effect(me, effect.name, LASTING, effect.amount)
        for friend in (me, self.cast[3]):
            self.gauge.set(friend, (friend.full_vigor() + 3) // 4)
        self.start = self.fight.snapshot()
        self.table = Rehearsal(self.fight, me)
        self.plain: list[tuple[int, int, int]] = []

    def act(self, answers: dict[str, str], number: int) -> None:
        self.fight.restore(self.start)
        self.table.reseed(number, 0)
        self.table.expect(answers, [self.cast[1], self.cast[3], self.cast[0]])
        try:
            self.fight.step(self.table)
            resolve_early(self.fight, self.table, 0)
        except Cut:
            pass

    def deeds(self) -> list[Deed]:
        """Each path through the fighter's first two questions, but for the usual actions."""
        deeds: list[Deed] = []
        paths: list[dict[str, str]] = [{}]
        for answers in paths:
            self.act(answers, 0)
            key, ids = self.table.open
            if key and key not in answers and len(answers) < 2:
                paths += [{**answers, key: id} for id in ids if key != ACTION.key or id not in USUAL_ACTIONS]
            elif len(answers) and len(deeds) < MOST_DEEDS:
                deeds.append(Deed(answers))
        return deeds

    def measure(self, deed: Deed) -> None:
        for number in range(len(self.plain), TRIES):
            self.act({}, number)
            lost = self.cast[1].full_vigor() - self.cast[1].vigor()
            rest, dealt, taken = self.play_on(number)
            self.plain.append((lost + rest, dealt, taken))
        self.fight.restore(self.start)
        vigor = [copy.vigor() for copy in self.cast]
        marks = [self.gauge.marks(copy) for copy in self.cast]
        stock = stock_of(self.me, self.gauge.field)
        lasting = self.lasting_effects()
        for number in range(TRIES):
            self.act(deed.answers, number)
            own, foe, second, ally = [vigor[copy.index] - copy.vigor() for copy in self.cast]
            deed.harm += max(0, foe) / TRIES
            deed.self_harm += max(0, own) / TRIES
            deed.healing += max(0, -own, -ally) / TRIES
            deed.hits_several |= foe > 0 and second > 0
            deed.heals_others |= ally < 0
            deed.marks_others |= any(self.gauge.marks(it) != marks[it.index] for it in self.cast[1:])
            deed.is_boon |= ally == 0 and self.gauge.marks(self.cast[3]) != marks[3]
            deed.lasts |= self.lasting_effects() > lasting
            deed.uses = max(deed.uses, uses_of(stock, stock_of(self.me, self.gauge.field)))
            rest, dealt, taken = self.play_on(number)
            plain_turn, plain_dealt, plain_taken = self.plain[number]
            deed.forgone += (plain_turn - rest) / TRIES
            deed.gains += (dealt - plain_dealt) / TRIES_PLAYED_ON
            deed.spares += (plain_taken - taken) / TRIES_PLAYED_ON

    def range_of(self, deed: Deed) -> int:
        """The foes or the ally stand farther and farther off, until the deed no longer gets to the first."""
        hexes, (column, row) = self.fight.map, _CELLS[0]
        if hexes is None or not (deed.harm > 0 or deed.is_boon or deed.heals_others):
            return 1
        others = self.cast[1:3] if deed.harm > 0 else self.cast[3:]
        first, table = others[0], Rehearsal(self.fight, self.me)
        for apart in range(2, FARTHEST + 1):
            self.fight.restore(self.start)
            for place, other in enumerate(others):
                other.at = hexes.cell(column + apart + place, row)
            table.expect(deed.answers, [first])
            lost = table.try_out(lambda: float(first.full_vigor() - first.vigor()))
            gets_there = lost > 0 if deed.harm > 0 else table.picked is first
            if not gets_there:
                return apart - 1
        return FARTHEST

    def lasting_effects(self) -> int:
        return len([effect for copy in self.cast for effect in copy.effects if effect.turns == LASTING])

    def play_on(self, number: int) -> tuple[int, int, int]:
        """All attack, and nobody falls: the harm dealt in the rest of the turn, then dealt and taken."""
        fight, table = self.fight, self.table
        rest = dealt = taken = 0
        last_round = 1 + ROUNDS_PLAYED_ON if number < TRIES_PLAYED_ON else 0
        is_first_turn = True
        for _step in range(200):
            is_first_turn = is_first_turn and fight.turn == 0
            if fight.over or not (is_first_turn or fight.round <= last_round):
                break
            for copy in self.cast:
                self.gauge.set(copy, copy.full_vigor())
            before = [copy.vigor() for copy in self.cast]
            table.reseed(number, 0 if is_first_turn else 8 * fight.round + fight.turn)
            table.expect({}, [self.cast[[1, 0, 3, 2][fight.turn]]])
            fight.step(table)
            own, foe, second, ally = [before[copy.index] - copy.vigor() for copy in self.cast]
            if is_first_turn:
                rest += foe + second
            else:
                dealt, taken = dealt + foe + second, taken + own + ally
        return rest, dealt, taken
