"""One attack: the attack roll, the effect dice and the damage (M1 to M17)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Effect, Fighter, HitPointSystem, Roll, Table, option_id, parse, pool
from tiltyard.systems.mrpg.gear import EffectSheet
from tiltyard.systems.mrpg.rules.fighter import DIALECT, Ability, Character, Condition, Weapon
from tiltyard.systems.mrpg.rules.tiers import CRITICAL_HIT, FULL_HIT, STRIKE, VORPAL, arithmetic, tell_tier

PERCENTAGE: Final = parse("d%", DIALECT)
EFFECT_DICE: Final = pool(3, 6)

ATTACK_ROLL: Final = Roll("attack", "to hit", "M3")
DEFENSE_ROLL: Final = Roll("defense", "to defend", "M3", opposed=True)
DODGE_ROLL: Final = Roll("dodge", "to dodge", "M4", opposed=True)
RESISTANCE_ROLL: Final = Roll("resistance", "to resist", "M22", opposed=True)
EFFECT_ROLL: Final = Roll("effect", "the effect dice", "M8", summed=False)
BONUS_ROLL: Final = Roll("bonus_damage", "bonus damage", "M15")
# The effect dice have no total, and so take no modifier.
ROLLS: Final = (ATTACK_ROLL, DEFENSE_ROLL, DODGE_ROLL, RESISTANCE_ROLL, BONUS_ROLL)

# An attack roll gives MISS, HIT or VORPAL. The effect dice then grade a HIT into a tier.
MISS: Final = -2
HIT: Final = -1

_ONLY_A_LABEL: Final = Condition(EffectSheet(name="label"), -1)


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
        """M2, M5, M18: the attack roll, then the effect dice, then damage. A sneak attack skips the first,
        as does an ability that waives it. Gives the tier that landed, or MISS."""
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

    def roll_attack(self, table: Table, attacker: Character, target: Character, resistible: bool) -> int:
        """M1, M3, M6, M22: the attack must get past Defense and Dodge, or Resistance if it is resistible.
        A natural 99 is VORPAL whatever they roll, or by a ruling only if it hits."""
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
        """M3: a percentage plus Attack."""
        attack = attacker.attack + sum(self.condition_of(effect).attack for effect in attacker.effects)
        return table.total(attacker, ATTACK_ROLL, PERCENTAGE, attack)

    def evades(self, table: Table, target: Character, total: int) -> bool:
        """M3, M4: the target rolls a percentage plus Defense. If that fails and it is proficient, it rolls
        another plus Dodge, against the same total."""
        defense = target.defense + sum(self.condition_of(effect).defense for effect in target.effects)
        if self.opposes(table, target, DEFENSE_ROLL, defense, total):
            table.tell("M3", "{target} turns the attack aside", target)
            return True
        dodge = target.dodge + sum(self.condition_of(effect).dodge for effect in target.effects)
        if target.can_dodge and self.opposes(table, target, DODGE_ROLL, dodge, total):
            table.tell("M4", "{target} dodges", target)
            return True
        return False

    def resists(self, table: Table, target: Character, total: int) -> bool:
        """M22: the target rolls a percentage plus Resistance."""
        bonus = target.resistance + sum(self.condition_of(effect).resistance for effect in target.effects)
        if self.opposes(table, target, RESISTANCE_ROLL, bonus, total):
            table.tell("M22", "{target} resists", target)
            return True
        return False

    def opposes(self, table: Table, target: Character, roll: Roll, bonus: int, total: int) -> bool:
        """M3: the attack must beat the target's total, or by a ruling only match it."""
        return table.passes(target, roll, PERCENTAGE, bonus, total + 1 if self.attacker_wins_ties else total)

    def roll_effect(self, table: Table, attacker: Character) -> int:
        """M8, M9, M17: three 6s on 3d6 are Vorpal. Else matching 4s are a Strike, 5s a Full Hit, 6s a
        Critical and the rest a Glancing Blow, unless the attacker's facets regrade them."""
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
        """M7, M15: a Vorpal hit kills, or deals massive damage to one who is Vorpal-resistant.
        Bonus damage comes last, and is never multiplied."""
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
        """M7, M10 to M14, M17: a Glancing Blow deals the base. A Strike adds quality, a Full Hit the plus
        and extra too, and a Critical multiplies that. Facets then add. Massive damage multiplies again."""
        quality = weapon.quality if tier >= STRIKE else 0
        plus = weapon.plus if self.plus_counts(attacker, tier) else 0
        extra = weapon.extra if tier >= FULL_HIT else 0
        times = max(1, weapon.multiplier + attacker.multiplier) if tier == CRITICAL_HIT else 1
        facets = attacker.tier_damage[tier]
        again = self.massive_multiplier if massive else 1
        damage = ((weapon.base + quality + plus + extra) * times + facets) * again
        if table.live:
            worked = arithmetic(weapon.base, quality, plus, extra, times, facets, again)
            tell_tier(table, attacker, VORPAL if massive else tier, worked, damage)
        return damage

    def plus_counts(self, attacker: Character, tier: int) -> bool:
        """M12, M13, M16: the plus counts from a Full Hit up, and lower only by a facet or a ruling."""
        return tier >= FULL_HIT or attacker.plus_on[tier] or (tier == STRIKE and self.plus_on_strike)

    def bonus_damage(self, table: Table, attacker: Character, ability: Ability | None, sneak: bool) -> int:
        """M15: a sneak attack, effects on the attacker and the ability used each add to a hit."""
        bonus = attacker.sneak_damage if sneak else 0
        bonus += sum(self.condition_of(effect).bonus_damage for effect in attacker.effects)
        if ability is not None and ability.bonus_damage is not None:
            bonus += self.amount(table, attacker, BONUS_ROLL, ability.bonus_damage)
        return bonus

    def amount(self, table: Table, who: Character, roll: Roll, dice: Dice) -> int:
        """An ability's damage or healing. A bare number is no roll, and stays out of the log."""
        if dice.is_fixed:
            return dice.low + table.standing_modifier(who, roll)
        return table.total(who, roll, dice)

    def fall(self, table: Table, source: Fighter | None, target: Character) -> None:
        """M24: at 0 hit points a fighter is down."""
        table.tell("M24", "{target} is down", target)

    def condition_of(self, effect: Effect) -> Condition:
        """What an effect does. One that the GM made up on the spot does nothing."""
        return self.known_effects.get(effect.name, _ONLY_A_LABEL)
