"""Getting over gaps and water, or keeping to the bank."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    CLIFF,
    GAP,
    GROUND,
    ROOF,
    WATER,
    Gait,
    GridMap,
    Reach,
    in_range_from,
    make_for,
)
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.rules.turns import TurnRules
from tiltyard.systems.legends.tactics.caution import Caution

# No real way is this long.
NO_WAY: Final = 1_000_000


def _keeping_its_footing(gait: Gait) -> Gait:
    ground, water, cliff, gap, roof = [int(gait.cost(it) == 1) for it in (GROUND, WATER, CLIFF, GAP, ROOF)]
    return Gait(ground, water, cliff, gap, roof)


def _can_jump_off(hexes: GridMap, gait: Gait, start: int, length: int) -> bool:
    """Whether so long a jump over a gap reaches land to which no walk from the start leads."""
    land = [cell for cell in range(hexes.size) if gait.cost(hexes.terrain(cell)) > 0]
    beyond = {cell for cell in land if hexes.travel(cell, start, gait) >= NO_WAY}
    return any(
        not beyond.isdisjoint(hexes.burst(cell, length))
        for cell in land
        if cell not in beyond and any(hexes.terrain(it) == GAP for it in hexes.neighbors(cell))
    )


@mypyc_attr(allow_interpreted_subclasses=True)
class Crossing(Caution):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        # By map, gait and length of jump: a cell of each stretch of land, and whether a jump leads off it.
        self.islands: dict[tuple[GridMap, Gait, int], dict[int, bool]] = {}

    def approach(self, mover: Creature, quarry: Creature, reach: Reach) -> int:
        if self.may_get_across(mover, quarry, reach):
            end = reach.toward(quarry.at, mover.standoff, True)
            return self.brink(mover, quarry, reach) if end == reach.start else end
        end = make_for(self.rules, mover, quarry, mover.standoff, reach)
        is_in_doubt = self.may_flounder(mover, quarry, reach.map, end)
        if is_in_doubt and self.would_flounder(mover, quarry, reach, end):
            return self.bank(mover, quarry, reach, end)
        return end

    def jump_pays(self, hexes: GridMap, fighter: Creature, quarry: Creature, way: int, points: int) -> bool:
        rules = self.rules
        if way - fighter.standoff <= points or rules.in_range(fighter, quarry, fighter.standoff):
            return False
        landing = rules.leap(fighter, rules.jump_length(fighter)).toward(quarry.at, fighter.standoff)
        if landing == fighter.at or not rules.is_at_home(fighter, hexes.terrain(landing)):
            return False
        left = hexes.travel(landing, quarry.at, rules.paces(fighter)[0].gait)
        return left <= fighter.standoff or way - left > (2 * points if fighter.may_act else points)

    def may_get_across(self, mover: Creature, quarry: Creature, reach: Reach) -> bool:
        """Whether this pace cannot take it to the quarry, but another or a jump over a gap might."""
        hexes, gait = reach.map, reach.gait
        if hexes.travel(reach.start, quarry.at, gait) < NO_WAY:
            return False
        if len(mover.paces) > 1:
            return True
        length = self.rules.jump_length(mover)
        islands = self.islands.setdefault((hexes, gait, length), {})
        for cell, has_a_way_off in islands.items():
            if hexes.travel(reach.start, cell, gait) < NO_WAY:
                return has_a_way_off
        return islands.setdefault(reach.start, _can_jump_off(hexes, gait, reach.start, length))

    def brink(self, mover: Creature, quarry: Creature, reach: Reach) -> int:
        hexes, end = reach.map, reach.start
        least = hexes.distance(end, quarry.at)
        for cell in reach.cells():
            apart = hexes.distance(cell, quarry.at)
            if apart < least and self.rules.is_at_home(mover, hexes.terrain(cell)):
                end, least = cell, apart
        return end

    def may_flounder(self, mover: Creature, quarry: Creature, hexes: GridMap, end: int) -> bool:
        """A quick look. One who is large may find no footing beside an enemy who has plenty round it."""
        if hexes.is_open:
            return False
        if mover.sheet.footprint > 1 or not self.rules.is_at_home(mover, hexes.terrain(end)):
            return True
        return mover.standoff == 1 and not any(
            hexes.terrain(it) == GROUND for it in hexes.neighbors(quarry.at)
        )

    def would_flounder(self, mover: Creature, quarry: Creature, reach: Reach, end: int) -> bool:
        """Whether its way to the quarry ends without footing, however many turns it takes."""
        rules, hexes = self.rules, mover.standoff
        journey = rules.reach(mover, reach.gait, NO_WAY)
        goal = journey.toward(quarry.at, hexes, True)
        if not in_range_from(rules, mover, goal, quarry, hexes):
            goal = journey.toward(quarry.at, hexes, False)
        return not rules.is_at_home(mover, reach.map.terrain(end if goal == reach.start else goal))

    def bank(self, mover: Creature, quarry: Creature, reach: Reach, end: int) -> int:
        """It keeps to its footing: as near as it can to one who swims, and else out of harm's way."""
        rules, hexes = self.rules, reach.map
        if rules.is_at_home(mover, hexes.terrain(quarry.at)):
            dry = rules.reach(mover, _keeping_its_footing(reach.gait), reach.points)
            bank = make_for(rules, mover, quarry, mover.standoff, dry)
            if rules.is_at_home(mover, hexes.terrain(bank)):
                return bank
        for within in range(2, 2 + 2 * mover.speed):
            bank = reach.toward(quarry.at, within, True)
            if rules.is_at_home(mover, hexes.terrain(bank)):
                return bank
        return end
