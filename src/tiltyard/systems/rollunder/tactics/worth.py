"""What an attack is worth, in the hit points that it brings its target nearer to falling.

An attack is forecast in three stages (roll, defense, damage), each asking the next for its mean.
So the wide damage roll is followed once, and not again for every way of getting to it.
"""

from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import Case, Fighter, Forecast, Option, Table, Tactics
from tiltyard.systems.rollunder.rules.attack import ARM, LEG, NO_AIM, NORMAL, VITAL, Hit
from tiltyard.systems.rollunder.rules.fighter import Combatant, Grip, Weapon
from tiltyard.systems.rollunder.rules.turns import TurnRules

# A target's share of its side's danger is counted in so many parts.
WHOLE_SHARE: Final = 8
# Laming one who is after a shooter does this part of the work of felling it.
END_OF_THE_CHASE: Final = 0.6


def _banded(hp: int) -> int:
    """Overkill is worth nothing, so hit points count, in a few bands that forecasts can share."""
    if hp <= 16:
        return 2 if hp <= 3 else 5 if hp <= 6 else 8 if hp <= 10 else 13
    return 20 if hp <= 24 else 30 if hp <= 38 else 50 if hp <= 70 else 110 if hp <= 180 else 330


@mypyc_attr(acyclic=True, free_list_len=1)
class Swing(Case):
    """An attack about to be rolled. Its `option` is the aim, and `share` what the target's arm matters.

    A target who `chases` needs its legs to get at a shooter.
    """

    def __init__(
        self, weapon: Weapon, target: Combatant, dice: int, aim: Option, share: int, chases: bool = False
    ) -> None:
        hp = _banded(target.hp)
        super().__init__(weapon.number, hp, dice, aim.number, share, int(chases))
        self.chases = chases
        self.weapon = weapon.number
        self.hp = hp
        self.dice = dice
        self.share = share
        self.option = aim


@mypyc_attr(acyclic=True, free_list_len=1)
class Blow(Case):
    """A hit about to land. Its `option` is the defense."""

    def __init__(self, hit: Hit, target: Combatant, dice: int) -> None:
        hp = _banded(target.hp)
        super().__init__(hit.weapon.number, hp, dice, hit.times, int(hit.blocked))
        self.hit = hit
        self.hp = hp

    def staged(self, attacker: Combatant, target: Combatant, aim: Option) -> Hit:
        """Give a trial's target these hit points, and its attacker a hit like this one."""
        target.hp = self.hp
        hit = Hit(attacker.weapons[self.hit.weapon.number], aim, self.hit.dice, self.hit.times)
        hit.blocked = self.hit.blocked
        return hit


def _worth_in(fight: TurnRules) -> "Worth":
    return cast(Worth, fight.tactics)


def _to_fell(fight: TurnRules, attacker: Combatant, target: Combatant) -> float:
    """The damage that it takes: a whole blow at the least. About half of the last one is wasted."""
    if not target.is_standing():
        return 0.0
    blow = 0.0
    for weapon in attacker.weapons:
        absorbed = fight.protection(target, Hit(weapon, NO_AIM, NORMAL.number, 1))
        blow = max(blow, (weapon.damage.low + weapon.damage.high) / 2 - absorbed, weapon.damage.high / 4)
    return max(blow, target.hp + blow / 2)


def _aimed(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, swing: Swing) -> float:
    """An attack's worth. A crippled limb is as good as its part of the damage still to be done."""
    worth, aim = _worth_in(fight), swing.option
    target.hp = swing.hp
    hit = fight.roll_attack(table, attacker, target, attacker.weapons[swing.weapon], aim, swing.dice)
    attacker.effects = ()  # They have had their say, and later stages can be shared without them.
    if hit is None or fight.avoids(table, target, hit, fight.defense(table, attacker, target, hit)):
        return 0.0
    part = worth.hampered.expect(attacker, target, aim) if aim is ARM or aim is LEG else 0.0
    if aim is ARM:
        part *= swing.share / WHOLE_SHARE
    elif aim is LEG and swing.chases:
        part += END_OF_THE_CHASE
    loss = _after_defense(worth.landed, attacker, target, hit)
    return loss + part * _after_defense(worth.crippled, attacker, target, hit) if part > 0 else loss


