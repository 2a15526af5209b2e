"""Weapons: reach, shapes, the attack roll, aiming and damage (L16 to L26)."""

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from tiltyard.kit import CRITICAL, NOWHERE, SUCCESS, TARGET, Fighter, Option, Table, pool
from tiltyard.systems.legends.rules.content import Arms, Means, Weapon
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.rules.dying import DyingRules
from tiltyard.systems.legends.rules.questions import (
    ACCURACY_ROLL,
    AIM,
    ARMS,
    ATTACK_ROLL,
    BODY_PARTS,
    CRITICAL_ACCURACY,
    DAMAGE_ROLL,
    MORE_DAMAGE,
    NO_AIM,
    PRECISION,
    STATUS,
    TAKE,
    WEAPON,
)
from tiltyard.systems.legends.rules.statuses import ROLL_AGAIN, WORSE_D20

D12: Final = pool(1, 12)
NATURAL_CRITICAL: Final = 20
ANY_CELL: Final = 1 << 30
# Where each band of the d12 starts: grazes of 1 to 6, then 7 to 11, then 12. Bands count from 1.
_ACCURACY_BANDS: Final[tuple[int, ...]] = (2, 3, 4, 5, 6, 7, 12)
PRECISE: Final = 7
PERFECT: Final = 8
_UNAIMED: Final = [NO_AIM]
_TAKE_OR_ROLL: Final = CRITICAL_ACCURACY.options


