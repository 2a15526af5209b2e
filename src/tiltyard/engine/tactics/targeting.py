"""Whom to go for, and whether to go now."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fight import has_positions
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.forecast import form_of

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# An attack after a move loses no turn, but a move can be blocked.
A_STEP_FIRST: Final = 0.5
# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3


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


def is_mark(fight: System[Any], fighter: Fighter) -> bool:
    """Whether felling it helps to meet an objective."""
    return any(fighter.index in goal.marks for goal in fight.goals)


def most_worth_felling(tactics: Tactics, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
    """The one whose fall removes the most danger for the turns that it takes to get there and fell it."""
    fight = tactics.fight
    is_placed = has_positions(fight)
    reach = fight.attack_range(fighter) if is_placed else 0
    if len(fight.goals) == 0 and _are_alike(candidates):
        return closest(fight, fighter, candidates, reach) if is_placed else weakest(candidates)
    speed = 1 if fight.map is None else max(1, fight.move_points(fighter))
    best, most = candidates[0], -1.0
    for enemy in candidates:
        danger = tactics.danger(enemy, fighter)
        if len(fight.goals) and is_mark(fight, enemy):
            danger = 2.0 * sum([tactics.danger(other, fighter) for other in fight.enemies(fighter)], 0.0)
        turns = 0.5 + max(0, enemy.vigor()) / max(0.01, tactics.danger(fighter, enemy))
        gap = fight.distance(fighter, enemy) - reach if is_placed else 0
        if gap > 0:
            turns += A_STEP_FIRST + 2 * gap / speed
        worth = (max(0.0, danger) + 0.1) / turns
        if worth > most:
            best, most = enemy, worth
    return best


def _would_meet(fight: System[Any], mover: Fighter, enemy: Fighter) -> bool:
    """Whether the enemy could attack the mover once both have moved."""
    ground = fight.move_points(mover) + fight.move_points(enemy) + fight.attack_range(enemy)
    return fight.distance(mover, enemy) <= ground


def had_better_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether time is on its side, its fall would lose the fight, or it would meet a pack alone."""
    if len(fight.goals) == 0 and fight.round > LAST_ROUND_TO_WAIT:
        return False
    team = fight.teams[fighter.team]
    enemies: list[Fighter] = fight.enemies(fighter)
    if any(1 < fight.distance(fighter, enemy) <= fight.attack_range(enemy) for enemy in enemies):
        return False
    allies: list[Fighter] = [ally for ally in fight.allies(fighter) if ally.is_standing()]
    if any(goal.team == team and goal.rounds > 0 for goal in fight.goals):
        return not any(fight.distance(ally, enemy) <= 1 for ally in allies for enemy in enemies)
    if fight.round > LAST_ROUND_TO_WAIT or any(goal.rounds > 0 for goal in fight.goals):
        return False
    pack = [enemy for enemy in enemies if _would_meet(fight, fighter, enemy)]
    if is_mark(fight, fighter) and any(not is_mark(fight, ally) for ally in allies):
        return len(pack) > 1
    brawlers = [ally for ally in allies if fight.attack_range(ally) <= 1 and fight.move_points(ally) > 0]
    return len(pack) > 1 and len(brawlers) > 0 and not any(_would_meet(fight, it, pack[0]) for it in brawlers)
