"""What each weapon and power is worth as the fight now stands."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    Dice,
    Table,
    by_the_clock,
    has_deadline,
    holds_out,
    is_mark,
    knows,
    rounds_left,
)
from tiltyard.systems.legends.rules.content import ExtraAction, Power, Spell, Weapon
from tiltyard.systems.legends.rules.creature import WELL, Creature
from tiltyard.systems.legends.tactics.targets import AFTER_A_WALK, Targets, strength
from tiltyard.systems.legends.tactics.trials import (
    DYING,
    HALE,
    Use,
    health,
    share_of_a_round,
)

# A caster who walks in for a shorter spell has no steps left to get away with.
AFTER_COMING_CLOSE: Final = 0.6
# A backlash costs hit points that a caster, who stands back, can often spare.
BACKLASH: Final = 0.4
# Harm spread around counts for less than harm to the quarry, above all to a mark. To a friend it counts more.
OFF_TARGET: Final = 0.8
OFF_THE_MARK: Final = 0.4
TO_A_FRIEND: Final = 1.5
# Hit points restored or spared may never be needed.
SUPPORT: Final = 0.75
# They count so many times as much for one who holds out, and for a mark who has guards.
HOLDING_OUT: Final = 2
OF_A_MARK: Final = 3
# A team this many times stronger has as good as won, and saving a life is worth this share of its hit points.
OUT_OF_DOUBT: Final = 16
RESCUE: Final = 0.75


class Deed:
    """A use of a spell or an Extra Action."""

    def __init__(self, power: Power, target: Creature, worth: float) -> None:
        self.power = power
        self.target = target
        self.worth = worth


def _needs_healing(patient: Creature, heal: Dice) -> bool:
    if patient.stage != WELL:
        return patient.is_slipping()
    return 2 * (patient.max_hp - patient.hp) >= heal.low + heal.high


@mypyc_attr(allow_interpreted_subclasses=True)
class Appraisal(Targets):
    def is_in_doubt(self, fighter: Creature) -> bool:
        friends = [each for each in self.rules.members[fighter.team] if each.is_fighting()]
        foes = self.rules.enemies(fighter)
        is_safe = strength(friends) * len(friends) > OUT_OF_DOUBT * strength(foes) * len(foes)
        return not is_safe or has_deadline(self.rules, fighter)

    # Weapons

    def shape_worth(self, attacker: Creature, target: Creature, weapon: Weapon) -> float:
        """One use of a weapon, for all whom it covers."""
        if not weapon.has_shape:
            return self.weapon_worth(attacker, target, weapon)
        worth = 0.0
        for other in self.rules.covered(attacker, target, weapon):
            if other.team == attacker.team:
                worth -= TO_A_FRIEND * self.weapon_worth(attacker, other, weapon)
            elif knows(attacker, other) and other.is_standing():
                worth += self.weapon_worth(attacker, other, weapon)
        return worth

    def weapons_worth(self, attacker: Creature, target: Creature, weapons: list[Weapon], steps: int) -> float:
        """All that can reach the target after so many steps. Only the first cannot be held back."""
        total, is_first = 0.0, True
        for weapon in weapons:
            if self.rules.reaches(attacker, target, weapon.range + steps):
                worth = self.shape_worth(attacker, target, weapon)
                total += worth if is_first else max(0.0, worth)
                is_first = False
        return total

    def attack_worth(self, attacker: Creature, target: Creature, steps: int) -> float:
        return max(
            [self.weapons_worth(attacker, target, arms.weapons, steps) for arms in attacker.arms] or [0.0]
        )

    # Powers

    def best_deed(self, table: Table, user: Creature, powers: list[Power], steps: int) -> Deed:
        """The use of one of these, within so many steps, that is worth most for each round that it takes."""
        best = Deed(powers[0], user, -1e9)
        quarry: Creature | None = None
        for power in powers:
            if not self.has_a_use(user, power, steps):
                continue
            quarry = quarry or self.preferred(table, user, self.rules.enemies(user)) or user
            share, cost = 1.0, 0.0
            if isinstance(power, Spell):
                share = self.share_of(user, power)
                cost = BACKLASH * self.backlash.expect(user, quarry, Use(user, power, HALE))
            for target in self.subjects(table, user, power, steps, quarry):
                worth = self.power_worth(user, target, power, quarry)
                if self.steps_clear(user, target, power, steps):
                    worth -= TO_A_FRIEND * self.gain(user, user, power, quarry)
                worth = share * (worth - cost)
                if steps > 0 and not self.rules.in_range(user, target, power.range):
                    is_closer = power.on_enemy and power.range < user.standoff
                    worth -= (1 - (AFTER_COMING_CLOSE if is_closer else AFTER_A_WALK)) * abs(worth)
                if worth > best.worth or (worth == best.worth and target.hp < best.target.hp):
                    best = Deed(power, target, worth)
        return best

    def steps_clear(self, user: Creature, target: Creature, power: Power, steps: int) -> bool:
        """Whether it stands in the burst of its own spell, and so many steps would take it out."""
        if steps <= power.radius or power.shape != "burst" or power.range <= power.radius:
            return False
        return (
            isinstance(power, Spell) and power.on_enemy and self.rules.distance(user, target) <= power.radius
        )

    def has_a_use(self, user: Creature, power: Power, steps: int) -> bool:
        if isinstance(power, ExtraAction):
            if user.uses_left(power) == 0:
                return False
            if power.on_enemy:
                return self.rules.any_in_reach(user, power.range + steps)
        heal = power.outcome.heal
        if heal is None or power.outcome.damage is not None or len(power.outcome.status) > 0:
            return True
        if power.on_self and not power.has_shape:
            return _needs_healing(user, heal)
        return any(_needs_healing(each, heal) for each in self.rules.members[user.team])

    def share_of(self, caster: Creature, spell: Spell) -> float:
        later = spell.rounds - self.rules.next_round_of(caster, spell)
        if later > 0 and later > rounds_left(self.rules):
            return 0.0
        if later <= 0 or not (spell.take_no_damage or caster.stage != WELL):
            return share_of_a_round(later, 0.0)
        # Enemies turn on one whom they see at work, so it draws twice its share.
        attacks = [min(2.0, 2 * self.attackers(caster, rounds)) for rounds in range(later)]
        return share_of_a_round(later, sum(attacks, 0.0) / later)

    def subjects(
        self, table: Table, user: Creature, power: Power, steps: int, quarry: Creature
    ) -> list[Creature]:
        """Those worth trying a power on."""
        rules = self.rules
        if not power.on_enemy:
            allies = [] if power.on_self else [each for each in rules.allies(user) if not each.is_dead()]
            return [user] + [each for each in allies if rules.reaches(user, each, power.range + steps)]
        if isinstance(power, Spell) and rules.next_round_of(user, power) < power.rounds:
            enemies = [it for it in rules.enemies(user) if self.will_be_in_range(user, it, power, steps)]
        else:
            enemies = rules.in_reach(user, power.range + steps)
        if power.has_shape or len(power.outcome.status) > 0 or len(enemies) == 0:
            return enemies
        return [quarry if quarry in enemies else self.preferred(table, user, enemies) or quarry]

    def will_be_in_range(self, caster: Creature, enemy: Creature, spell: Spell, steps: int) -> bool:
        """By a long spell's last round it will have Rushed nearer, and the caster walked if it may.

        It is counted on to come into sight too, early in a fight or once the spell is begun.
        """
        rules = self.rules
        hexes = spell.range + steps + (2 * rules.move_points(enemy) if enemy.standoff < spell.range else 0)
        if not spell.stand_still:
            hexes += (spell.rounds - rules.next_round_of(caster, spell)) * rules.move_points(caster)
        if rules.round == 1 or rules.next_round_of(caster, spell) > 1:
            return rules.distance(caster, enemy) <= hexes
        return rules.reaches(caster, enemy, hexes)

    def power_worth(self, user: Creature, target: Creature, power: Power, quarry: Creature) -> float:
        worth = 0.0
        for other in self.rules.covered(user, target, power):
            if other.team == user.team:
                gain = self.gain(user, other, power, quarry)
                worth += gain * (self.stake_in(other) if gain > 0 else TO_A_FRIEND) if gain != 0 else 0.0
            elif knows(user, other) and other.is_standing():
                worth -= self.gain(user, other, power, user) * self.weight(other, quarry)
        return worth

    def weight(self, enemy: Creature, quarry: Creature) -> float:
        if enemy is quarry:
            return 1.0
        return OFF_THE_MARK if is_mark(self.rules, quarry) and not is_mark(self.rules, enemy) else OFF_TARGET

    def gain(self, user: Creature, other: Creature, power: Power, foe: Creature) -> float:
        """What a power is worth to a creature that it covers, in that one's fight against `foe`."""
        outcome = power.outcome
        gain = 0.0
        if outcome.damage is not None:
            gain -= self.harm.expect(user, other, Use(user, power, health(other)))
        elif outcome.heal is not None and _needs_healing(other, outcome.heal):
            gain += self.healing_worth(user, other, power, foe)
        if len(outcome.status) > 0 and other.is_standing():
            earlier = other.effect(outcome.status)
            if earlier is None or earlier.turns == 0:
                chance = self.hold.expect(user, other, Use(user, power, max(1, health(other))))
                # A curse spares the caster's team, whose hit points have their own worth. A burn does not.
                spares = other.team != user.team and self.rules.statuses[outcome.status].damage is None
                stake = self.stake_in(user) / SUPPORT if spares else 1.0
                gain += stake * chance * self.worth_to_bearer(other, foe, power)
        return gain

    def worth_to_bearer(self, bearer: Creature, foe: Creature, power: Power) -> float:
        status, turns = self.rules.statuses[power.outcome.status], power.outcome.turns
        worth = self.status_worth(bearer, foe, status.id, turns, self.attackers(bearer))
        is_slowed = status.stops_movement or status.halves_movement
        if is_slowed and self.rules.map is not None and not self.rules.any_in_reach(bearer, bearer.standoff):
            # It may lose the turns in which it would have closed in.
            lost = self.turns_counted(status.id, turns) * (0.8 if status.stops_movement else 0.2)
            worth -= lost * self.threat.expect(bearer, foe)
        return worth

    def healing_worth(self, user: Creature, patient: Creature, power: Power, foe: Creature) -> float:
        if patient.is_slipping():
            chance = self.hold.expect(user, patient, Use(user, power, DYING))
            if not self.is_in_doubt(user):
                return chance * RESCUE * patient.max_hp
            # Healing undoes no stage: at best it keeps the patient fighting, badly, until the next hit.
            return chance * self.threat.expect(patient, foe) if patient.is_standing() else 0.0
        healed = -self.harm.expect(user, patient, Use(user, power, 1))
        return 0.0 if isinstance(power, Spell) and self.only_puts_off_the_end(user, healed) else healed

    def only_puts_off_the_end(self, healer: Creature, healed: float) -> bool:
        """Whether it would take more than it heals each round, with nobody to strike meanwhile."""
        if not self.is_alone(healer) or holds_out(self.rules, healer):
            return False
        rules = self.rules
        near = [
            it
            for it in rules.enemies(healer)
            if rules.distance(it, healer) <= it.standoff + rules.move_points(it)
        ]
        return healed < sum([self.threat.expect(it, healer) for it in near], 0.0)

    def is_alone(self, fighter: Creature) -> bool:
        """With no friend who fights, or is still to come."""
        return strength(self.rules.members[fighter.team]) <= fighter.hp + 1

    def attackers(self, creature: Creature, rounds: int = 0) -> float:
        """How many enemies are likely to attack it in a round, if each goes for any whom it can walk to,
        or else Rush at, once it has had so many rounds to Rush nearer."""
        rules = self.rules
        friends = [each for each in rules.members[creature.team] if each.is_fighting()]
        likely = 0.0
        for enemy in rules.enemies(creature):
            hexes = enemy.standoff + rules.move_points(enemy)
            if all(rules.distance(enemy, each) > hexes for each in friends):
                hexes = self.strike_range(enemy)
            hexes += rounds * 2 * rules.move_points(enemy)
            if rules.distance(enemy, creature) <= hexes:
                near = sum(rules.distance(enemy, each) <= hexes for each in friends)
                likely += 1 / max(1, near)
        return likely

    def stake_in(self, friend: Creature) -> float:
        """A friend's hit point, in the enemy's: as much as buys the same time in the race between them."""
        enemies, friends = self.rules.enemies(friend), self.rules.members[friend.team]
        pace = peril = 0.01
        for enemy in enemies:
            peril += self.threat.expect(enemy, friend)
        pace += self.pace_of(friend.team, enemies[0]) if len(enemies) else 0.0
        ours = max(1, strength(friends))
        theirs = strength([each for each in enemies if is_mark(self.rules, each)] or enemies)
        stake = SUPPORT * min(2.0, max(0.25, math.sqrt(theirs / ours * pace / peril)))
        if holds_out(self.rules, friend):
            return HOLDING_OUT * stake
        if is_mark(self.rules, friend) and not self.is_alone(friend):
            return OF_A_MARK * stake
        if has_deadline(self.rules, friend):
            return stake / 2 * by_the_clock(self.rules, friend, theirs / pace, ours / peril)
        return stake
