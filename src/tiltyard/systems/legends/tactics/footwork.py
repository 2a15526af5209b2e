"""How a fighter moves on a map: by a walk, a Rush or a jump, and to which hex."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ATTACK, END, MOVE, NOWHERE, Ask, GridMap, Option, Reach, has_deadline, in_range_from
from tiltyard.systems.legends.rules.creature import Creature, Pace
from tiltyard.systems.legends.rules.questions import JUMP, RUSH
from tiltyard.systems.legends.tactics.crossing import NO_WAY, Crossing
from tiltyard.systems.legends.tactics.targets import MELEE


@mypyc_attr(allow_interpreted_subclasses=True)
class Footwork(Crossing):
    def advance(self, ask: Ask, fighter: Creature, options: list[Option]) -> Option:
        """With nothing to strike at: walk if that will do, else jump or Rush."""
        rules = self.rules
        hexes = rules.map
        if hexes is None:
            return RUSH if RUSH in options and fighter.melee_range > 0 else END
        if fighter.just_moved and RUSH not in options and (hexes.is_open or JUMP not in options):
            return END
        quarry = self.quarry(ask.table, fighter)
        if quarry is None or len(rules.paces(fighter)) == 0 or fighter.at == NOWHERE or quarry.at == NOWHERE:
            return END
        if self.had_better_wait(fighter, quarry):
            return END
        ask.mean_for(fighter, quarry)
        return self.way_to_close(hexes, fighter, quarry, options)

    def way_to_close(
        self, hexes: GridMap, fighter: Creature, quarry: Creature, options: list[Option]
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
            # The Rush is tried out only if its walk stopped short, no way leads there, or it may not fit.
            is_in_doubt = fighter.just_moved or way >= NO_WAY or fighter.sheet.footprint > 1
            return END if is_in_doubt and not self.rush_gains(hexes, fighter, quarry, way) else RUSH
        return MOVE if MOVE in options and not fighter.just_moved else END

    def rush_gains(self, hexes: GridMap, fighter: Creature, quarry: Creature, way: int) -> bool:
        """Whether a Rush would take it anywhere, by its points or by the jump that it allows."""
        rules = self.rules
        # One who is large has often walked into cover, and should not Rush out of it for nothing.
        may_be_in_cover = fighter.sheet.footprint > 1 and fighter.just_moved
        must_arrive = may_be_in_cover and self.steps_left(fighter) < rules.move_points(fighter)
        gains = False
        rushing, may_act = fighter.rushing, fighter.may_act
        fighter.rushing, fighter.may_act = True, False
        for pace in rules.paces(fighter):
            if not gains:
                reach = rules.reach(fighter, pace.gait, rules.points(fighter, pace))
                end = self.approach(fighter, quarry, reach)
                gains = (
                    in_range_from(rules, fighter, end, quarry, fighter.standoff)
                    if must_arrive
                    else end != fighter.at
                )
        if not gains and way > hexes.distance(fighter.at, quarry.at) and len(rules.why_no_jump(fighter)) == 0:
            gains = self.jump_pays(hexes, fighter, quarry, way, rules.most_points(fighter))
        fighter.rushing, fighter.may_act = rushing, may_act
        return gains

    def ends_with_a_jump(self, ask: Ask, rusher: Creature, options: list[Option]) -> bool:
        """L15: a jump adds to a Rush. It is taken to land a blow, to get away, or after one who gets away."""
        rules = self.rules
        quarry = self.quarry(ask.table, rusher) if rusher.just_moved or MOVE not in options else None
        if quarry is None or quarry.at == NOWHERE or rusher.at == NOWHERE:
            return False
        is_shy = self.is_shy(rusher)
        if not is_shy and rules.in_range(rusher, quarry, rusher.standoff):
            return False
        leap = rules.leap(rusher, rules.jump_length(rusher))
        landing = self.station(rusher, quarry, leap)
        if landing == rusher.at or not rules.is_at_home(rusher, leap.map.terrain(landing)):
            return False
        ask.mean_for(rusher, quarry)
        is_spent = options[0] is not ATTACK and self.steps_left(rusher) == 0
        if is_shy:
            return is_spent and self.is_threatened(rusher)
        strikes = rusher.standoff <= MELEE and in_range_from(rules, rusher, landing, quarry, rusher.standoff)
        return strikes or (is_spent and self.is_shy(quarry))

    def withdraw(self, fighter: Creature, options: list[Option]) -> Option:
        """After the action: an archer and the shy back off, and a brawler makes room or closes."""
        if fighter.just_moved or MOVE not in options or fighter.must_stand_still():
            return END
        if self.is_shy(fighter):
            return MOVE if self.is_threatened(fighter) else END
        may_stay = fighter.standoff > MELEE and self.may_wait(fighter)
        if may_stay and not self.rules.any_in_reach(fighter, fighter.standoff):
            return END if self.are_brawlers_coming(fighter) else MOVE
        is_engaged = fighter.standoff == 1 and self.rules.any_in_reach(fighter, 1)
        return END if is_engaged and self.makes_room_at(fighter) is None else MOVE

    def makes_room_at(self, brawler: Creature) -> Creature | None:
        """The enemy from whom it steps back after its blow, so that a friend with no room gets one in too.
        That could let other enemies through, so it is done only to the last, or against the clock."""
        rules = self.rules
        if rules.map is None or brawler.standoff > 1 or brawler.may_act or brawler.rushing:
            return None
        if len(rules.enemies(brawler)) > 1 and not has_deadline(rules, brawler):
            return None
        for enemy in rules.in_reach(brawler, 1):
            if any(self.is_crowded_out(it, enemy) for it in rules.members[brawler.team]):
                return enemy
        return None

    def is_crowded_out(self, fighter: Creature, enemy: Creature) -> bool:
        """Whether it is a brawler who is a walk from the enemy, and yet can get at nobody. One who is large
        would not fit into the room that is made."""
        rules = self.rules
        if not fighter.is_fighting() or fighter.standoff > 1 or rules.any_in_reach(fighter, 1):
            return False
        steps = rules.move_points(fighter)
        if rules.distance(fighter, enemy) > steps + 1 or fighter.sheet.footprint > 1 or self.is_shy(fighter):
            return False
        is_stuck = not any(self.can_walk_to(fighter, it, 1, steps) for it in rules.enemies(fighter))
        return is_stuck and self.can_walk_to(fighter, enemy, 2, steps)

    def step_aside(self, mover: Creature, enemy: Creature, reach: Reach) -> int:
        """One hex back, or behind the friend who stands there."""
        threats = self.threats(mover)
        aside = reach.away(threats, enemy.at, 2, True)
        return reach.away(threats, enemy.at, 3, True) if aside == reach.start else aside

    def best_pace(self, fighter: Creature, goal: Creature | None, paces: list[Pace]) -> Pace:
        """The fastest, unless another gets nearer."""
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

    def station(self, mover: Creature, quarry: Creature | None, reach: Reach) -> int:
        """Where to end a move that is for no errand."""
        if quarry is None or quarry.at == NOWHERE:
            return reach.start
        cornered = self.makes_room_at(mover)
        if cornered is not None:
            return self.step_aside(mover, cornered, reach)
        if mover.standoff > 1 and not mover.rushing:
            if self.rules.in_range(mover, quarry, mover.standoff):
                return reach.away(self.threats(mover), quarry.at, mover.standoff, True)
            # One who has shot does not walk past a nearer enemy for the sake of its next shot.
            near = (
                [] if mover.may_act or mover.standoff <= MELEE else self.rules.in_reach(mover, mover.standoff)
            )
            if len(near) > 0:
                return reach.away(self.threats(mover), near[0].at, mover.standoff, True)
        if self.is_shy(mover) and not (mover.may_act and self.can_close(mover, quarry)):
            return reach.away(self.threats(mover), NOWHERE, 0, True)
        return self.approach(mover, quarry, reach)
