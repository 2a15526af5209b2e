"""How a sensible person plays: take what is worth the most hit points, dealt, saved or restored."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ACTION,
    ATTACK,
    END,
    LASTING,
    Ask,
    Case,
    Dice,
    Fighter,
    Forecast,
    Option,
    Table,
    Tactics,
)
from tiltyard.systems.mrpg.rules.abilities import ABILITY, WEAPON
from tiltyard.systems.mrpg.rules.attack import MISS
from tiltyard.systems.mrpg.rules.fighter import Ability, Character, Weapon
from tiltyard.systems.mrpg.rules.turns import TurnRules

# Few fighters last longer than this once they are in the thick of it, so no effect counts for more.
HORIZON: Final = 4


@mypyc_attr(free_list_len=1)
class Blow(Case):
    """A hit with a weapon or spell, and the ability that adds bonus damage to it, if any."""

    def __init__(self, weapon: Weapon, ability: Ability | None) -> None:
        self.weapon = weapon
        self.ability = None if ability is None or ability.bonus_damage is None else ability
        super().__init__(weapon.number, -1 if self.ability is None else self.ability.number)


def _lands(fight: TurnRules, table: Table, attacker: Character, target: Character, resistible: bool) -> float:
    return float(fight.roll_attack(table, attacker, target, resistible) != MISS)


def _harms(fight: TurnRules, table: Table, attacker: Character, target: Character, blow: Blow) -> float:
    fight.land(table, attacker, target, blow.weapon, blow.ability, False, fight.roll_effect(table, attacker))
    return float(target.max_hp - target.hp)


def _helps(fight: TurnRules, table: Table, bearer: Character, rival: Character, effect: str) -> float:
    """What one turn under an effect gains its bearer against a rival. Other effects are set aside."""
    tactics = cast(MRPGTactics, fight.tactics)
    bearer.effects = rival.effects = ()
    before = tactics.threat(bearer, rival) - tactics.threat(rival, bearer)
    fight.add_effect(bearer, effect)
    fight.suffer_effects(table, bearer)
    dealt = 0.0 if fight.is_stopped(bearer) else tactics.threat(bearer, rival)
    return dealt - tactics.threat(rival, bearer) - (bearer.max_hp - bearer.hp) - before


def _typical(dice: Dice | None) -> float:
    return 0.0 if dice is None else (dice.low + dice.high) / 2


@mypyc_attr(allow_interpreted_subclasses=True)
class MRPGTactics(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        # An attack is forecast in stages, so that all of a fighter's options share the wide attack roll.
        self.lands = Forecast(fight, _lands)
        self.harms = Forecast(fight, _harms)
        self.helps = Forecast(fight, _helps)

    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        if question is ACTION:
            plain = len(options) == 2 and options[0] is ATTACK
            return ATTACK if plain else self.best_action(ask.table, fighter, options)
        if question is ABILITY:
            return self.best_attack(fighter, ask.other, options)
        if question is WEAPON:
            return self.best_weapon(fighter, ask.other)
        return super().choose(ask, fighter, options)

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        ability = ask.about
        if isinstance(ability, Ability) and ability.stands_alone:
            return self.best_recipient(fighter, ability, candidates)
        return self.target(ask.table, fighter, candidates)

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        return self.threat(cast(Character, enemy), cast(Character, fighter))

    # Choosing

    def best_action(self, table: Table, fighter: Character, options: list[Option]) -> Option:
        """Free abilities that help come first. Any other must beat attacking."""
        best = END
        most = 0.0
        for option in options:
            if isinstance(option, Ability):
                recipient = self.best_recipient(fighter, option, self.recipients(fighter, option))
                worth = self.use_worth(fighter, recipient, option)
                if option.free and worth > 0:
                    return option
                if worth > most:
                    best, most = option, worth
        if options[0] is not ATTACK:
            return best
        if best is END:
            return ATTACK
        enemies = cast(list[Fighter], self.rules.enemies(fighter))
        target = cast(Character, self.target(table, fighter, enemies))
        if fighter.weapons and self.attack_worth(fighter, target, None) >= most:
            return ATTACK
        for ability in fighter.attack_abilities:
            if fighter.wait(ability) == 0 and self.attack_worth(fighter, target, ability) >= most:
                return ATTACK
        return best

    def best_attack(self, fighter: Character, target: Character, ways: list[Option]) -> Option:
        """A plain attack comes first and wins a tie, so no ability is spent for nothing."""
        best = ways[0]
        most = -1.0
        for way in ways:
            worth = self.attack_worth(fighter, target, way if isinstance(way, Ability) else None)
            if worth > most:
                best, most = way, worth
        return best

    def best_weapon(self, fighter: Character, target: Character) -> Weapon:
        best = fighter.weapons[0]
        for number in range(1, len(fighter.weapons)):
            weapon = fighter.weapons[number]
            if self.harm(fighter, target, weapon, None) > self.harm(fighter, target, best, None):
                best = weapon
        return best

    def recipients(self, user: Character, ability: Ability) -> list[Character]:
        if ability.on_enemy:
            return self.rules.enemies(user)
        return self.rules.friends(user) if ability.on_ally else [user]

    def best_recipient(self, user: Character, ability: Ability, candidates: list[Character]) -> Character:
        """The weakest wins a tie."""
        best = candidates[0]
        if len(candidates) > 1:
            most = -1.0
            for candidate in candidates:
                worth = self.use_worth(user, candidate, ability)
                if worth > most or (worth == most and candidate.hp < best.hp):
                    best, most = candidate, worth
        return best

    # What things are worth, in hit points

    def harm(self, attacker: Character, target: Character, weapon: Weapon, ability: Ability | None) -> float:
        """The mean damage of one hit."""
        return self.harms.expect(attacker, target, Blow(weapon, ability))

    def threat(self, attacker: Character, target: Character) -> float:
        """The mean damage of one attack with its best weapon or spell."""
        most = 0.0
        for weapon in attacker.arms:
            most = max(most, self.harm(attacker, target, weapon, None))
        return most * self.lands.expect(attacker, target, False)

    def chance(self, user: Character, target: Character, ability: Ability | None) -> float:
        if ability is not None and ability.resistible:
            return self.lands.expect(user, target, True)
        if ability is None or (ability.is_attack and not ability.waives_roll):
            return self.lands.expect(user, target, False)
        return 1.0

    def attack_worth(self, attacker: Character, target: Character, ability: Ability | None) -> float:
        weapon = None if ability is None else ability.weapon
        if weapon is None:
            weapon = self.best_weapon(attacker, target)
        if ability is not None and not self.rules.works_on(ability, target):
            ability = None
        harm = min(self.harm(attacker, target, weapon, ability), float(target.hp))
        chance = self.chance(attacker, target, ability)
        if ability is None:
            return chance * harm
        return chance * (ability.attacks * harm + self.hold_worth(attacker, target, ability, harm))

    def use_worth(self, user: Character, target: Character, ability: Ability) -> float:
        if not self.rules.works_on(ability, target):
            return 0.0
        harm = min(_typical(ability.bonus_damage), float(target.hp))
        worth = harm + self.hold_worth(user, target, ability, harm)
        return max(0.0, worth) * (self.chance(user, target, ability) if ability.resistible else 1.0)

    def hold_worth(self, user: Character, target: Character, ability: Ability, harm: float) -> float:
        """The healing and the effect of an ability that has worked, after dealing so much harm."""
        worth = self.healing_worth(target if ability.on_ally else user, ability)
        bearer = target if ability.on_enemy or ability.on_ally else user
        if ability.effect not in self.rules.known_effects or bearer.has(ability.effect):
            return worth
        turns = float(HORIZON if ability.duration == LASTING else min(ability.duration, HORIZON))
        if ability.on_enemy:
            # An effect is wasted on one who will not live to suffer it.
            hits_left = (target.hp - harm) / max(harm, self.threat(user, target), 1.0)
            return worth - min(turns, hits_left) * self.helps.expect(target, user, ability.effect)
        rivals = self.rules.enemies(bearer)
        return worth + turns * self.helps.expect(bearer, rivals[0], ability.effect) if rivals else worth

    def healing_worth(self, healed: Character, ability: Ability) -> float:
        """Healing waits until little of it is wasted, or its recipient is down to half."""
        healing = _typical(ability.healing)
        missing = float(healed.max_hp - healed.hp)
        return min(healing, missing) if missing >= min(healing, healed.max_hp / 2) else 0.0
