"""Where the tactics go on a map: round walls, over gaps, to a patient, and out of harm's way."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    END,
    GAP,
    MOVE,
    NOWHERE,
    WALL,
    Ask,
    Gait,
    GridMap,
    Intent,
    Option,
    Reach,
    Table,
    goals_of,
    has_deadline,
    holds_out,
    in_range_from,
    is_mark,
    make_for,
    rounds_left,
)
from tiltyard.systems.legends.rules.creature import DEAD, Creature, Pace
from tiltyard.systems.legends.rules.questions import JUMP, RUSH
from tiltyard.systems.legends.rules.turns import TurnRules
from tiltyard.systems.legends.tactics.appraisal import Appraisal
from tiltyard.systems.legends.tactics.targets import CROWD, MELEE, strength

# No real way is this long.
NO_WAY: Final = 1_000_000
# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3
# Brawlers keep out of a pack of so many for each of them, unless they have so many friends abreast.
PACK: Final = 2.5
ENOUGH_COMPANY: Final = 3
# The share of its hit points that a mark spares by running counts for this much of a share of the enemy's.
A_MARKS_SKIN: Final = 0.3
# Harm that is spared now counts so many times that which an attack might spare later.
A_BIRD_IN_HAND: Final = 2
NO_ANSWERS: Final[dict[str, str]] = {}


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
class Footwork(Appraisal):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        # Scratch space: who was last seen on each hex, and may have left it since.
        self.holders: list[Creature | None] = []
        # By map, gait and length of jump: a cell of each stretch of land, and whether a jump leads off it.
        self.islands: dict[tuple[GridMap, Gait, int], dict[int, bool]] = {}

    # Whom to go to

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

    # Whether to go at all

    def is_shy(self, fighter: Creature) -> bool:
        """Whether it keeps out of harm's way: time is on its side, or it is a mark with a strong guard."""
        if len(goals_of(self.rules)) == 0:
            return False
        return holds_out(self.rules, fighter) or (is_mark(self.rules, fighter) and self.is_guarded(fighter))

    def strike_range(self, fighter: Creature) -> int:
        """How far off it can attack in one turn. Only a brawler gains by a Rush."""
        return fighter.standoff + self.rules.move_points(fighter) * (2 if fighter.standoff <= MELEE else 1)

    def had_better_flee(self, table: Table, fighter: Creature, options: list[Option]) -> bool:
        """Whether one who is shy spares more harm by a Rush than by attacking and walking off."""
        rules = self.rules
        if not self.is_shy(fighter) or RUSH not in options or fighter.at == NOWHERE or fighter.fed > 0:
            return False
        quarry = self.quarry(table, fighter) if self.is_threatened(fighter) else None
        if quarry is None:
            return False
        steps, gait = self.steps_left(fighter), rules.paces(fighter)[0].gait
        walk, rush = [
            rules.reach(fighter, gait, points).away(self.threats(fighter), NOWHERE, 0, True)
            for points in (max(0, steps - self.gap(fighter, quarry)), steps + rules.move_points(fighter))
        ]
        spared = self.peril_at(fighter, walk) - self.peril_at(fighter, rush)
        if holds_out(rules, fighter):
            friends = sum(each.is_fighting() for each in rules.members[fighter.team])
            return A_BIRD_IN_HAND * spared / friends > self.spared_by_attacking(fighter, quarry)
        dealt = self.threat.expect(fighter, quarry) / strength(rules.enemies(fighter))
        return A_MARKS_SKIN * spared / max(1, fighter.hp) > dealt

    def peril_at(self, fighter: Creature, cell: int) -> float:
        """The harm that the enemy can do to it there in the next round."""
        rules, hexes = self.rules, self.rules.map
        assert hexes is not None
        peril = 0.0
        for enemy in rules.enemies(fighter):
            apart = 0 if enemy.at == NOWHERE else hexes.distance(enemy.at, cell)
            if apart <= enemy.standoff + rules.move_points(enemy):
                peril += self.threat.expect(enemy, fighter)
            elif apart <= enemy.melee_range + 2 * rules.move_points(enemy):
                peril += max([self.weapon_worth(enemy, fighter, it) for it in enemy.melee_weapons] or [0.0])
        return peril

    def spared_by_attacking(self, fighter: Creature, quarry: Creature) -> float:
        """Its part in felling the quarry, of the harm that the quarry would do from then until the end."""
        friends = [each for each in self.rules.members[fighter.team] if each.is_fighting()]
        pace = 0.01 + sum(self.threat.expect(each, quarry) for each in friends)
        rounds = max(0.0, rounds_left(self.rules) - quarry.hp / pace / 2)
        part = min(1.0, self.threat.expect(fighter, quarry) / max(1, quarry.hp))
        return part * rounds * self.threat.expect(quarry, fighter)

    def is_rash(self, fighter: Creature, target: Creature, hexes: int) -> bool:
        """Whether a shy shooter's walk into range lets brawlers do it more harm than its shot does."""
        rules = self.rules
        if fighter.standoff <= MELEE or not self.is_shy(fighter) or has_deadline(self.rules, fighter):
            return False
        steps, gap = self.steps_left(fighter), rules.distance(fighter, target) - hexes
        risk = 0.0
        for enemy in rules.enemies(fighter):
            lead = rules.distance(fighter, enemy) + steps - self.strike_range(enemy)
            if enemy.standoff <= MELEE and 0 < lead <= 2 * gap:
                risk += self.threat.expect(enemy, fighter)
        return risk > self.threat.expect(fighter, target)

    def may_wait(self, fighter: Creature) -> bool:
        return self.rules.round <= LAST_ROUND_TO_WAIT and not has_deadline(self.rules, fighter)

    def are_brawlers_coming(self, shooter: Creature) -> bool:
        """Whether a Rush could take it within their reach. It gets its shot sooner by standing still."""
        rules = self.rules
        ground = 2 * rules.move_points(shooter)
        for each in rules.enemies(shooter):
            is_coming = each.standoff <= MELEE and rules.move_points(each) > 0 and not self.is_shy(each)
            apart = rules.distance(each, shooter)
            is_near = is_coming and apart <= self.strike_range(each) + ground
            # One who is locked in a fight elsewhere will not come.
            if is_near and (apart <= each.speed or not rules.any_in_reach(each, each.standoff)):
                return True
        return False

    def had_better_wait(self, fighter: Creature, quarry: Creature) -> bool:
        """Whether to let them come: it or its friends shoot, or it would meet a pack alone."""
        rules = self.rules
        if not self.may_wait(fighter):
            return False
        if fighter.standoff > MELEE:
            return not self.can_close(fighter, quarry) and self.are_brawlers_coming(fighter)
        apart = rules.distance(fighter, quarry)
        # If it can get there now, a slower friend who cannot is left behind, however near.
        lead = 0 if apart <= fighter.standoff + 2 * fighter.speed else apart
        abreast = behind = archers = 0
        for each in rules.members[fighter.team]:
            if each is fighter or not each.is_fighting():
                continue
            if each.standoff > MELEE:
                archers += 1
            elif rules.any_in_reach(each, each.standoff):
                return False  # Nobody stands by while a friend fights.
            elif rules.distance(each, quarry) > max(lead, each.standoff + 2 * each.speed):
                behind += 1
            else:
                abreast += 1
                if abreast == ENOUGH_COMPANY:
                    return False
        if archers + behind == 0:
            return False
        enemies = rules.enemies(fighter)
        shooters = sum(each.standoff > MELEE for each in enemies)
        # Under no worse fire than its own it waits a round, for brawlers who may run ahead of their shooters.
        if shooters > 0 and (rules.round > 1 or shooters == len(enemies) or shooters > archers):
            return False
        if self.gap(fighter, quarry) > 2 * rules.move_points(fighter):
            return archers > 0
        pack = sum(rules.distance(each, quarry) <= each.standoff + each.speed for each in enemies)
        return behind > 0 and pack >= PACK * (1 + abreast)

    def threats(self, fighter: Creature) -> list[int]:
        return [enemy.at for enemy in self.rules.enemies(fighter) if enemy.at != NOWHERE]

    def is_threatened(self, fighter: Creature) -> bool:
        rules = self.rules
        return any(
            rules.distance(each, fighter) <= self.strike_range(each) for each in rules.enemies(fighter)
        )

    # How to get there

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
        ask.intent = Intent(fighter, NO_ANSWERS, quarry)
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
            is_in_doubt = (fighter.just_moved and points > 0) or way >= NO_WAY or fighter.sheet.footprint > 1
            return END if is_in_doubt and not self.rush_gains(hexes, fighter, quarry, way) else RUSH
        return MOVE if MOVE in options and not fighter.just_moved else END

    def rush_gains(self, hexes: GridMap, fighter: Creature, quarry: Creature, way: int) -> bool:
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

    def jump_pays(self, hexes: GridMap, fighter: Creature, quarry: Creature, way: int, points: int) -> bool:
        rules = self.rules
        if way - fighter.standoff <= points or rules.in_range(fighter, quarry, fighter.standoff):
            return False
        landing = rules.leap(fighter, rules.jump_length(fighter)).toward(quarry.at, fighter.standoff)
        if landing == fighter.at or not rules.is_at_home(fighter, hexes.terrain(landing)):
            return False
        left = hexes.travel(landing, quarry.at, rules.paces(fighter)[0].gait)
        return left <= fighter.standoff or way - left > (2 * points if fighter.may_act else points)

    def withdraw(self, fighter: Creature, options: list[Option]) -> Option:
        """After the action: an archer and the shy back off, and a brawler closes on whoever is left."""
        if fighter.just_moved or MOVE not in options or fighter.must_stand_still():
            return END
        if self.is_shy(fighter):
            return MOVE if self.is_threatened(fighter) else END
        may_stay = fighter.standoff > MELEE and self.may_wait(fighter)
        if may_stay and not self.rules.any_in_reach(fighter, fighter.standoff):
            return END if self.are_brawlers_coming(fighter) else MOVE
        return END if fighter.standoff == 1 and self.rules.any_in_reach(fighter, 1) else MOVE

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

    def approach(self, mover: Creature, quarry: Creature, reach: Reach) -> int:
        if self.may_get_across(mover, quarry, reach):
            end = reach.toward(quarry.at, mover.standoff, True)
            return self.brink(mover, quarry, reach) if end == reach.start else end
        end = make_for(self.rules, mover, quarry, mover.standoff, reach)
        is_at_home = self.rules.is_at_home(mover, reach.map.terrain(end))
        return end if is_at_home else self.bank(mover, quarry, reach, end)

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
        for cell in reach.cells():
            is_nearer = hexes.distance(cell, quarry.at) < hexes.distance(end, quarry.at)
            if is_nearer and self.rules.is_at_home(mover, hexes.terrain(cell)):
                end = cell
        return end

    def bank(self, mover: Creature, quarry: Creature, reach: Reach, end: int) -> int:
        """For a move that would end without footing. Floundering beside the enemy wins nothing."""
        hexes = reach.map
        is_futile = end == reach.start or not self.rules.is_at_home(mover, hexes.terrain(quarry.at))
        if hexes.distance(end, quarry.at) <= 1 and is_futile:
            for within in range(2, 2 + 2 * mover.speed):
                bank = reach.toward(quarry.at, within, True)
                if self.rules.is_at_home(mover, hexes.terrain(bank)):
                    return bank
        return end
