"""Whether to go at the enemy now, or let it come."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.objectives import has_deadline, holds_out, is_mark, rounds_left
from tiltyard.engine.tactics.targeting import closest, lead_on, would_last

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3
# One who attacks from farther off than this is a shooter.
LONGEST_REACH: Final = 2
# A mark keeps back if its guards would last so many times as long as it would: in the first round, and after.
GUARD_AT_FIRST: Final = 0.7
GUARD_LATER: Final = 1.2
# Those who hold out go to a fight if they could win it in so many times the rounds that are left.
WORTH_A_FIGHT: Final = 1.6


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


def _brings_on(fight: System[Any], fighter: Fighter, enemy: Fighter, cells: int) -> bool:
    """Whether the enemy could attack it a turn sooner, if it came so much nearer."""
    lead, speed = lead_on(fight, fighter, enemy), max(1, fight.move_points(enemy))
    return lead > 0 and ceil((lead - cells) / speed) < ceil(lead / speed)


def _strikes_for_free(fight: System[Any], fighter: Fighter) -> bool:
    """Whether a move gets it to an enemy, and within reach of none who could not get to it anyway.

    To one who holds out no step forward is free that brings an enemy's attack on: it gives away time.
    """
    enemies: list[Fighter] = fight.enemies(fighter)
    if len(enemies) == 0:
        return False
    gap = fight.distance(fighter, closest(fight, fighter, enemies)) - fight.attack_range(fighter)
    if gap > fight.move_points(fighter):
        return False
    if gap > 0 and holds_out(fight, fighter) and any(_brings_on(fight, fighter, it, gap) for it in enemies):
        return False
    return len(met_by_advancing(fight, fighter, enemies, gap)) == 0


def had_better_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether it has cause to hold back, and would spare itself anything by that."""
    if len(fight.goals) == 0 and fight.round > LAST_ROUND_TO_WAIT:
        return False
    return _has_cause_to_wait(fight, fighter) and not _strikes_for_free(fight, fighter)


def _time_to_win(fight: System[Any], team: list[Fighter], enemies: list[Fighter]) -> float:
    return sum([would_last(fight, it, team) for it in enemies], 0.0)


def _joins_in(fight: System[Any], holder: Fighter, enemies: list[Fighter]) -> bool:
    """Whether the enemy has come to blows, and would fall soon enough for that to spare its team much."""
    if not any(fight.has_target(it, fight.attack_range(it)) for it in enemies):
        return False
    team: list[Fighter] = [it for it in fight.members[holder.team] if it.is_fighting()]
    return _time_to_win(fight, team, enemies) < WORTH_A_FIGHT * rounds_left(fight)


def _sends_ahead(fight: System[Any], mark: Fighter, guards: list[Fighter], enemies: list[Fighter]) -> bool:
    """Whether its guards would outlast it. It does not stand to be shot, or watch with nothing to fear."""
    lasts = would_last(fight, mark, enemies)
    enough = lasts * (GUARD_AT_FIRST if fight.round <= 1 else GUARD_LATER)
    if sum([would_last(fight, it, enemies) for it in guards], 0.0) <= enough:
        return False
    if fight.round > LAST_ROUND_TO_WAIT and _time_to_win(fight, [mark, *guards], enemies) < lasts:
        return False
    return mark.vigor() >= mark.full_vigor() or not _is_a_sitting_duck(fight, mark, enemies)


def _has_cause_to_wait(fight: System[Any], fighter: Fighter) -> bool:
    """Whether time is on its side, its fall would lose the fight, or it would meet a pack alone."""
    enemies: list[Fighter] = fight.enemies(fighter)
    if holds_out(fight, fighter):
        return not (_is_a_sitting_duck(fight, fighter, enemies) or _joins_in(fight, fighter, enemies))
    present: list[Fighter] = fight.allies(fighter)
    allies = [ally for ally in present if ally.is_standing()]
    guards = [it for it in allies if not is_mark(fight, it)] if is_mark(fight, fighter) else []
    if len(guards) > 0:
        return _sends_ahead(fight, fighter, guards, enemies)
    if fight.round > LAST_ROUND_TO_WAIT or has_deadline(fight, fighter):
        return False
    if any(1 < fight.distance(fighter, enemy) <= fight.attack_range(enemy) for enemy in enemies):
        return False
    if fight.attack_range(fighter) > 1:
        return False
    pack = [enemy for enemy in enemies if _would_meet(fight, fighter, enemy)]
    brawlers = [ally for ally in allies if fight.attack_range(ally) <= 1 and fight.move_points(ally) > 0]
    return len(pack) > 1 and len(brawlers) > 0 and not any(_would_meet(fight, it, pack[0]) for it in brawlers)
