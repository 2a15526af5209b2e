"""Whom to go for, and whether to go now."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.positions import has_positions
from tiltyard.engine.tactics.forecast import form_of

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# An attack after a move loses no turn, but a move can be blocked.
A_STEP_FIRST: Final = 0.5
# A deadline presses unless the work should take less than this part of the time left.
AMPLE_TIME: Final = 0.6
# More turns than any deadline leaves.
NO_HURRY: Final = 1e6
# With more enemies on their way, felling guards first must be this much cheaper than going for the mark.
WORTH_A_DETOUR: Final = 0.7
# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3
# So many fighters stand for their whole team.
A_FEW: Final = 4
# Danger counts for less than in proportion: much of a great blow is wasted on the weakest.
DANGER_POWER: Final = 0.7


def weakest(candidates: list[Fighter]) -> Fighter:
    found: Fighter | None = None
    least = 0
    for candidate in candidates:
        vigor = candidate.vigor()
        if found is None or (vigor < least and least > 0):
            found, least = candidate, vigor
    assert found is not None
    return found


def closest(fight: System[Any], fighter: Fighter, candidates: list[Fighter], near_enough: int = 0) -> Fighter:
    """All who are `near_enough` count as equally close. The weakest wins a tie."""
    found: Fighter | None = None
    least = 0
    for candidate in candidates:
        apart = max(near_enough, fight.distance(fighter, candidate))
        if found is None or apart < least:
            found, least = candidate, apart
        elif apart == least and max(0, candidate.vigor()) < found.vigor():
            found = candidate
    assert found is not None
    return found


def neediest(friends: list[Fighter]) -> Fighter:
    """The one with the least share of its vigor. The dead come last."""
    shares = [2.0 if it.is_dead() else it.vigor() / max(1, it.full_vigor()) for it in friends]
    return friends[shares.index(min(shares))]


def _are_alike(candidates: list[Fighter]) -> bool:
    form = -1
    for candidate in candidates:
        own = form_of(candidate, False)
        if own != form and form >= 0:
            return False
        form = own
    return True


def has_plain_choice(tactics: Tactics, fighter: Fighter) -> bool:
    """Whether there is no objective, and all its rivals are copies of one sheet."""
    fight = tactics.fight
    if len(tactics._plain_choices) == 0:
        tactics._plain_choices = [_are_alike(rivals) for rivals in fight.rivals]
    return tactics._plain_choices[fighter.team] and len(fight.goals) == 0


def is_mark(fight: System[Any], fighter: Fighter) -> bool:
    """Whether felling it helps to meet an objective."""
    for goal in fight.goals:  # noqa: SIM110 - a generator costs an allocation
        if fighter.index in goal.marks:
            return True
    return False


def holds_out(fight: System[Any], fighter: Fighter) -> bool:
    """Whether its team wins by lasting some rounds."""
    for goal in fight.goals:  # noqa: SIM110 - a generator costs an allocation
        if goal.rounds > 0 and goal.team == fight.teams[fighter.team]:
            return True
    return False


def most_worth_felling(tactics: Tactics, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
    """`first_to_fell`, by the turns that it takes to get to each and wear it down."""
    fight = tactics.fight
    is_placed = has_positions(fight)
    reach = fight.attack_range(fighter) if is_placed else 0
    if has_plain_choice(tactics, fighter) or (len(fight.goals) == 0 and _are_alike(candidates)):
        return closest(fight, fighter, candidates, reach) if is_placed else weakest(candidates)
    speed = 1 if fight.map is None else max(1, fight.move_points(fighter))
    turns: list[float] = []
    for enemy in candidates:
        work = _work(fight, enemy, tactics.danger(fighter, enemy))
        gap = fight.distance(fighter, enemy) - reach if is_placed else 0
        if gap <= 0:
            turns.append(work)
        elif gap <= speed and fight.map is not None:
            turns.append(work + A_STEP_FIRST * gap / speed)
        else:
            turns.append(work + A_STEP_FIRST + 2 * gap / speed)
    return first_to_fell(tactics, fighter, candidates, turns)


def first_to_fell(tactics: Tactics, fighter: Fighter, enemies: list[Fighter], turns: list[float]) -> Fighter:
    """The enemy to begin with, if it takes so many turns to fell each, for the least harm until the end.

    That is the one with the most danger for its turns, unless it pays to go straight for an objective's mark.
    """
    fight = tactics.fight
    victim = _likely_victim(fight, fighter)
    best, most = 0, -1.0
    mark, most_of_marks = -1, -1.0
    for place in range(len(enemies)):
        urgency = _urgency(tactics, enemies[place], victim, turns[place])
        if urgency > most:
            best, most = place, urgency
        if urgency > most_of_marks and len(fight.goals) and is_mark(fight, enemies[place]):
            mark, most_of_marks = place, urgency
    if mark < 0 and len(fight.goals) and len(enemies) > 1:
        return _best_share_of_the_work(tactics, victim, enemies, turns, most) or enemies[best]
    is_settled = mark < 0 or mark == best or _guards_come_first(tactics, victim, enemies, turns)
    return enemies[best if is_settled else mark]


def _best_share_of_the_work(
    tactics: Tactics, victim: Fighter, enemies: list[Fighter], turns: list[float], most_urgent: float
) -> Fighter | None:
    """When a deadline presses, all must fall in time: so each takes whom it fells faster than its friends.

    None if there is time enough.
    """
    fight = tactics.fight
    spare = _turns_in_hand(fight, victim)
    members: list[Fighter] = fight.members[victim.team]
    friends = [it for it in members if it.is_fighting()][:A_FEW]
    if spare > NO_HURRY or len(friends) < 2:
        return None
    best, most = enemies[0], -1.0
    for place in range(len(enemies)):
        enemy, pace = enemies[place], 0.0
        for friend in friends:
            pace += tactics.danger(friend, enemy) / len(friends)
        work = _work(fight, enemy, pace)
        spare -= work
        urgency = _urgency(tactics, enemy, victim, turns[place])
        worth = work / turns[place] * (most_urgent + urgency)
        if worth > most:
            best, most = enemy, worth
    return best if spare < 0 else None


def _work(fight: System[Any], enemy: Fighter, pace: float) -> float:
    """The turns that it takes to fell it. About half of the last one is wasted."""
    return 0.5 + max(0, endurance(fight, enemy)) / max(0.01, pace)


def _danger(tactics: Tactics, enemy: Fighter, victim: Fighter) -> float:
    """Even the harmless must fall."""
    return max(0.0, tactics.danger(enemy, victim)) + 0.1


def _urgency(tactics: Tactics, enemy: Fighter, victim: Fighter, turns: float) -> float:
    return math.pow(_danger(tactics, enemy, victim), DANGER_POWER) / turns


def _likely_victim(fight: System[Any], fighter: Fighter) -> Fighter:
    """Whom the enemy will go for: a mark, or else the weakest of the team."""
    friends: list[Fighter] = fight.members[fighter.team]
    victim, least = fighter, fighter.vigor()
    for friend in friends:
        if friend.is_fighting():
            if len(fight.goals) and is_mark(fight, friend):
                return friend
            vigor = friend.vigor()
            if 0 < vigor < least:
                victim, least = friend, vigor
    return victim


def _guards_come_first(tactics: Tactics, victim: Fighter, enemies: list[Fighter], turns: list[float]) -> bool:
    """Whether felling some of the others before the marks spares more harm than its turns let through."""
    fight = tactics.fight
    everyone: list[Fighter] = fight.enemies(victim)
    peril = for_marks = 0.0
    for enemy in everyone:
        peril += _danger(tactics, enemy, victim)
    guards: list[tuple[float, float]] = []
    for place in range(len(enemies)):
        if is_mark(fight, enemies[place]):
            for_marks += turns[place]
        else:
            guards.append((turns[place] / _danger(tactics, enemies[place], victim), turns[place]))
    straight, suffered = peril * for_marks, 0.0
    rivals: list[Fighter] = fight.rivals[victim.team]
    if any(rival.arrives > 0 for rival in rivals):
        straight *= WORTH_A_DETOUR
    spare = _turns_in_hand(fight, victim) - for_marks
    for slowness, work in sorted(guards):
        suffered += peril * work
        peril -= work / slowness
        spare -= work
        if spare > 0 and suffered + peril * for_marks < straight:
            return True
    return False


def _turns_in_hand(fight: System[Any], fighter: Fighter) -> float:
    """The turns that its team can count on before an enemy has held out."""
    rounds = 1e9
    for goal in fight.goals:
        if goal.rounds > 0 and goal.team != fight.teams[fighter.team]:
            rounds = min(rounds, goal.rounds - fight.round + 0.5)
    friends: list[Fighter] = fight.members[fighter.team]
    return AMPLE_TIME * rounds * len([friend for friend in friends if friend.is_fighting()])


def _would_meet(fight: System[Any], mover: Fighter, enemy: Fighter) -> bool:
    """Whether the enemy could attack the mover once both have moved."""
    ground = fight.move_points(mover) + fight.move_points(enemy) + fight.attack_range(enemy)
    return fight.distance(mover, enemy) <= ground


def _strikes_for_free(fight: System[Any], fighter: Fighter) -> bool:
    """Whether a move gets it to an enemy, and within reach of none who could not get to it anyway."""
    enemies: list[Fighter] = fight.enemies(fighter)
    if len(enemies) == 0:
        return False
    gap = min([fight.distance(fighter, enemy) for enemy in enemies]) - fight.attack_range(fighter)
    return gap <= fight.move_points(fighter) and not any(
        0 < fight.distance(fighter, enemy) - fight.move_points(enemy) - fight.attack_range(enemy) <= gap
        for enemy in enemies
    )


def had_better_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether it has cause to hold back, and would spare itself anything by that."""
    if len(fight.goals) == 0 and fight.round > LAST_ROUND_TO_WAIT:
        return False
    return _has_cause_to_wait(fight, fighter) and not _strikes_for_free(fight, fighter)


def _has_cause_to_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether time is on its side, its fall would lose the fight, or it would meet a pack alone."""
    if holds_out(fight, fighter):
        return True
    enemies: list[Fighter] = fight.enemies(fighter)
    if any(1 < fight.distance(fighter, enemy) <= fight.attack_range(enemy) for enemy in enemies):
        return False
    allies: list[Fighter] = [ally for ally in fight.allies(fighter) if ally.is_standing()]
    if is_mark(fight, fighter) and fighter.vigor() < sum(
        [it.vigor() for it in allies if not is_mark(fight, it)]
    ):
        return True
    if fight.round > LAST_ROUND_TO_WAIT or any(goal.rounds > 0 for goal in fight.goals):
        return False
    pack = [enemy for enemy in enemies if _would_meet(fight, fighter, enemy)]
    if is_mark(fight, fighter) and any(not is_mark(fight, ally) for ally in allies):
        return len(pack) > 1
    if fight.attack_range(fighter) > 1:
        return False
    brawlers = [ally for ally in allies if fight.attack_range(ally) <= 1 and fight.move_points(ally) > 0]
    return len(pack) > 1 and len(brawlers) > 0 and not any(_would_meet(fight, it, pack[0]) for it in brawlers)
