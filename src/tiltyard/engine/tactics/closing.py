"""Where a move at the enemy ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import RANDOM, Fighter
from tiltyard.engine.positions import in_range_from
from tiltyard.engine.tables.table import Table
from tiltyard.engine.tactics.objectives import is_mark
from tiltyard.engine.tactics.shelter import make_for
from tiltyard.engine.tactics.targeting import ground_of
from tiltyard.space.grids import NOWHERE, Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# What it costs to fall a step behind, and to end a cell from the place first meant, where a neighbor costs 1.
A_STEP_BEHIND: Final = 0.4
A_CELL_ASIDE: Final = 0.01


def close_in(tactics: Tactics, table: Table, fighter: Fighter, enemies: list[Fighter], reach: Reach) -> int:
    """In range of its target; failing that, of another; failing that, on its way."""
    fight = tactics.fight
    hexes, wanted = fight.attack_range(fighter), tactics.target(table, fighter, enemies)
    if fighter._focus is not None or fighter.tactics == RANDOM or is_mark(fight, wanted):
        return make_for(fight, fighter, wanted, hexes, reach)
    ground, end = hexes + reach.points, NOWHERE
    # The search is costly, so one that cannot end in range waits until it is needed.
    if fight.distance(fighter, wanted) <= ground:
        end = make_for(fight, fighter, wanted, hexes, reach)
        if in_range_from(fight, fighter, end, wanted, hexes):
            return end
    others = [it for it in enemies if it is not wanted and fight.distance(fighter, it) <= ground]
    if len(others) > 0:
        other = tactics.target(table, fighter, others)
        cell = reach.toward(other.at, hexes, True)
        if in_range_from(fight, fighter, cell, other, hexes):
            return cell
    if end == NOWHERE:
        end = make_for(fight, fighter, wanted, hexes, reach)
    return end if len(others) > 0 else _short_of_harm(tactics, fighter, wanted, enemies, reach, end)


def _short_of_harm(
    tactics: Tactics, fighter: Fighter, goal: Fighter, enemies: list[Fighter], reach: Reach, end: int
) -> int:
    """One who covers more ground stops where its enemies cannot get at it, and so attacks first.

    It loses no time by that, since its next move still takes it into range of the goal.
    """
    fight, grid = tactics.fight, reach.map
    ground = ground_of(fight, fighter)
    placed = [(it, ground_of(fight, it)) for it in enemies if it.at != NOWHERE]
    near = [(it, far) for it, far in placed if far < ground and grid.distance(end, it.at) <= far]
    if len(near) == 0 or goal.at == NOWHERE or not tactics._dangers.moves_freely(fighter):
        return end
    if grid.travel(reach.start, goal.at, reach.gait) <= ground:
        return end  # Something is in the way, and would be again.
    threats = [(it.at, far, tactics.danger(it, fighter)) for it, far in near]
    best, least = end, sum([danger for _at, _far, danger in threats], 0.0)
    for cell in reach.cells():
        way = grid.travel(cell, goal.at, reach.gait)
        if way <= ground:
            peril = sum([danger for at, far, danger in threats if grid.distance(cell, at) <= far], 0.0)
            if peril + A_CELL_ASIDE * way < least:
                best, least = cell, peril + A_CELL_ASIDE * way
    return best


def friends_beside(fight: System[Any], fighter: Fighter) -> int:
    allies: list[Fighter] = fight.allies(fighter)
    return sum(ally.is_standing() and fight.distance(fighter, ally) <= 1 for ally in allies)


def spread_out(
    fight: System[Any], fighter: Fighter, reach: Reach, end: int, goal: Fighter, hexes: int
) -> int:
    """A cell with fewer friends beside it than `end`: still in range of the goal, or else a step behind."""
    grid, enemies = reach.map, fight.enemies(fighter)
    friends = [it.at for it in fight.allies(fighter) if it.is_standing() and it.at != NOWHERE]
    if goal.at == NOWHERE or all(grid.distance(end, it) > 1 for it in friends):
        return end
    arrives = in_range_from(fight, fighter, end, goal, hexes)
    if not arrives and any(in_range_from(fight, fighter, end, it, hexes) for it in enemies):
        return end
    way = grid.travel(end, goal.at, reach.gait)
    costs: dict[int, float] = {}
    for cell in reach.cells():
        behind = 0 if arrives else grid.travel(cell, goal.at, reach.gait) - way
        will_do = in_range_from(fight, fighter, cell, goal, hexes) if arrives else 0 <= behind <= 1
        if will_do and grid.terrain(cell) == grid.terrain(end):
            neighbors = len([it for it in friends if grid.distance(cell, it) <= 1])
            costs[cell] = neighbors + A_STEP_BEHIND * behind + A_CELL_ASIDE * grid.distance(cell, end)
    return min(costs, key=costs.__getitem__, default=end)
