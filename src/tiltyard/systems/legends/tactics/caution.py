"""Whether to go at the enemy at all: who waits, keeps back or flees."""

from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    NOWHERE,
    Option,
    Table,
    goals_of,
    has_deadline,
    holds_out,
    is_mark,
    rounds_left,
    would_last,
)
from tiltyard.systems.legends.rules.content import Power
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.rules.questions import RUSH
from tiltyard.systems.legends.tactics.reaching import Reaching
from tiltyard.systems.legends.tactics.targets import MELEE, strength
from tiltyard.systems.legends.tactics.trials import ENDLESS, Blow

# Nobody waits longer than this for the others to come up, since they may be stuck.
LAST_ROUND_TO_WAIT: Final = 3
# Brawlers keep out of a pack of so many for each of them, unless they have so many friends abreast.
PACK: Final = 2.5
ENOUGH_COMPANY: Final = 3
# The share of its hit points that a mark spares by running counts for this much of a share of the enemy's.
A_MARKS_SKIN: Final = 0.3
# Harm that is spared now counts so many times that which an attack might spare later.
A_BIRD_IN_HAND: Final = 2
# Those who hold out fight brawlers whom they would beat in this share of the time that is left.
A_QUICK_WIN: Final = 0.3
# Nobody waits to go at a mark whom its team would fell in so many rounds.
A_SOFT_MARK: Final = 2.0
# Against the harm that running spares, a spell counts for this share of its worth.
A_SPELL_IN_HAND: Final = 0.7


