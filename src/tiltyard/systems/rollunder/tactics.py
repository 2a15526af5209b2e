"""How a sensible person plays: aim, block and dodge when the odds say so."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Ask, Fighter, Forecast, Option, Reach, Table, Tactics
from tiltyard.systems.rollunder.asks import AIM, AMBUSHER, CRIPPLED_ARM, DEFENSE, NORMAL, WEAPON
from tiltyard.systems.rollunder.attack import Hit
from tiltyard.systems.rollunder.fighter import Combatant, Grip
from tiltyard.systems.rollunder.turns import TurnRules

# Overkill is worth nothing, so a target's hit points count, in a few steps that forecasts can share.
HEALTH_STEPS: Final = [4, 10, 24, 80]
# A crippled arm about halves a fighter's attacks for good: worth this share of what it has left.
ARM_WORTH: Final = 0.25


def _health_step(fighter: Combatant) -> int:
    step = 0
    for most in HEALTH_STEPS:
        if fighter.hp <= most:
            return step
        step += 1
    return step - 1


def _loss(target: Combatant, hp: int, was_crippled: bool) -> float:
    crippled = target.has(CRIPPLED_ARM) and not was_crippled
    return hp - target.hp + (ARM_WORTH * target.hp if crippled else 0.0)


def _aimed(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    rest, aim = divmod(variant, 4)
    rest, dice = divmod(rest, 8)
    weapon, step = divmod(rest, 16)
    hp = target.hp = HEALTH_STEPS[step]
    was_crippled = target.has(CRIPPLED_ARM)
    fight.roll_attack(table, attacker, target, attacker.weapons[weapon], AIM.options[aim], dice)
    return _loss(target, hp, was_crippled)


def _defended(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    rest, choice = divmod(variant, 4)
    rest, dice = divmod(rest, 8)
    rest, times = divmod(rest, 8)
    weapon, step = divmod(rest, 16)
    hp = target.hp = HEALTH_STEPS[step]
    hit = Hit(attacker.weapons[weapon], AIM.options[0], dice, times)
    fight.meet(table, attacker, target, hit, fight.defenses(table, target, hit.weapon)[choice])
    return float(target.hp - hp)


@mypyc_attr(allow_interpreted_subclasses=True)
class RollUnderTactics(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.aimed = Forecast(fight, _aimed)
        self.defended = Forecast(fight, _defended)

    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        if question is ACTION:
            return self.action(fighter, options)
        if question is AIM:
            first = self.aim_variant(ask.about.number, ask.other, ask.amount)
            return options[self.aimed.best(fighter, ask.other, first, 4)]
        if question is DEFENSE:
            hit: Hit = ask.about
            first = (((hit.weapon.number * 16 + _health_step(fighter)) * 8 + hit.times) * 8 + hit.dice) * 4
            return options[self.defended.best(ask.other, fighter, first, len(options))]
        if question is WEAPON:
            return self.best_grip(fighter, ask.other, cast(list[Grip], options))
        return super().choose(ask, fighter, options)

    def aim_variant(self, weapon: int, target: Combatant, dice: int) -> int:
        return ((weapon * 16 + _health_step(target)) * 8 + dice) * 4

    def best_grip(self, fighter: Combatant, target: Combatant, grips: list[Grip]) -> Grip:
        best = grips[0]
        most = -1.0
        for grip in grips:
            worth = 0.0
            for weapon in grip.weapons:
                first = self.aim_variant(weapon.number, target, NORMAL.number)
                worth += self.aimed.expect(
                    fighter, target, first + self.aimed.best(fighter, target, first, 4)
                )
            if worth > most:
                best, most = grip, worth
        return best

    def action(self, fighter: Combatant, options: list[Option]) -> Option:
        if options[0] is ATTACK:
            return ATTACK
        if self.rules.map is None:
            return END
        # Having attacked, an archer backs off, and the others close on whoever is left.
        in_melee = fighter.longest_range == 1 and self.rules.has_target(fighter, 1)
        return END if in_melee or not fighter.weapons else MOVE

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        if ask.question is AMBUSHER:
            first: Fighter = candidates[0]
            return first
        return self.target(ask.table, fighter, candidates)

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        enemies = cast(list[Fighter], self.rules.enemies(fighter))
        if not enemies:
            return reach.start
        target = self.target(ask.table, fighter, enemies)
        hexes: int = fighter.longest_range
        if hexes > 1 and self.rules.in_range(fighter, target, hexes):
            return reach.away([enemy.at for enemy in enemies], target.at, hexes)
        return reach.toward(target.at, max(1, hexes), True)