def _defended(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """What a defense leaves to be lost, negated so that more is better."""
    hit = blow.staged(attacker, target, NO_AIM)
    if fight.avoids(table, target, hit, blow.option):
        return 0.0
    return -_after_defense(_worth_in(fight).landed, attacker, target, hit)


def _after_defense(stage: Forecast, attacker: Combatant, target: Combatant, hit: Hit) -> float:
    """A last stage's mean. Neither limbs nor the attack's dice bear on damage, so all share it."""
    attacker.effects = target.effects = ()
    return stage.expect(attacker, target, Blow(hit, target, 0))


def _landed(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    hit = blow.staged(attacker, target, NO_AIM)
    before = _to_fell(fight, attacker, target)
    fight.land(table, attacker, target, hit)
    return before - _to_fell(fight, attacker, target)


def _crippled(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, blow: Blow) -> float:
    """The damage still to be done after a hit on a limb, if that cripples it."""
    fight.land(table, attacker, target, blow.staged(attacker, target, ARM))
    return _to_fell(fight, attacker, target) if target.effects else 0.0


def _hampered(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, limb: Option) -> float:
    """The part that a crippled arm takes off the target's attacks, or a leg off the time to fell it."""
    threat = _worth_in(fight).threat
    dealt, taken = threat.expect(target, attacker), threat.expect(attacker, target)
    fight.cripple(table, target, limb)
    if limb is ARM:
        return 1 - threat.expect(target, attacker) / dealt if dealt > 0 else 0.0
    return 1 - taken / max(taken, threat.expect(attacker, target)) if taken > 0 else 0.0


def _threat(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, variant: int) -> float:
    """The worth of a turn's attacks, standing still."""
    grips = fight.grips(table, attacker, target)
    return max([_worth_in(fight).grip_worth(attacker, target, grip) for grip in grips], default=0.0)


def _headway(fight: TurnRules, table: Table, attacker: Combatant, target: Combatant, hp: int) -> float:
    """The worth of a turn's attacks, or of one at the arm of a target who is half of its side's danger."""
    worth = _worth_in(fight)
    most = worth.threat.expect(attacker, target)
    target.hp = hp
    for weapon in attacker.weapons:
        swing = Swing(weapon, target, NORMAL.number, ARM, WHOLE_SHARE // 2)
        most = max(most, worth.aimed.expect(attacker, target, swing))
    return most


@mypyc_attr(allow_interpreted_subclasses=True)
class Worth(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.aimed = Forecast(fight, _aimed)
        self.defended = Forecast(fight, _defended)
        self.landed = Forecast(fight, _landed)
        self.crippled = Forecast(fight, _crippled)
        self.hampered = Forecast(fight, _hampered)
        self.threat = Forecast(fight, _threat)
        self.headway = Forecast(fight, _headway)

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """In its own turn a fighter also counts what it can take from the other by crippling an arm."""
        if self.rules.turn == enemy.index:
            return self.headway.expect(enemy, fighter, _banded(cast(Combatant, fighter).hp))
        return self.threat.expect(enemy, fighter)

    def grip_worth(self, fighter: Combatant, target: Combatant, grip: Grip) -> float:
        """With each weapon unaimed or at a vital spot, whichever does more."""
        worth = 0.0
        for weapon in grip.weapons:
            plain = self.aimed.expect(fighter, target, Swing(weapon, target, NORMAL.number, NO_AIM, 0))
            vital = self.aimed.expect(fighter, target, Swing(weapon, target, NORMAL.number, VITAL, 0))
            worth += max(plain, vital)
        return worth
