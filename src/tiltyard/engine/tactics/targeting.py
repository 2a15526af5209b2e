"""Whom to go for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.positions import has_positions
from tiltyard.engine.tactics.forecast import form_of
from tiltyard.engine.tactics.objectives import has_deadline, has_marks, is_mark
from tiltyard.engine.tactics.teamwork import best_share_of_the_work, guards_come_first, menace, work_on

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# An attack after a move loses no turn, but a move can be blocked.
A_STEP_FIRST: Final = 0.5
# An enemy who can get at nobody in its next turn is this much as urgent.
NOT_YET: Final = 0.7


def weakest(candidates: list[Fighter]) -> Fighter:
    found: Fighter | None = None
    least = 0
    for candidate in candidates:
        vigor = candidate.vigor()
        if found is None or (vigor < least and least > 0):
            found, least = candidate, vigor
    assert found is not None
    return found


def most_dangerous(tactics: Tactics, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
    """The weakest wins a tie."""
    found: list[Fighter] = []
    most = 0
    for candidate in candidates:
        danger = int(1000 * tactics.danger(candidate, fighter))
        if len(found) == 0 or danger > most:
            found, most = [candidate], danger
        elif danger == most:
            found.append(candidate)
    return weakest(found)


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


def ground_of(fight: System[Any], fighter: Fighter) -> int:
    """How far off it can attack after a move."""
    return fight.move_points(fighter) + fight.attack_range(fighter)


def lead_on(fight: System[Any], fighter: Fighter, enemy: Fighter) -> int:
    """By how many cells it is out of reach of the enemy's next move and attack. At most 0 if it is not."""
    return fight.distance(fighter, enemy) - ground_of(fight, enemy)


def would_last(fight: System[Any], fighter: Fighter, enemies: list[Any]) -> float:
    """The rounds that it takes these enemies to fell it, by their danger."""
    peril = sum([fight.tactics.danger(enemy, fighter) for enemy in enemies], 0.0)
    return max(0, fighter.vigor()) / max(0.1, peril)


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


def most_worth_felling(tactics: Tactics, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
    """`first_to_fell`, by the turns that it takes to get to each and wear it down."""
    if len(candidates) == 1:
        return candidates[0]
    fight = tactics.fight
    is_placed = has_positions(fight)
    reach = fight.attack_range(fighter) if is_placed else 0
    if has_plain_choice(tactics, fighter) or (len(fight.goals) == 0 and _are_alike(candidates)):
        return closest(fight, fighter, candidates, reach) if is_placed else weakest(candidates)
    speed = 1 if fight.map is None else max(1, fight.move_points(fighter))
    turns = [_turns_to_fell(tactics, fighter, enemy, reach, speed) for enemy in candidates]
    return first_to_fell(tactics, fighter, candidates, turns)


def _turns_to_fell(tactics: Tactics, fighter: Fighter, enemy: Fighter, reach: int, speed: int) -> float:
    fight = tactics.fight
    pace, apart = tactics.danger(fighter, enemy), fight.distance(fighter, enemy)
    turns = work_on(fight, enemy, pace)
    if is_mark(fight, enemy):
        turns += tactics._dangers.self_healing(enemy, fighter) / max(0.01, pace)
    if apart > reach:
        gap, is_one_move = float(apart - reach), apart - reach <= speed and fight.map is not None
        turns += A_STEP_FIRST * gap / speed if is_one_move else A_STEP_FIRST + 2 * gap / speed
    return turns / NOT_YET if _can_wait(fight, enemy, fighter, apart) else turns


def _can_wait(fight: System[Any], enemy: Fighter, fighter: Fighter, apart: int) -> bool:
    """Whether it is no mark, and can attack nobody in its next turn."""
    if fight.map is None or apart <= 1:
        return False
    ground = ground_of(fight, enemy)
    if apart <= ground:
        return False
    friends: list[Fighter] = fight.members[fighter.team]
    for friend in friends:
        if fight.distance(enemy, friend) <= ground and friend.is_fighting():
            return False
    return not is_mark(fight, enemy)


def first_to_fell(tactics: Tactics, fighter: Fighter, enemies: list[Fighter], turns: list[float]) -> Fighter:
    """The enemy to begin with, if it takes so many turns to fell each, for the least harm until the end.

    That is the one with the most danger for its turns, unless it pays to go straight for an objective's mark.
    """
    fight = tactics.fight
    are_marks = has_marks(fight)
    victim = _likely_victim(fight, fighter, are_marks)
    urgencies: list[float] = []
    best, most = 0, -1.0
    mark, most_of_marks = -1, -1.0
    for place in range(len(enemies)):
        urgency = menace(tactics, enemies[place], victim) / turns[place]
        urgencies.append(urgency)
        if urgency > most:
            best, most = place, urgency
        if are_marks and urgency > most_of_marks and is_mark(fight, enemies[place]):
            mark, most_of_marks = place, urgency
    if mark < 0 and len(enemies) > 1 and has_deadline(fight, fighter):
        return best_share_of_the_work(tactics, fighter, enemies, turns, urgencies, most) or enemies[best]
    is_settled = mark < 0 or mark == best or guards_come_first(tactics, fighter, victim, enemies, turns)
    return enemies[best if is_settled else mark]


def _likely_victim(fight: System[Any], fighter: Fighter, are_marks: bool) -> Fighter:
    """Whom the enemy will go for: a mark, or else the weakest of the team."""
    friends: list[Fighter] = fight.members[fighter.team]
    victim, least = fighter, fighter.vigor()
    for friend in friends:
        if friend.is_fighting():
            if are_marks and is_mark(fight, friend):
                return friend
            vigor = friend.vigor()
            if 0 < vigor < least:
                victim, least = friend, vigor
    return victim
