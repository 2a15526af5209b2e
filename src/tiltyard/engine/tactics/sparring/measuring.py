"""What one deed does in a bout: at once, from how far off, and in the rounds after."""

from __future__ import annotations

from tiltyard.engine.fighter import Effect, Fighter
from tiltyard.engine.questions import ACTION
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tactics.gauges import FRESH, costs_of, stock_of
from tiltyard.engine.tactics.rehearsal import Rehearsal
from tiltyard.engine.tactics.sparring.bout import ALLY, CELLS, FARTHEST, FOE, ME, Step
from tiltyard.engine.tactics.sparring.deeds import NEGLIGIBLE, ROUNDS_PLAYED_ON, Deed, Sequel, Spread
from tiltyard.engine.tactics.sparring.opening import ATTACKING, Opening


def measure_actions(opening: Opening) -> list[Deed]:
    deeds = [_measure(opening, answers) for answers in opening.actions()]
    for deed in deeds:
        deed.range = _range_of(opening, deed)
    return deeds


def measure_manners(opening: Opening) -> list[Deed]:
    return [_measure(opening, answers) for answers in opening.manners()]


def _measure(opening: Opening, answers: dict[str, str]) -> Deed:
    deed, step = Deed(answers, opening.sketch, opening.scene), opening.first(answers)
    own, ally, foe, second = step.losses
    deed.harm, deed.self_harm, deed.healing = max(0.0, foe), max(0.0, own), max(0.0, -own, -ally)
    deed.forgone = opening.plain.losses[FOE]
    deed.spread, deed.forgone_spread = Spread(step.blows), Spread(opening.plain.blows)
    deed.hits_several, deed.heals_others = foe > 0 and second > 0, ally < 0
    deed.lingers = len(step.chances) > 0 and not _are_alike(step.chances, opening.plain.chances)
    deed.is_remedy = answers.get(ACTION.key) == opening.remedy
    deed.is_curse = _marks(opening, step, FOE)
    deed.is_boon = ally == 0 and not deed.is_curse and _marks(opening, step, ALLY)
    _note_what_it_leaves(opening, deed, step)
    return deed


def _note_what_it_leaves(opening: Opening, deed: Deed, step: Step) -> None:
    me, vigor_field = opening.copy_in(opening.start, ME), opening.bout.gauges[0].field
    stock, effects = stock_of(me, vigor_field), me.effects
    has_effects = deed.is_curse or deed.is_boon
    for state in step.chances:
        deed.traces += [it.name for it in opening.copy_in(state, FOE).effects if it.name not in deed.traces]
        deed.costs |= costs_of(stock, stock_of(me, vigor_field))
        has_effects |= me.effects != effects
        if deed.harm == 0 and ACTION.key in deed.answers:
            deed.postures += [it.name for it in me.effects if it.turns == 1 and it not in effects]
        if deed.harm == 0 and any(_is_renewed(it, me) for it in effects):
            # That is better done once it has run out.
            deed.lingers = False
    deed.only_costs = not has_effects and min(deed.costs.values(), default=0) > 0


def _is_renewed(effect: Effect, bearer: Fighter) -> bool:
    now = bearer.effect(effect.name)
    return now is not None and now.amount == effect.amount and now.turns > effect.turns


def _are_alike(one: dict[Snapshot, float], other: dict[Snapshot, float]) -> bool:
    return len(one) == len(other) and all(abs(one[it] - other.get(it, -1.0)) < NEGLIGIBLE for it in one)


def _marks(opening: Opening, step: Step, index: int) -> bool:
    """Whether it can leave that copy as no plain attack would."""
    gauge = opening.bout.gauges[int(index >= FOE)]
    usual = [gauge.marks(opening.copy_in(state, index)) for state in [opening.start, *opening.plain.chances]]
    return any(gauge.marks(opening.copy_in(state, index)) not in usual for state in step.chances)


def _range_of(opening: Opening, deed: Deed) -> int:
    """The foes or the ally stand farther and farther off, until the deed no longer gets to the first."""
    fight, cast, (column, row) = opening.bout.fight, opening.bout.cast, CELLS[ME]
    is_hostile = deed.harm > 0 or deed.is_curse
    if fight.map is None or not (is_hostile or deed.is_boon or deed.heals_others):
        return 1
    others = cast[FOE:] if is_hostile else [cast[ALLY]]
    first, table = others[0], Rehearsal(fight, cast[ME])
    for apart in range(2, FARTHEST + 1):
        fight.restore(opening.start)
        for place, other in enumerate(others):
            other.at = fight.map.cell(column + apart + place, row)
        table.expect(deed.answers, [first])
        lost = table.try_out(lambda: float(first.full_vigor() - first.vigor()))
        if not (lost > 0 if deed.harm > 0 else table.picked is first):
            return apart - 1
    return FARTHEST


def measure_sequel(opening: Opening, deed: Deed, renewable: list[str]) -> Sequel:
    """A boon is tried on the ally, and a curse both with its help and without.

    What is `renewable` is paid for as it is used, so it does not matter in which round a reload falls.
    """
    sequel = Sequel()
    if not deed.lingers:
        return sequel
    prices = _prices(opening, renewable)
    harms = {ME: sequel.own, ALLY: sequel.helped, FOE: sequel.recoils}
    for round, chance, step in _differences(opening, deed, deed.is_boon):
        dealt, taken = (
            harms.get(step.actor, sequel.withers),
            sequel.hits if step.actor == FOE else sequel.suffers,
        )
        dealt[round] += chance * (step.harm() - _bill(step, prices))
        taken[round] += chance * (step.losses[ME] + step.losses[ALLY])
        sequel.stuns |= chance > 0 and step.actor == FOE and (FOE, ACTION.key) not in step.asked
    if deed.is_curse:
        sequel.helped = [-it for it in sequel.own]
        for round, chance, step in _differences(opening, deed, True):
            if step.actor in (ME, ALLY):
                sequel.helped[round] += chance * (step.harm() - _bill(step, prices))
    sequel.own[0] += _bill(opening.plain, prices) - _bill(opening.first(deed.answers), prices)
    sequel.carry_on()
    return sequel


def _prices(opening: Opening, renewable: list[str]) -> dict[str, float]:
    """The harm that one of each costs, if a full supply and one action to renew it make up a cycle."""
    if len(renewable) == 0:
        return {}
    attack = Opening(opening.bout, FRESH, ATTACKING, ()).plain.losses[FOE]
    return {name: attack / (opening.bout.gauges[0].counts[name] + 1) for name in renewable}


def _bill(step: Step, prices: dict[str, float]) -> float:
    return sum([price * step.used.get(name, 0.0) for name, price in prices.items()], 0.0)


def _differences(opening: Opening, deed: Deed, has_help: bool) -> list[tuple[int, float, Step]]:
    """The steps after the deed, and with negative chances those after a plain attack."""
    first = opening.first(deed.answers)
    opening.bout.line_up(has_help, ALLY if deed.is_boon else ME)
    return opening.bout.play_on(first, ROUNDS_PLAYED_ON, opening.plain)
