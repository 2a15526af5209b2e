"""A choice within a turn or an attack that may tell later: a stance, a reckless blow, a trip, a parry."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import Option
from tiltyard.engine.tactics.foresight import Foresight
from tiltyard.engine.tactics.sparring.deeds import NEGLIGIBLE, Deed

if TYPE_CHECKING:
    from tiltyard.engine.tactics.usual import Tactics


def best_manner(
    tactics: Tactics, fighter: Fighter, foe: Fighter, key: str, options: list[Option], means: dict[str, float]
) -> Option:
    """The earlier wins a tie. `means` has what each makes of an attack between the two, if that is known.

    They count both fighters' effects, which a bout does not, but only a bout knows what has run out.
    """
    repertoire, attacks = tactics._dangers.repertoire(fighter), tactics.fight.turn == fighter.index
    deeds = {it.answers[key]: it for it in repertoire.manners(fighter, foe, attacks) if key in it.answers}
    if len(deeds) == 0:
        return max(options, key=lambda option: means.get(option.id, 0.0))
    race = Foresight(tactics, fighter, foe)
    by_means = len(set(means.values())) > 1 and not (attacks and repertoire.finds_bare(foe))
    best, most = options[0], 0.0
    for option in options:
        deed = deeds.get(option.id)
        worth = _by_the_mean(race, means[option.id], deed) if by_means else _at_once(race, deed)
        worth += 0.0 if deed is None else _afterwards(race, deed)
        if option is options[0] or (worth > most + NEGLIGIBLE and (by_means or deed is not None)):
            best, most = option, worth
    return best


def _by_the_mean(race: Foresight, mean: float, deed: Deed | None) -> float:
    """The mean counts the fighter's own vigor as it does the enemy's."""
    if race.fight.turn != race.fighter.index:
        return race.rate * mean
    return mean if deed is None else mean + (1 - race.rate) * deed.self_harm


def _at_once(race: Foresight, deed: Deed | None) -> float:
    if deed is None:
        return 0.0
    dealt = race.blow(deed.harm, deed.spread, race.foe) if race.can_get_at(race.fighter, race.foe) else 0.0
    return dealt - race.rate * deed.self_harm


def _afterwards(race: Foresight, deed: Deed) -> float:
    bearer = race.foe if deed.is_curse else race.fighter
    at_hand = race.repertoire.sequel(deed, race.foe).rest_of_the_turn()
    return at_hand + race.later(deed, bearer) - race.cure_forgone(deed)
