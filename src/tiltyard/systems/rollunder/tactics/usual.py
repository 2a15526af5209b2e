"""How a sensible person plays: aim, block and dodge when the odds say so.

An attack is forecast in three stages (roll, defense, damage), each asking the next for its mean.
So the wide damage roll is followed once, and not again for every way of getting to it.
"""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ACTION,
    ATTACK,
    END,
    MOVE,
    Ask,
    Case,
    Fighter,
    Forecast,
    Option,
    Reach,
    Table,
    Tactics,
)
from tiltyard.systems.rollunder.rules.attack import AIM, ARM, DEFENSE, LEG, NO_AIM, NORMAL, VITAL, Hit
from tiltyard.systems.rollunder.rules.fighter import Combatant, Grip, Weapon
from tiltyard.systems.rollunder.rules.turns import AMBUSHER, WEAPON, TurnRules

# Few fighters last longer than this once they are in the thick of it, so no limb counts for more turns.
HORIZON: Final = 4.0


def _banded(hp: int) -> int:
    """Overkill is worth nothing, so hit points count, in a few bands that forecasts can share."""
    return 4 if hp <= 5 else 9 if hp <= 12 else 18 if hp <= 24 else 34 if hp <= 48 else 90


@mypyc_attr(free_list_len=1)
class Blow(Case):
    """As much of an attack as a stage needs to know. Its `option` is an aim or a defense."""

    def __init__(
        self, weapon: Weapon, target: Combatant, dice: int, times: int, aim: Option, blocked: bool = False
    ) -> None:
        self.weapon = weapon.number
        self.hp = _banded(target.hp)
        self.dice = dice
        self.times = times
        self.blocked = blocked
        super().__init__(self.weapon, self.hp, dice, times, aim.number, int(blocked))
        self.option = aim

    def stage(self, attacker: Combatant, target: Combatant, aim: Option) -> Hit:
        """Give a trial's target these hit points, and make the hit."""
        target.hp = self.hp
        hit = Hit(attacker.weapons[self.weapon], aim, self.dice, self.times)
        hit.blocked = self.blocked
        return hit


def _still_has(fighter: Combatant, weapon: Weapon) -> bool:
    """False when the GM has changed the weapon in mid-attack, so that it can no longer be tried out."""
    return weapon.number < len(fighter.weapons) and fighter.weapons[weapon.number].sheet == weapon.sheet


def _tactics(fight: TurnRules) -> "RollUnderTactics":
    return cast(RollUnderTactics, fight.tactics)


def _aimed(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """What an attack is worth: the hit points that it takes, and any limb that it cripples."""
    tactics = _tactics(fight)
    target.hp = blow.hp
    hit = fight.roll_attack(table, attacker, target, attacker.weapons[blow.weapon], blow.option, blow.dice)
    attacker.effects = ()  # They have had their say, and later stages can be shared without them.
    if hit is None or fight.avoids(table, target, hit, fight.defense(table, attacker, target, hit)):
        return 0.0
    limb = tactics.limb_worth(attacker, target, hit.aim) if hit.aim is ARM or hit.aim is LEG else 0.0
    loss = _after_defense(tactics.landed, attacker, target, hit)
    return loss + limb * _after_defense(tactics.cripples, attacker, target, hit) if limb > 0 else loss


def _defended(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """The hit points that a defense leaves to be lost, negated so that more is better."""
    hit = blow.stage(attacker, target, NO_AIM)
    if fight.avoids(table, target, hit, blow.option):
        return 0.0
    return -_after_defense(_tactics(fight).landed, attacker, target, hit)


def _after_defense(stage: Forecast, attacker: Combatant, target: Combatant, hit: Hit) -> float:
    """A last stage's mean. No crippled limb bears on damage, so all who have one share it."""
    attacker.effects = target.effects = ()
    return stage.expect(attacker, target, Blow(hit.weapon, target, 0, hit.times, NO_AIM, hit.blocked))


def _landed(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """The hit points that a hit takes."""
    fight.land(table, attacker, target, blow.stage(attacker, target, NO_AIM))
    return float(blow.hp - target.hp)


def _cripples(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """Whether a hit on a limb cripples it."""
    fight.land(table, attacker, target, blow.stage(attacker, target, ARM))
    return float(len(target.effects))


def _hampered(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, limb: Option) -> float:
    """How far a crippled limb tips one exchange of attacks."""
    tactics = _tactics(fight)
    before = tactics.threat(attacker, target) - tactics.threat(target, attacker)
    fight.cripple(table, target, limb)
    return tactics.threat(attacker, target) - tactics.threat(target, attacker) - before


@mypyc_attr(allow_interpreted_subclasses=True)
class RollUnderTactics(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.aimed = Forecast(fight, _aimed)
        self.defended = Forecast(fight, _defended)
        self.landed = Forecast(fight, _landed)
        self.cripples = Forecast(fight, _cripples)
        self.hampered = Forecast(fight, _hampered)

    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        if question is ACTION:
            return self.action(fighter, options)
        if question is AIM:
            if ask.table.live and not _still_has(fighter, ask.about):
                return NO_AIM
            blow = Blow(ask.about, ask.other, ask.amount, 1, NO_AIM)
            return self.aimed.favorite(fighter, ask.other, blow, options)
        if question is DEFENSE:
            hit: Hit = ask.about
            if ask.table.live and not _still_has(ask.other, hit.weapon):
                return options[-1]
            blow = Blow(hit.weapon, fighter, hit.dice, hit.times, NO_AIM)
            return self.defended.favorite(ask.other, fighter, blow, options)
        if question is WEAPON:
            return self.best_grip(fighter, ask.other, cast(list[Grip], options))
        return super().choose(ask, fighter, options)

    def best_grip(self, fighter: Combatant, target: Combatant, grips: list[Grip]) -> Grip:
        best = grips[0]
        most = -1.0
        for grip in grips:
            worth = self.grip_worth(fighter, target, grip)
            if worth > most:
                best, most = grip, worth
        return best

    def grip_worth(self, fighter: Combatant, target: Combatant, grip: Grip) -> float:
        """The hit points that it takes, each weapon unaimed or at a vital spot, whichever does more."""
        worth = 0.0
        for weapon in grip.weapons:
            plain = self.aimed.expect(fighter, target, Blow(weapon, target, NORMAL.number, 1, NO_AIM))
            vital = self.aimed.expect(fighter, target, Blow(weapon, target, NORMAL.number, 1, VITAL))
            worth += max(plain, vital)
        return worth

    def threat(self, fighter: Combatant, target: Combatant) -> float:
        """The hit points that the fighter takes off the target in a turn, standing still."""
        most = 0.0
        for grip in fighter.grips:
            most = max(most, self.grip_worth(fighter, target, grip))
        return most

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        return self.threat(cast(Combatant, enemy), cast(Combatant, fighter))

    def limb_worth(self, attacker: Combatant, target: Combatant, limb: Option) -> float:
        """What a crippled limb is worth over the turns that its owner has left after this one."""
        turns = min(HORIZON, target.hp / max(1.0, self.threat(attacker, target)) - 1)
        return turns * self.hampered.expect(attacker, target, limb) if turns > 0 else 0.0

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
            return cast(Fighter, candidates[0])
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