@mypyc_attr(allow_interpreted_subclasses=True)
class Caution(Reaching):
    def is_shy(self, fighter: Creature) -> bool:
        """Whether it keeps out of harm's way: time is on its side, or it is a mark with a strong guard."""
        if len(goals_of(self.rules)) == 0:
            return False
        if holds_out(self.rules, fighter):
            return not self.had_better_fight(fighter)
        return is_mark(self.rules, fighter) and self.is_guarded(fighter)

    def had_better_fight(self, holder: Creature) -> bool:
        """Whether the enemy has come to blows, and would soon fall. Backing away is little use under fire."""
        rules = self.rules
        enemies = rules.enemies(holder)
        if not any(rules.any_in_reach(each, each.standoff) for each in enemies):
            return False
        team = [each for each in rules.members[holder.team] if each.is_fighting()]
        rounds = shots = blows = 0.0
        for enemy in enemies:
            rounds += would_last(rules, enemy, team)
            harm = self.threat.expect(enemy, holder)
            shots, blows = shots + (harm if enemy.standoff > MELEE else 0.0), blows + harm
        return rounds < (A_QUICK_WIN + shots / max(0.01, blows)) * rounds_left(rules)

    def had_better_flee(self, table: Table, fighter: Creature, options: list[Option]) -> bool:
        """Whether one who is shy spares more harm by a Rush than by attacking and walking off."""
        rules = self.rules
        if not self.is_shy(fighter) or RUSH not in options or fighter.at == NOWHERE or fighter.fed > 0:
            return False
        quarry = self.quarry(table, fighter) if self.is_threatened(fighter) else None
        if quarry is None:
            return False
        is_a_holder = holds_out(rules, fighter)
        if not is_a_holder and rules.move_points(fighter) <= rules.move_points(quarry):
            return False  # A mark has no deadline to run for, so it must be able to get away.
        steps = self.steps_left(fighter)
        walk = self.refuge(fighter, max(0, steps - self.gap(fighter, quarry)))
        rush = self.refuge(fighter, steps + rules.move_points(fighter) + rules.jump_length(fighter))
        if rush == fighter.at:
            return False
        spared = self.peril_at(fighter, walk) - self.peril_at(fighter, rush)
        if is_a_holder:
            if self.had_better_cast(table, fighter, spared):
                return False
            friends = sum(each.is_fighting() for each in rules.members[fighter.team])
            return A_BIRD_IN_HAND * spared / friends > self.spared_by_attacking(fighter, quarry)
        dealt = self.threat.expect(fighter, quarry) / strength(rules.enemies(fighter))
        return A_MARKS_SKIN * spared / max(1, fighter.hp) > dealt

    def had_better_cast(self, table: Table, holder: Creature, spared: float) -> bool:
        """Whether a spell, such as a root or a cure, is worth more than the harm that a Rush spares."""
        if len(holder.spells) == 0 or not holder.may_act:
            return False
        return (
            A_SPELL_IN_HAND * self.best_deed(table, holder, cast(list[Power], holder.spells), 0).worth
            > spared
        )

    def refuge(self, fighter: Creature, points: int) -> int:
        """The farthest from the enemy that so many points take it."""
        paces = self.rules.paces(fighter)
        if len(paces) == 0:
            return fighter.at
        return self.rules.reach(fighter, paces[0].gait, points).away(self.threats(fighter), NOWHERE, 0, True)

    def peril_at(self, fighter: Creature, cell: int) -> float:
        """The harm that the enemy can do to it there in the next round."""
        rules, hexes = self.rules, self.rules.map
        assert hexes is not None
        peril = 0.0
        for enemy in rules.enemies(fighter):
            apart = 0 if enemy.at == NOWHERE else hexes.distance(enemy.at, cell)
            peril += self.harm_from(enemy, fighter, apart)
        return peril

    def harm_from(self, attacker: Creature, target: Creature, apart: int) -> float:
        """In one turn from so far off: in full after a walk, and one unaimed blow after a Rush."""
        if apart <= attacker.standoff + self.rules.move_points(attacker):
            return self.threat.expect(attacker, target)
        if apart > attacker.melee_range + self.rush_length(attacker):
            return 0.0
        blows = [Blow(attacker, weapon, ENDLESS) for weapon in attacker.melee_weapons]
        return max([self.blow.expect(attacker, target, blow) for blow in blows] or [0.0])

    def gains_by_charging(self, fighter: Creature, quarry: Creature) -> bool:
        """Whether a Rush lands its whole attack now, and that beats what the enemy gains by its coming."""
        rules, is_free = self.rules, self.stride(fighter) > self.steps_left(fighter)
        if not is_free or self.gap(fighter, quarry) > self.rush_length(fighter):
            return False
        friends = [each for each in rules.members[fighter.team] if each is fighter or each.is_fighting()]
        gain = self.threat.expect(fighter, quarry)
        for enemy in rules.enemies(fighter):
            anyway = self.harm_from(enemy, fighter, min([rules.distance(enemy, each) for each in friends]))
            gain -= max(0.0, self.threat.expect(enemy, fighter) - anyway)
        return gain > 0

    def spared_by_attacking(self, fighter: Creature, quarry: Creature) -> float:
        """Its part in felling the quarry, of the harm that the quarry would do from then until the end."""
        pace = 0.01 + self.pace_of(fighter.team, quarry)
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
        if self.is_there_for_the_taking(fighter, quarry):
            return False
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
        is_far = self.gap(fighter, quarry) > 2 * rules.move_points(fighter)
        if is_far and not self.gains_by_charging(fighter, quarry):
            return archers > 0
        pack = sum(rules.distance(each, quarry) <= each.standoff + each.speed for each in enemies)
        return behind > 0 and pack >= PACK * (1 + abreast)

    def is_there_for_the_taking(self, brawler: Creature, enemy: Creature) -> bool:
        """Whether it is a mark who would soon fall, and is only a Rush away. It may not be so again."""
        if not is_mark(self.rules, enemy) or self.gap(brawler, enemy) > self.rush_length(brawler):
            return False
        return enemy.hp < A_SOFT_MARK * self.pace_of(brawler.team, enemy)

    def threats(self, fighter: Creature) -> list[int]:
        return [enemy.at for enemy in self.rules.enemies(fighter) if enemy.at != NOWHERE]

    def is_threatened(self, fighter: Creature) -> bool:
        rules = self.rules
        return any(
            rules.distance(each, fighter) <= self.strike_range(each) for each in rules.enemies(fighter)
        )