def _merit(accuracy: int) -> int:
    """L36: a graze is the worse, the higher it is."""
    return -accuracy if accuracy < PRECISE else accuracy


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackRules(DyingRules):
    def read(self, rulings: Any, setting: Any) -> None:
        super().read(rulings, setting)
        self.graze_gets_through: bool = rulings.graze_floor == "after_armor"

    # Who can be hit

    def is_far_off(self, fighter: Creature) -> bool:
        return any(status.out_of_reach for status in self.statuses_on(fighter))

    def reaches(self, attacker: Creature, target: Creature, hexes: int) -> bool:
        """L8, L16."""
        if self.map is not None:
            return self.in_range(attacker, target, hexes)
        if (len(attacker.effects) == 0 and len(target.effects) == 0) or hexes > max(1, attacker.melee_range):
            return True
        return attacker.rushing or not (self.is_far_off(attacker) or self.is_far_off(target))

    def any_in_reach(self, attacker: Creature, hexes: int) -> bool:
        return self._look_round(attacker, hexes, None)

    def in_reach(self, attacker: Creature, hexes: int) -> list[Creature]:
        found: list[Creature] = []
        self._look_round(attacker, hexes, found)
        return found

    def _look_round(self, attacker: Creature, hexes: int, found: list[Creature] | None) -> bool:
        """Put the enemies in reach in `found`. With no list, stop at the first and say so."""
        # Cells within reach differ by no more than this, which rules out most of a crowd at a glance.
        lowest: i64 = 0
        highest: i64 = ANY_CELL
        if self.map is not None and attacker.at != NOWHERE and 0 < hexes < self.map.size:
            span: i64 = hexes * (self.map.width + 1)
            lowest, highest = attacker.at - span, attacker.at + span
        for other in self.rivals[attacker.team]:
            if other.at > highest or NOWHERE < other.at < lowest:
                continue
            is_target = other.is_standing() and other.present and not other.hidden
            if is_target and self.reaches(attacker, other, hexes):
                if found is None:
                    return True
                found.append(other)
        return False

    def pick_enemy(
        self, table: Table, attacker: Creature, hexes: int, means: Means | None
    ) -> Creature | None:
        """An enemy in reach, or whoever the GM allows. None if there is nobody to choose from."""
        enemies = self.in_reach(attacker, hexes)
        if len(enemies) == 0:
            # The GM has overruled the range.
            enemies = self.enemies(attacker)
            if len(enemies) == 0:
                return None
        if table.live:
            for other in self.fighters:
                if other.present and other is not attacker and not other.hidden and other not in enemies:
                    table.bar(other, self.why_no_target(attacker, other, hexes))
        return table.pick(attacker, TARGET, enemies, means)

    def why_no_target(self, attacker: Fighter, other: Fighter, hexes: int) -> str:
        if other.team == attacker.team or not other.is_standing():
            return super().why_no_target(attacker, other, hexes)
        return self.why_out_of_reach(attacker, other, hexes)

    def why_out_of_reach(self, user: Fighter, other: Fighter, hexes: int) -> str:
        if self.map is None:
            return "out of reach"
        apart = self.distance(user, other)
        return f"{apart} hexes away, range {hexes}" if apart > hexes else "a wall is in the way"

    def covered(self, user: Creature, target: Creature, means: Means) -> list[Creature]:
        """L18: the target, then everyone else in the shape."""
        hexes = self.map
        if hexes is None or not means.has_shape or user.at == NOWHERE or target.at == NOWHERE:
            return [target]
        if means.shape == "burst":
            cells = hexes.burst(target.at, means.radius)
        elif means.shape == "line":
            cells = hexes.line(user.at, target.at, means.range)
        else:
            cells = hexes.cone(user.at, target.at, means.range)
        return [target] + [other for other in self.fighters_in(cells) if other is not target]

    # The Attack action

    def attack_action(self, table: Table, attacker: Creature) -> None:
        """L17."""
        first = self.pick_enemy(table, attacker, attacker.longest_range, None)
        if first is None or len(attacker.arms) == 0:
            return
        choices = attacker.arms
        if len(choices) > 1:
            choices = [arms for arms in choices if self.reaches(attacker, first, arms.range)] or choices
        arms = table.choose(attacker, ARMS, choices, first)
        if len(arms.weapons) == 1:
            self.use_weapon(table, attacker, first, arms.weapons[0])
        else:
            self.use_each_weapon(table, attacker, first, arms)

    def use_each_weapon(self, table: Table, attacker: Creature, first: Creature, arms: Arms) -> None:
        """L17. The first target named goes to the first weapon that reaches it."""
        overruled = not self.reaches(attacker, first, arms.range)
        first_is_waiting = True
        for weapon in arms.weapons:
            target: Creature | None = None
            if first_is_waiting and (overruled or self.reaches(attacker, first, weapon.range)):
                target, first_is_waiting = first, False
            elif self.any_in_reach(attacker, weapon.range):
                table.hint("Next weapon: {weapon}", weapon.name)
                target = self.pick_enemy(table, attacker, weapon.range, weapon)
            elif overruled:
                target = first
            if target is not None and not target.is_dead() and attacker.is_standing():
                self.use_weapon(table, attacker, target, weapon)
                if weapon is not arms.weapons[-1]:
                    table.merge("L17", weapon.number * 2 + int(first_is_waiting))

    def attack(self, table: Table, attacker: Creature, target: Creature) -> None:
        """L17."""
        if len(attacker.arms) == 0:
            return
        weapons = table.choose(attacker, ARMS, attacker.arms, target).weapons
        for weapon in weapons:
            if not target.is_dead():
                self.use_weapon(table, attacker, target, weapon)
                if weapon is not weapons[-1]:
                    table.merge("L17")

    def rush_attack(self, table: Table, attacker: Creature) -> None:
        """L13."""
        target = self.pick_enemy(table, attacker, attacker.melee_range, None)
        weapons = attacker.melee_weapons or attacker.weapons
        if target is None or len(weapons) == 0:
            return
        if len(weapons) > 1:
            weapons = [each for each in weapons if self.reaches(attacker, target, each.range)] or weapons
        self.use_weapon(table, attacker, target, table.choose(attacker, WEAPON, weapons, target))

    def use_weapon(self, table: Table, attacker: Creature, target: Creature, weapon: Weapon) -> None:
        """L18."""
        if not weapon.has_shape:
            self.strike(table, attacker, target, weapon, self.aim(table, attacker, target, weapon))
            return
        for creature in self.covered(attacker, target, weapon):
            self.strike(table, attacker, creature, weapon, self.aim(table, attacker, creature, weapon))
            table.merge("L18", creature.index)

    # One weapon against one creature

    def aim(self, table: Table, attacker: Creature, target: Creature, weapon: Weapon) -> Option:
        """L14, L21."""
        if weapon.precise and not attacker.rushing:
            return table.choose(attacker, AIM, AIM.options, target, weapon)
        # Nobody is asked, but one who tries to aim learns why not.
        if table.live:
            for part in BODY_PARTS:
                table.bar(part, "a Rush attack is never aimed" if weapon.precise else "not a precise weapon")
        return table.choose(attacker, AIM, _UNAIMED, target, weapon)

    def strike(self, table: Table, attacker: Creature, target: Creature, weapon: Weapon, aim: Option) -> None:
        """L19, L25."""
        self.count_attack(table, attacker)
        if aim is NO_AIM:
            table.tell("L17", "{attacker} attacks {target} with {weapon}", attacker, target, weapon.name)
        else:
            words = "{attacker} aims {weapon} at {target}'s {part}"
            table.tell("L21", words, attacker, weapon.name, target, aim.id)
        dice = self.d20(attacker)
        bonus = weapon.to_hit
        if len(attacker.effects) > 0:
            for status in self.statuses_on(attacker):
                bonus += status.to_hit
                if status.hinders_attacks:
                    dice = WORSE_D20
        grade = table.check(attacker, ATTACK_ROLL, dice, bonus, weapon.target, NATURAL_CRITICAL)
        if grade < SUCCESS:
            return
        critical = grade == CRITICAL
        if aim is NO_AIM:
            self.wound(table, attacker, target, self.roll_damage(table, attacker, weapon, critical), 0)
        elif critical:
            choice = table.choose(attacker, CRITICAL_ACCURACY, _TAKE_OR_ROLL, target, weapon, aim.number)
            self.aimed_hit(table, attacker, target, weapon, aim, True, choice is TAKE)
        else:
            self.aimed_hit(table, attacker, target, weapon, aim, False, False)

    def roll_damage(self, table: Table, attacker: Creature, weapon: Weapon, critical: bool) -> int:
        """L20, L25."""
        rolled = self.roll_amount(table, attacker, DAMAGE_ROLL, weapon.damage)
        if not critical:
            return rolled
        most = weapon.damage.highest_dice
        words = "{attacker}'s critical hit adds the most that the dice can show[attacker:, {most}]"
        table.tell("L25", words, attacker, most)
        return rolled + most

    def roll_accuracy(self, table: Table, attacker: Creature) -> int:
        """L21, L36: the size of a graze, or PRECISE, or PERFECT."""
        accuracy = 1 + table.grade(attacker, ACCURACY_ROLL, D12, 0, _ACCURACY_BANDS)
        if self.is_hindered(attacker):
            table.hint(ROLL_AGAIN)
            second = 1 + table.grade(attacker, ACCURACY_ROLL, D12, 0, _ACCURACY_BANDS)
            accuracy = second if _merit(second) < _merit(accuracy) else accuracy
            table.tell("L36", "{attacker} keeps the worse accuracy", attacker)
        return accuracy

    def aimed_hit(
        self,
        table: Table,
        attacker: Creature,
        target: Creature,
        weapon: Weapon,
        aim: Option,
        critical: bool,
        takes: bool,
    ) -> None:
        """L22, L23, L24, L26. With `takes`, a critical hit goes without its accuracy roll."""
        accuracy = PRECISE if takes else self.roll_accuracy(table, attacker)
        if self.is_hindered(attacker):
            table.merge("L36", -accuracy if critical else accuracy)
        status = weapon.effects[aim.id]
        adds_damage = causes_status = accuracy == PERFECT
        if takes:
            table.tell("L26", "{attacker} takes a precise hit without rolling", attacker)
        if accuracy == PERFECT:
            table.tell("L23", "A perfect hit: extra damage and a status effect")
        elif accuracy == PRECISE:
            if table.live:
                table.note(MORE_DAMAGE, f"+{weapon.extra}")
                table.note(STATUS, status.replace("_", " "))
            choice = table.choose(attacker, PRECISION, PRECISION.options, target, weapon, aim.number)
            adds_damage = choice is MORE_DAMAGE
            causes_status = not adds_damage
        damage = self.roll_damage(table, attacker, weapon, critical)
        if adds_damage:
            table.tell("L23", "{attacker} deals extra damage[attacker:: +{extra}]", attacker, weapon.extra)
            damage += weapon.extra
        if accuracy < PRECISE:
            table.tell("L22", "Only a graze: the damage falls by {accuracy}, to no less than 1", accuracy)
            self.wound(table, attacker, target, max(1, damage - accuracy), int(self.graze_gets_through))
        else:
            self.wound(table, attacker, target, damage, 0)
        if causes_status:
            self.cause_status(table, "L24", target, status, 0, target)

    def wound(self, table: Table, attacker: Creature, target: Creature, damage: int, least: int) -> None:
        """L20: armor comes off last."""
        armor = target.armor if len(target.effects) == 0 else self.armor_of(target)
        through = damage - armor if damage - armor > least else least
        if table.live and through < damage:
            words = "[target:{target}'s armor stops {stopped} of {damage}]"
            table.tell("L20", words, target, damage - through, damage)
        if through == 0:
            table.tell("L20", "{target} is unharmed", target)
        self.hurt(table, attacker, target, through)
