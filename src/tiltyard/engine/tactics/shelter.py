"""Where a move ends when no way leads to the target."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.targeting import closest, lead_on
from tiltyard.space.grids import NOWHERE, Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# Cover is sought from the nearest so many.
SHOOTERS_MINDED: Final = 4


def make_for(fight: System[Any], fighter: Fighter, target: Fighter, hexes: int, reach: Reach) -> int:
    """Toward the target. If no way leads within so many hexes of it, toward another enemy, or into cover."""
    end = reach.toward(target.at, hexes, True)
    return _when_held_up(fight, fighter, target, hexes, reach, end) if reach._is_held_up else end


def _when_held_up(
    fight: System[Any], fighter: Fighter, target: Fighter, hexes: int, reach: Reach, end: int
) -> int:
    if _has_a_friend_ahead(fight, fighter, target) and reach._leads_to(target.at, hexes):
        return end
    ways = _once_friends_clear(fight, fighter, reach)
    if ways._has_open_way(target.at, hexes):
        return end
    enemies: list[Fighter] = [it for it in fight.enemies(fighter) if it.at != NOWHERE]
    others = [it for it in enemies if ways._has_open_way(it.at, hexes)]
    if len(others) > 0:
        return reach.toward(closest(fight, fighter, others).at, hexes, True)
    shooters = [it for it in enemies if fight.attack_range(it) > hexes and lead_on(fight, fighter, it) <= 0]
    shooters.sort(key=lambda it: fight.distance(fighter, it))
    return _cover(fight, shooters[:SHOOTERS_MINDED], reach, ways) if len(shooters) > 0 else end


def _has_a_friend_ahead(fight: System[Any], fighter: Fighter, target: Fighter) -> bool:
    apart = fight.distance(fighter, target)
    friends: list[Fighter] = fight.members[fighter.team]
    return any(it.is_fighting() and fight.distance(it, target) < apart for it in friends)


def _once_friends_clear(fight: System[Any], fighter: Fighter, reach: Reach) -> Reach:
    """Its ways at a dash, once its friends have moved on. The enemy and the dying will still be there."""
    ways = reach._unmarked(max(reach.points, 2 * fight.move_points(fighter)))
    fighters: list[Fighter] = fight.fighters
    for other in fighters:
        stays = other.team != fighter.team or not other.is_standing()
        is_there = other.present and other.at != NOWHERE and not other.is_dead()
        if stays and is_there and other is not fighter and reach._is_taken(other.at):
            ways._mark(other.at, other._footprint, False)
    return ways


def _cover(fight: System[Any], shooters: list[Fighter], reach: Reach, ways: Reach) -> int:
    """The nearest cell that they cannot shoot at even after a move; or else without one; or the farthest."""
    posts = [(it.at, fight.attack_range(it)) for it in shooters]
    # They are taken to get about as the mover does.
    later = [
        (cell, fight.attack_range(it))
        for it in shooters
        for cell in Reach(reach.map, reach.gait, it.at, fight.move_points(it)).cells()
    ]
    cells = sorted(reach.cells(), key=lambda cell: reach.map.distance(reach.start, cell))
    for feared in (later, posts):
        for cell in cells:
            # One who comes where the mover can get at it is welcome.
            if not any(
                reach._covers(cell, post, hexes) and not ways._has_open_way(post, 1) for post, hexes in feared
            ):
                return cell
    return reach.away([it.at for it in shooters], NOWHERE, 0, True)
