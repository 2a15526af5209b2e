"""Where the tactics go on a map: round walls, over gaps, to the dying, and away from brawlers."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import END, MOVE, NOWHERE, RANDOM, WALL, Ask, Fighter, HexMap, Option, Reach, Table
from tiltyard.systems.legends.rules.content import ExtraAction
from tiltyard.systems.legends.rules.creature import DEAD, Creature, Pace
from tiltyard.systems.legends.rules.questions import JUMP, RUSH
from tiltyard.systems.legends.rules.turns import TurnRules
from tiltyard.systems.legends.tactics.appraisal import Appraisal

# No real way is this long.
NO_WAY: Final = 1_000_000
# With fewer allies than this, nobody is kept from a target by the crowd.
CROWD: Final = 6


@mypyc_attr(allow_interpreted_subclasses=True)
class Footwork(Appraisal):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        # Scratch space: who was last seen on each hex, and may have left it since.
        self.holders: list[Creature | None] = []
        # The quarry that a move was just decided on for, which `place` would only find again.
        self.heading_for: Creature | None = None

    # Whom to go to

    def healing_range(self, fighter: Creature) -> int:
        """How far it can still heal an ally this turn, or 0."""
        hexes = 0
        for power in fighter.powers:
            if power.outcome.heal is not None and not power.on_enemy and not power.on_self:
                if isinstance(power, ExtraAction):
                    is_ready = fighter.may_extra and fighter.uses_left(power) != 0
                else:
                    is_ready = fighter.may_act
                if is_ready and power.range > hexes:
                    hexes = power.range
        return hexes

    def patient(self, fighter: Creature) -> Creature | None:
        """The nearest dying ally that it could heal after a move, and not before."""
        hexes = self.healing_range(fighter) if len(fighter.powers) > 0 and fighter.fed == 0 else 0
        if hexes == 0:
            return None
        patient: Creature | None = None
        nearest = hexes + self.rules.most_points(fighter) + 1
        for ally in self.rules.members[fighter.team]:
            if ally.present and ally.is_slipping():
                if self.rules.in_range(fighter, ally, hexes):
                    return None
                if self.rules.distance(fighter, ally) < nearest:
                    patient, nearest = ally, self.rules.distance(fighter, ally)
        return patient

    def preferred(self, table: Table, fighter: Creature, enemies: list[Creature]) -> Creature | None:
        return cast(Creature, self.target(table, fighter, cast(list[Fighter], enemies))) if enemies else None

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

    def note_holders(self, hexes: HexMap) -> None:
        if len(self.holders) != hexes.size:
            self.holders = [None] * hexes.size
        for other in self.rules.fighters:
            if other.stage != DEAD and other.at != NOWHERE and other.present:
                self.holders[other.at] = other

    def has_room(self, hexes: HexMap, enemy: Creature) -> bool:
        if enemy.at == NOWHERE:
            return False
        for cell in hexes.neighbors(enemy.at):
            holder = self.holders[cell]
            is_held = holder is not None and holder.at == cell and holder.stage != DEAD and holder.present
            if not is_held and hexes.terrain(cell) != WALL:
                return True
        return False

    # How to get there

    def advance(self, table: Table, fighter: Creature, options: list[Option]) -> Option:
        """With nothing to strike at: walk if that will do, else jump or Rush."""
        rules = self.rules
        hexes = rules.map
        if hexes is None:
            return RUSH if RUSH in options and fighter.melee_range > 0 else END
        if fighter.just_moved and RUSH not in options and (hexes.is_open or JUMP not in options):
            return END
        quarry = self.quarry(table, fighter)
        if quarry is None or len(rules.paces(fighter)) == 0 or fighter.at == NOWHERE or quarry.at == NOWHERE:
            return END
        action = self.way_to_close(hexes, fighter, quarry, options)
        # At a live table the GM may step in before the move, and a random quarry is drawn each time.
        if action is not END and not table.live and fighter.tactics != RANDOM:
            self.heading_for = quarry
        return action

    def way_to_close(
        self, hexes: HexMap, fighter: Creature, quarry: Creature, options: list[Option]
    ) -> Option:
        rules = self.rules
        points = rules.most_points(fighter)
        way = hexes.travel(fighter.at, quarry.at, rules.paces(fighter)[0].gait)
        apart = hexes.distance(fighter.at, quarry.at)
        if way > apart and JUMP in options and self.jump_pays(hexes, fighter, quarry, way, points):
            return JUMP
        is_far = (way if fighter.standoff == 1 else apart) - fighter.standoff > points
        if RUSH in options and (is_far or fighter.just_moved) and fighter.fed == 0:
            if rules.in_range(fighter, quarry, fighter.standoff):
                return END
            # Only a walk that stopped short of its points gives cause to try the Rush out first.
            was_held_up = fighter.just_moved and points > 0
            return END if was_held_up and not self.rush_gains(hexes, fighter, quarry, way) else RUSH
        return MOVE if MOVE in options and not fighter.just_moved else END

    def rush_gains(self, hexes: HexMap, fighter: Creature, quarry: Creature, way: int) -> bool:
        """Whether a Rush would take it anywhere, by its points or by the jump that it allows."""
        rules = self.rules
        rushing, may_act = fighter.rushing, fighter.may_act
        fighter.rushing, fighter.may_act = True, False
        gains = False
        for pace in rules.paces(fighter):
            if not gains:
                reach = rules.reach(fighter, pace.gait, rules.points(fighter, pace))
                gains = self.approach(fighter, quarry, reach) != fighter.at
        if not gains and way > hexes.distance(fighter.at, quarry.at) and len(rules.why_no_jump(fighter)) == 0:
            gains = self.jump_pays(hexes, fighter, quarry, way, rules.most_points(fighter))
        fighter.rushing, fighter.may_act = rushing, may_act
        return gains

    def jump_pays(self, hexes: HexMap, fighter: Creature, quarry: Creature, way: int, points: int) -> bool:
        rules = self.rules
        if way - fighter.standoff <= points or rules.in_range(fighter, quarry, fighter.standoff):
            return False
        landing = rules.leap(fighter, rules.jump_length(fighter)).toward(quarry.at, fighter.standoff)
        if landing == fighter.at or not rules.is_at_home(fighter, hexes.terrain(landing)):
            return False
        left = hexes.travel(landing, quarry.at, rules.paces(fighter)[0].gait)
        return left <= fighter.standoff or way - left > (2 * points if fighter.may_act else points)

    def withdraw(self, fighter: Creature, options: list[Option]) -> Option:
        """After the action: an archer backs off, and a brawler closes on whoever is left."""
        if fighter.just_moved or MOVE not in options or fighter.must_stand_still():
            return END
        return END if fighter.standoff == 1 and self.rules.any_in_reach(fighter, 1) else MOVE

    def best_pace(self, table: Table, fighter: Creature, paces: list[Pace]) -> Pace:
        """The fastest, unless another gets nearer."""
        goal = self.patient(fighter) or self.quarry(table, fighter)
        best = paces[0]
        if goal is None or goal.at == NOWHERE:
            return best
        least = NO_WAY
        for pace in paces:
            reach = self.rules.reach(fighter, pace.gait, self.rules.points(fighter, pace))
            end = reach.toward(goal.at, fighter.standoff, True)
            left = min([reach.map.travel(end, goal.at, each.gait) for each in fighter.paces])
            left = max(fighter.standoff, min(left, NO_WAY // 2 + reach.map.distance(end, goal.at)))
            if left < least:
                best, least = pace, left
            if left == fighter.standoff:
                break
        return best

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        mover: Creature = fighter
        quarry, self.heading_for = self.heading_for, None
        patient = self.patient(mover)
        if patient is not None and patient.at != NOWHERE and ask.about is not JUMP:
            return reach.toward(patient.at, self.healing_range(mover), True)
        if quarry is None:
            quarry = self.quarry(ask.table, mover)
        if quarry is None or quarry.at == NOWHERE:
            return reach.start
        if mover.standoff > 1 and self.rules.in_range(mover, quarry, mover.standoff):
            threats = [enemy.at for enemy in self.rules.enemies(mover) if enemy.at != NOWHERE]
            return reach.away(threats, quarry.at, mover.standoff, True)
        return self.approach(mover, quarry, reach)

    def approach(self, mover: Creature, quarry: Creature, reach: Reach) -> int:
        end = reach.toward(quarry.at, mover.standoff, True)
        if end == reach.start or not self.rules.is_at_home(mover, reach.map.terrain(end)):
            return self.second_best(mover, quarry, reach, end)
        return end

    def second_best(self, mover: Creature, quarry: Creature, reach: Reach, end: int) -> int:
        """For a move that would go nowhere, or end without footing."""
        hexes = reach.map
        if hexes.distance(end, quarry.at) <= 1 and not self.rules.is_at_home(mover, hexes.terrain(end)):
            if end == reach.start or not self.rules.is_at_home(mover, hexes.terrain(quarry.at)):
                # Floundering beside the enemy wins nothing, so wait on the nearest bank.
                for within in range(2, 2 + 2 * mover.speed):
                    bank = reach.toward(quarry.at, within, True)
                    if self.rules.is_at_home(mover, hexes.terrain(bank)):
                        return bank
        elif end == reach.start and hexes.travel(end, quarry.at, reach.gait) >= NO_WAY:
            # Go to the brink: a jump may do the rest.
            for cell in reach.cells():
                is_nearer = hexes.distance(cell, quarry.at) < hexes.distance(end, quarry.at)
                if is_nearer and self.rules.is_at_home(mover, hexes.terrain(cell)):
                    end = cell
        return end
