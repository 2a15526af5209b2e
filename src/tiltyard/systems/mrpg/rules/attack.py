"""One attack: the attack roll, the effect dice and the damage (M1 to M17)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Fighter, HitPointSystem, Roll, Table, option_id
from tiltyard.systems.mrpg.rules.fighter import Ability, Character, Condition, Weapon
from tiltyard.systems.mrpg.rules.questions import (
    ATTACK_ROLL,
    BONUS_ROLL,
    CRITICAL_HIT,
    DEFENSE_ROLL,
    DODGE_ROLL,
    EFFECT_DICE,
    EFFECT_ROLL,
    FULL_HIT,
    HIT,
    MISS,
    PERCENTAGE,
    RESISTANCE_ROLL,
    STRIKE,
    VORPAL,
)
from tiltyard.systems.mrpg.rules.words import tell_tier

_UNAFFECTED: Final[list[Condition]] = []


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackRules(HitPointSystem[Character]):
    def read(self, rulings: Any, setting: Any) -> None:
        self.attacker_wins_ties: bool = rulings.ties == "attacker"
        self.vorpal_is_automatic: bool = rulings.vorpal_99 == "automatic"
        self.massive_multiplier: int = rulings.massive_multiplier
        self.plus_on_strike: bool = rulings.plus_on_strike
        self.known_effects: dict[str, Condition] = {
            option_id(effect.name): Condition(effect, number)
            for number, effect in enumerate(setting.all_effects())
        }

    def strike(
        self,
        table: Table,
        attacker: Character,
        target: Character,
        weapon: Weapon,
        ability: Ability | None,
        sneak: bool,
    ) -> int:
        """M2, M5, M18. Gives the tier that landed, or MISS."""
        self.count_attack(table, attacker)
        outcome = HIT
        if sneak:
            table.tell("M5", "A sneak attack: {target} cannot react", target)
        elif ability is not None and ability.waives_roll:
            table.tell("M18", "{ability} needs no attack roll", ability.label)
        else:
            outcome = self.roll_attack(table, attacker, target, ability is not None and ability.resistible)
            table.merge("M3", outcome)
        if outcome == MISS:
            return MISS
        tier = self.roll_effect(table, attacker) if outcome == HIT else outcome
        self.land(table, attacker, target, weapon, ability, sneak, tier)
        return tier

    # The attack roll

    def roll_attack(self, table: Table, attacker: Character, target: Character, resistible: bool) -> int:
        """M1, M3, M6, M22. Gives MISS, HIT or VORPAL."""
        total = self.attack_total(table, attacker)
        vorpal = table.natural == 99
        if not (vorpal and self.vorpal_is_automatic) and (
            self.resists(table, target, total) if resistible else self.evades(table, target, total)
        ):
            return MISS
        if vorpal:
            table.tell("M6", "A natural 99")
        return VORPAL if vorpal else HIT

    def attack_total(self, table: Table, attacker: Character) -> int:
        """M3."""
        attack = attacker.attack
        for condition in self.conditions_on(attacker):
            attack += condition.attack
        return table.total(attacker, ATTACK_ROLL, PERCENTAGE, attack)

    def evades(self, table: Table, target: Character, total: int) -> bool:
        """M3, M4."""
        defense = target.defense
        dodge = target.dodge
        for condition in self.conditions_on(target):
            defense += condition.defense
            dodge += condition.dodge
        if self.opposes(table, target, DEFENSE_ROLL, defense, total):
            table.tell("M3", "{target} turns the attack aside", target)
            return True
        if target.can_dodge and self.opposes(table, target, DODGE_ROLL, dodge, total):
            table.tell("M4", "{target} dodges", target)
            return True
        return False

    def resists(self, table: Table, target: Character, total: int) -> bool:
        """M22."""
        resistance = target.resistance
        for condition in self.conditions_on(target):
            resistance += condition.resistance
        if self.opposes(table, target, RESISTANCE_ROLL, resistance, total):
            table.tell("M22", "{target} resists", target)
            return True
        return False

    def opposes(self, table: Table, target: Character, roll: Roll, bonus: int, total: int) -> bool:
        """M3's tie rule."""
        return table.passes(target, roll, PERCENTAGE, bonus, total + 1 if self.attacker_wins_ties else total)

    # Effect and damage

    def roll_effect(self, table: Table, attacker: Character) -> int:
        """M8, M9, M17."""
        low, middle, high = table.faces(attacker, EFFECT_ROLL, EFFECT_DICE)
        if low == 6:
            table.tell("M9", "Three sixes")
            return VORPAL
        return attacker.tier_by_face[middle if low == middle or middle == high else 0]

    def land(
        self,
        table: Table,
        attacker: Character,
        target: Character,
        weapon: Weapon,
        ability: Ability | None,
        sneak: bool,
        tier: int,
    ) -> None:
        """M7, M15."""
        if tier == VORPAL and not target.vorpal_resistant:
            table.tell("M7", "Vorpal! {attacker} kills {target} outright", attacker, target)
            self.hurt(table, attacker, target, target.hp)
            return
        damage = self.weapon_damage(table, attacker, weapon, min(tier, CRITICAL_HIT), tier == VORPAL)
        bonus = self.bonus_damage(table, attacker, ability, sneak)
        if bonus:
            words = "[attacker:{attacker} adds {bonus} bonus damage, for {damage} in all]"
            table.tell("M15", words, attacker, bonus, max(0, damage + bonus))
        self.hurt(table, attacker, target, damage + bonus)

    def weapon_damage(
        self, table: Table, attacker: Character, weapon: Weapon, tier: int, massive: bool
    ) -> int:
        """M7, M10 to M14, M17."""
        quality = weapon.quality if tier >= STRIKE else 0
        plus = weapon.plus if self.plus_counts(attacker, tier) else 0
        extra = weapon.extra if tier >= FULL_HIT else 0
        times = max(1, weapon.multiplier + attacker.multiplier) if tier == CRITICAL_HIT else 1
        facets = attacker.tier_damage[tier]
        again = self.massive_multiplier if massive else 1
        damage = ((weapon.base + quality + plus + extra) * times + facets) * again
        if table.live:
            terms = [weapon.base, quality, plus, extra]
            tell_tier(table, attacker, VORPAL if massive else tier, terms, times, facets, again, damage)
        return damage

    def plus_counts(self, attacker: Character, tier: int) -> bool:
        """M12, M13, M16."""
        return tier >= FULL_HIT or attacker.plus_on[tier] or (tier == STRIKE and self.plus_on_strike)

    def bonus_damage(self, table: Table, attacker: Character, ability: Ability | None, sneak: bool) -> int:
        """M15."""
        bonus = attacker.sneak_damage if sneak else 0
        for condition in self.conditions_on(attacker):
            bonus += condition.bonus_damage
        if ability is not None and ability.bonus_damage is not None:
            bonus += self.amount(table, attacker, BONUS_ROLL, ability.bonus_damage)
        return bonus

    def amount(self, table: Table, who: Character, roll: Roll, dice: Dice) -> int:
        """An ability's damage or healing. A bare number is no roll, and stays out of the log."""
        return (
            dice.low + table.standing_modifier(who, roll) if dice.is_fixed else table.total(who, roll, dice)
        )

    def fall(self, table: Table, source: Fighter | None, target: Character) -> None:
        """M24."""
        table.tell("M24", "{target} is down", target)

    def conditions_on(self, fighter: Character) -> list[Condition]:
        """What its effects do. One that the GM made up on the spot is only a label."""
        if not len(fighter.effects):
            return _UNAFFECTED
        known = self.known_effects
        return [known[effect.name] for effect in fighter.effects if effect.name in known]
