"""How a fighter's plain attacks go in a bout, round after round."""

from __future__ import annotations

from tiltyard.engine.fighter import NOBODY
from tiltyard.engine.questions import ACTION, END, MOVE
from tiltyard.engine.tactics.gauges import FRESH
from tiltyard.engine.tactics.sparring.bout import FOE, ME, Routine, Step
from tiltyard.engine.tactics.sparring.deeds import NEGLIGIBLE, ROUNDS_PLAYED_ON, STEADY, TRIFLE, Pace
from tiltyard.engine.tactics.sparring.measuring import measure_manners
from tiltyard.engine.tactics.sparring.opening import ATTACKED, ATTACKING, Opening


def _rounds(opening: Opening) -> list[tuple[float, Step]]:
    """The steps of a few rounds, each with how often it comes in a round."""
    opening.bout.line_up(False, ME)
    first, _remedy = opening.bout.plain_step(opening.start)
    steps = [(0, 1.0, first), *opening.bout.play_on(first, ROUNDS_PLAYED_ON - 1)]
    return [(chance / ROUNDS_PLAYED_ON, step) for _round, chance, step in steps]


def measure_pace(opening: Opening) -> Pace:
    """Beside a first attack between the two when they are fresh, made to do the most at once."""
    attacks = harm = 0.0
    for often, step in _rounds(opening):
        if step.actor == ME and step.attacks:
            attacks += often
            harm += often * step.losses[FOE]
        elif step.actor == NOBODY:
            harm += often * max(0.0, step.losses[FOE])
    denied = attacks * _denied_by_an_attack(opening) if afflicts(opening) else 0.0
    opening.bout.script.routines = ((), ())
    fresh = Opening(opening.bout, FRESH, ATTACKING, ()).plain
    more = harm - attacks * fresh.losses[FOE]
    return Pace(attacks, more, denied) if fresh.attacks and attacks > 0 else STEADY


def _denied_by_an_attack(opening: Opening) -> float:
    """How much less the foe deals than if the fighter had let its turn go by."""
    idle = opening.first({ACTION.key: END.id})
    steps = opening.bout.play_on(opening.plain, ROUNDS_PLAYED_ON - 1, idle)
    return -sum([chance * step.losses[ME] for _round, chance, step in steps if step.actor == FOE], 0.0)


def telling_supplies(opening: Opening, index: int) -> dict[str, Step]:
    """That copy's supplies without which the plain step would go otherwise, and how it goes without each."""
    bout, plain, found = opening.bout, opening.plain, {}
    for name in bout.gauges[int(index == FOE)].supplies:
        setattr(opening.copy_in(opening.start, index), name, 0)
        step = bout.step(bout.fight.snapshot(), {})
        if abs(step.gain() - plain.gain()) > NEGLIGIBLE or step.asked.keys() != plain.asked.keys():
            found[name] = step
    return found


def measure_shields(opening: Opening) -> dict[str, float]:
    """The foe's telling supplies, each with the harm that one point of it absorbs."""
    shields: dict[str, float] = {}
    for name, without in telling_supplies(opening, FOE).items():
        spent = float(getattr(opening.copy_in(opening.start, FOE), name))
        for state, chance in opening.plain.chances.items():
            spent -= chance * getattr(opening.copy_in(state, FOE), name)
        spared = without.losses[FOE] - opening.plain.losses[FOE]
        shields[name] = spared / spent if spent > NEGLIGIBLE else 0.0
    return shields


def afflicts(opening: Opening) -> bool:
    """Whether its plain attack can leave an effect on the foe."""
    return any(len(opening.copy_in(state, FOE).effects) > 0 for state in opening.plain.chances)


def ends_its_effects(opening: Opening) -> bool:
    """Whether its plain attack most likely leaves it without the effects that it began with."""
    before = [it.name for it in opening.copy_in(opening.start, ME).effects]
    after = opening.copy_in(opening.plain.likeliest(opening.start), ME)
    return not any(after.has(name) for name in before)


def best_routine(opening: Opening) -> Routine:
    """The answers that do clearly better than the usual ones when they are kept to.

    One that barely pays against its like says little of how it will fight others, and would skew its danger.
    """
    questions = _in_doubt(opening) | _in_doubt(Opening(opening.bout, opening.sketch, ATTACKED, ()))
    routine: Routine = ()
    margin = NEGLIGIBLE + TRIFLE * opening.plain.losses[FOE]
    most = _gain_by(opening, routine) if len(questions) > 0 else 0.0
    for key, ids in questions.items():
        for tried in [(*routine, (key, id)) for id in ids]:
            gain = _gain_by(opening, tried)
            if gain > most + margin:
                routine, most = tried, gain
    return routine


def _in_doubt(opening: Opening) -> dict[str, list[str]]:
    """Each question, with its options, where the usual answer may not be the best one to keep to."""
    found: dict[str, list[str]] = {}
    for deed in measure_manners(opening):
        if deed.lingers or deed.harm - deed.self_harm > opening.plain.gain() + NEGLIGIBLE:
            found |= {key: opening.plain.asked[ME, key] for key in deed.answers}
    return found


def _gain_by(opening: Opening, routine: Routine) -> float:
    opening.bout.script.routines = (routine, ())
    return sum([often * (step.harm() - step.losses[ME]) for often, step in _rounds(opening)], 0.0)


def moves_freely(opening: Opening) -> bool:
    """Whether it attacks as well after a move as without one."""
    return _harm_in_a_turn(opening, {}) <= _harm_in_a_turn(opening, {ACTION.key: MOVE.id}) + NEGLIGIBLE


def _harm_in_a_turn(opening: Opening, answers: dict[str, str]) -> float:
    first = opening.first(answers)
    rest = [
        chance * step.losses[FOE] for _, chance, step in opening.bout.play_on(first, 0) if step.actor == ME
    ]
    return first.losses[FOE] + sum(rest, 0.0)
