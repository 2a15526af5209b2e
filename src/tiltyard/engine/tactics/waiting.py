"""Whether to go at the enemy now, or let it come."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.objectives import has_deadline, holds_out, is_mark
from tiltyard.engine.tactics.targeting import closest, lead_on

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3
# One who attacks from farther off than this is a shooter.
LONGEST_REACH: Final = 2


def _would_meet(fight: System[Any], mover: Fighter, enemy: Fighter) -> bool:
    """Whether the enemy could attack the mover once both have moved."""
    return lead_on(fight, mover, enemy) <= fight.move_points(mover)


def _outshoots(fight: System[Any], enemy: Fighter, fighter: Fighter) -> bool:
    """Whether it is free to shoot the fighter in its next turn, and need never come within its range."""
    hexes = fight.attack_range(fighter)
    is_free = fight.attack_range(enemy) > max(LONGEST_REACH, hexes) and not fight.has_target(enemy, 1)
    return is_free and fight.distance(fighter, enemy) > hexes and lead_on(fight, fighter, enemy) <= 0


def _is_a_sitting_duck(fight: System[Any], fighter: Fighter, enemies: list[Fighter]) -> bool:
    return len(enemies) > 0 and all(_outshoots(fight, enemy, fighter) for enemy in enemies)


def met_by_advancing(
    fight: System[Any], fighter: Fighter, enemies: list[Fighter], cells: int
) -> list[Fighter]:
    """The enemies who cannot attack it in their next turn, but could if it came so much nearer."""
    return [it for it in enemies if 0 < lead_on(fight, fighter, it) <= cells]


def _strikes_for_free(fight: System[Any], fighter: Fighter) -> bool:
    """Whether a move gets it to an enemy, and within reach of none who could not get to it anyway.

    To one who holds out no step forward is free while any enemy has yet to get near: it gives away time.
    """
    enemies: list[Fighter] = fight.enemies(fighter)
    if len(enemies) == 0:
        return False
    gap = fight.distance(fighter, closest(fight, fighter, enemies)) - fight.attack_range(fighter)
    if gap > fight.move_points(fighter):
        return False
    if gap > 0 and holds_out(fight, fighter) and any(lead_on(fight, fighter, it) > 0 for it in enemies):
        return False
    return len(met_by_advancing(fight, fighter, enemies, gap)) == 0


def had_better_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether it has cause to hold back, and would spare itself anything by that."""
    if len(fight.goals) == 0 and fight.round > LAST_ROUND_TO_WAIT:
        return False
    return _has_cause_to_wait(fight, fighter) and not _strikes_for_free(fight, fighter)


def _vigor_of_guards(fight: System[Any], mark: Fighter) -> int:
    allies: list[Fighter] = fight.allies(mark)
    return sum([it.vigor() for it in allies if it.is_standing() and not is_mark(fight, it)])


def _would_outlast(fight: System[Any], fighter: Fighter, enemies: list[Fighter]) -> bool:
    """Whether its team would win with its help before it fell, though every enemy turned on it."""
    tactics = fight.tactics
    friends: list[Fighter] = [it for it in fight.members[fighter.team] if it.is_fighting()]
    rounds = peril = 0.0
    for enemy in enemies:
        rounds += max(0, enemy.vigor()) / max(0.1, sum([tactics.danger(it, enemy) for it in friends], 0.0))
        peril += tactics.danger(enemy, fighter)
    return rounds * peril < fighter.vigor()


def _has_cause_to_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether time is on its side, its fall would lose the fight, or it would meet a pack alone."""
    enemies: list[Fighter] = fight.enemies(fighter)
    if holds_out(fight, fighter):
        return not _is_a_sitting_duck(fight, fighter, enemies)
    if is_mark(fight, fighter) and fighter.vigor() < _vigor_of_guards(fight, fighter):
        if fight.round > LAST_ROUND_TO_WAIT and _would_outlast(fight, fighter, enemies):
            return False
        return fighter.vigor() >= fighter.full_vigor() or not _is_a_sitting_duck(fight, fighter, enemies)
    if fight.round > LAST_ROUND_TO_WAIT or has_deadline(fight, fighter):
        return False
    if any(1 < fight.distance(fighter, enemy) <= fight.attack_range(enemy) for enemy in enemies):
        return False
    allies: list[Fighter] = [ally for ally in fight.allies(fighter) if ally.is_standing()]
    pack = [enemy for enemy in enemies if _would_meet(fight, fighter, enemy)]
    if is_mark(fight, fighter) and any(not is_mark(fight, ally) for ally in allies):
        return len(pack) > 1
    if fight.attack_range(fighter) > 1:
        return False
    brawlers = [ally for ally in allies if fight.attack_range(ally) <= 1 and fight.move_points(ally) > 0]
    return len(pack) > 1 and len(brawlers) > 0 and not any(_would_meet(fight, it, pack[0]) for it in brawlers)
