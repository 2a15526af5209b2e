"""Whom a fighter can get at on a map."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    NOWHERE,
    WALL,
    GridMap,
    Table,
    in_range_from,
)
from tiltyard.systems.legends.rules.creature import DEAD, Creature, Pace
from tiltyard.systems.legends.rules.turns import TurnRules
from tiltyard.systems.legends.tactics.appraisal import Appraisal
from tiltyard.systems.legends.tactics.targets import CROWD


@mypyc_attr(allow_interpreted_subclasses=True)
class Reaching(Appraisal):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        # Scratch space: who was last seen on each hex, and may have left it since.
        self.holders: list[Creature | None] = []

    def quarry(self, table: Table, fighter: Creature) -> Creature | None:
        """The enemy to close on. A brawler passes over those who are hemmed in already."""
        quarry = self.preferred(table, fighter, self.rules.enemies(fighter))
        hexes = self.rules.map
        if hexes is None or quarry is None or len(self.rules.members[fighter.team]) < CROWD:
            return quarry
        if fighter.standoff > 1 or not 1 < self.rules.distance(fighter, quarry) <= 2 * fighter.speed + 1:
            return quarry
        self.note_holders(hexes)
        if self.has_room(hexes, quarry):
            return quarry
        near = self.rules.in_reach(fighter, fighter.speed + 1)
        exposed = [each for each in near if self.has_room(hexes, each)]
        if len(exposed) == 0:
            exposed = [each for each in self.rules.enemies(fighter) if self.has_room(hexes, each)]
        return self.preferred(table, fighter, exposed) or quarry

    def note_holders(self, hexes: GridMap) -> None:
        if len(self.holders) != hexes.size:
            self.holders = [None] * hexes.size
        for other in self.rules.fighters:
            if other.stage != DEAD and other.at != NOWHERE and other.present:
                self.holders[other.at] = other

    def has_room(self, hexes: GridMap, enemy: Creature) -> bool:
        if enemy.at == NOWHERE:
            return False
        for cell in hexes.neighbors(enemy.at):
            holder = self.holders[cell]
            is_held = holder is not None and holder.at == cell and holder.stage != DEAD and holder.present
            if not is_held and hexes.terrain(cell) != WALL:
                return True
        return False

    def can_walk_to(self, fighter: Creature, enemy: Creature, hexes: int, points: int) -> bool:
        """Whether so many points take it to firm footing with the enemy within so many hexes."""
        if points == 0 or enemy.at == NOWHERE or self.rules.distance(fighter, enemy) > hexes + points:
            return False
        paces = self.rules.paces(fighter)
        if self.gets_to(fighter, enemy, hexes, paces[0], points):
            return True
        # A flyer may have to crawl under a roof.
        return len(paces) > 1 and any(
            self.gets_to(fighter, enemy, hexes, pace, min(points, self.rules.points(fighter, pace)))
            for pace in paces[1:]
        )

    def gets_to(self, fighter: Creature, enemy: Creature, hexes: int, pace: Pace, points: int) -> bool:
        reach = self.rules.reach(fighter, pace.gait, points)
        end = reach.toward(enemy.at, hexes, True)
        is_in_range = in_range_from(self.rules, fighter, end, enemy, hexes)
        return is_in_range and self.rules.is_at_home(fighter, reach.map.terrain(end))

    def can_close(self, fighter: Creature, enemy: Creature) -> bool:
        return self.can_walk_to(fighter, enemy, fighter.standoff, self.steps_left(fighter))
