"""One weapon's attack: the roll, the defense and the damage (R6 to R19)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import CRITICAL, FUMBLE, SUCCESS, Fighter, HitPointSystem, Option, Roll, Table, pool
from tiltyard.systems.rollunder.asks import (
    AIM,
    ARM,
    ATTACK_ROLL,
    BLOCK,
    BLOCK_ROLL,
    CRIPPLED_ARM,
    CRIPPLED_LEG,
    DAMAGE_ROLL,
    DEFENSE,
    DIFFICULTY,
    DODGE,
    DODGE_ROLL,
    LEG,
    NO_AIM,
    NO_DEFENSE,
    VITAL,
)
from tiltyard.systems.rollunder.fighter import Combatant, Weapon

_ONLY_TAKE: Final = [NO_DEFENSE]
_TAKE_OR_BLOCK: Final = [NO_DEFENSE, BLOCK]
_TAKE_OR_DODGE: Final = [NO_DEFENSE, DODGE]


class Hit:
    """A successful attack roll. `dice` is what the defense copies; `times` multiplies the damage dice."""

    def __init__(self, weapon: Weapon, aim: Option, dice: int, times: int) -> None:
        self.weapon = weapon
        self.aim = aim
        self.dice = dice
        self.times = times


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackRules(HitPointSystem[Combatant]):
    def read(self, rulings: Any, setting: Any) -> None:
        self.must_roll_under: bool = rulings.must_roll_under
        self.critical_margin: int = rulings.critical_margin
        self.defense_adds_die: bool = rulings.defense_roll == "extra_die"
        self.pierce_shield: bool = rulings.pierce_shield

    def roll_under(
        self, table: Table, who: Combatant, roll: Roll, dice: int, statistic: int, bonus: int
    ) -> int:
        """R6, R10."""
        limit = statistic - 1 if self.must_roll_under else statistic
        margin = self.critical_margin
        return table.check(who, roll, pool(dice, 6), bonus, limit, dice + margin, 6 * dice - margin)

    def strike(self, table: Table, attacker: Combatant, target: Combatant, weapon: Weapon) -> None:
        """R7, R8."""
        dice = table.choose(attacker, DIFFICULTY, DIFFICULTY.options, target).number
        aim = table.choose(attacker, AIM, AIM.options, target, weapon, dice)
        self.roll_attack(table, attacker, target, weapon, aim, dice)

    def roll_attack(
        self, table: Table, attacker: Combatant, target: Combatant, weapon: Weapon, aim: Option, dice: int
    ) -> None:
        """R6, R8, R9, R11."""
        self.count_attack(table, attacker)
        if aim is NO_AIM:
            table.tell("R6", "{attacker} attacks {target} with {weapon}", attacker, target, weapon.name)
        else:
            table.tell(
                "R8",
                "{attacker} aims at {target} with {weapon}: {aim}",
                attacker,
                target,
                weapon.name,
                aim.id,
            )
            dice += 1
        hampered = 1 if attacker.has(CRIPPLED_ARM) else 0
        grade = self.roll_under(table, attacker, ATTACK_ROLL, dice + hampered, weapon.statistic, 0)
        if grade < SUCCESS:
            return
        times = (2 if grade == CRITICAL else 1) * (2 if aim is VITAL else 1)
        hit = Hit(weapon, aim, dice, times)
        defense = table.choose(target, DEFENSE, self.defenses(table, target, weapon), attacker, hit)
        self.meet(table, attacker, target, hit, defense)

    def defenses(self, table: Table, target: Combatant, weapon: Weapon) -> list[Option]:
        """R12, R14, R15, R19."""
        if not target.is_standing():
            return _ONLY_TAKE
        if target.heavy_armor:
            table.bar(DODGE, "heavy armor")
        if target.shield == 0 or weapon.magical:
            table.bar(BLOCK, "magic cannot be blocked" if weapon.magical else "no shield")
            return _ONLY_TAKE if target.heavy_armor else _TAKE_OR_DODGE
        return _TAKE_OR_BLOCK if target.heavy_armor else DEFENSE.options

    def defend(self, table: Table, target: Combatant, roll: Roll, dice: int, statistic: int) -> int:
        """R13."""
        if self.defense_adds_die:
            return self.roll_under(table, target, roll, dice + 1, statistic, 0)
        return self.roll_under(table, target, roll, dice, statistic, 1)

    def meet(self, table: Table, attacker: Combatant, target: Combatant, hit: Hit, defense: Option) -> None:
        """R14, R15, R16."""
        shield = target.shield
        if defense is BLOCK and self.defend(table, target, BLOCK_ROLL, hit.dice, target.strength) >= SUCCESS:
            shield *= 2
        if defense is DODGE:
            hampered = 1 if target.has(CRIPPLED_LEG) else 0
            grade = self.defend(table, target, DODGE_ROLL, hit.dice + hampered, target.dexterity)
            if grade >= SUCCESS:
                return
            if grade == FUMBLE:
                table.tell("R16", "{target} stumbles into the blow", target)
                hit.times *= 2
        self.land(table, attacker, target, hit, shield)

    def land(self, table: Table, attacker: Combatant, target: Combatant, hit: Hit, shield: int) -> None:
        """R9, R11, R17, R19."""
        weapon = hit.weapon
        if hit.times > 1:
            table.tell("R11", "{times} times the damage dice", hit.times)
        rolled = table.total(attacker, DAMAGE_ROLL, weapon.damage.times(hit.times))
        absorbed = target.magic_resistance if weapon.magical else self.protection(target, weapon, shield)
        damage = max(0, rolled - absorbed)
        if absorbed:
            rule = "R19" if weapon.magical else "R18" if weapon.piercing else "R17"
            words = "[target:{target} absorbs {absorbed} of {rolled}, which leaves {damage}]"
            table.tell(rule, words, target, absorbed, rolled, damage)
        self.hurt(table, attacker, target, damage)
        if damage > 0 and target.is_standing() and (hit.aim is ARM or hit.aim is LEG):
            self.add_effect(target, CRIPPLED_ARM if hit.aim is ARM else CRIPPLED_LEG)
            table.tell("R9", "{target}'s {limb} is crippled", target, hit.aim.id)

    def protection(self, target: Combatant, weapon: Weapon, shield: int) -> int:
        """R17, R18."""
        if not weapon.piercing:
            return target.armor + shield
        return (target.armor + shield) // 2 if self.pierce_shield else target.armor // 2 + shield

    def fall(self, table: Table, source: Fighter | None, target: Combatant) -> None:
        table.tell("R20", "{target} is down", target)

    def conditions(self) -> list[str]:
        return [CRIPPLED_ARM, CRIPPLED_LEG]
