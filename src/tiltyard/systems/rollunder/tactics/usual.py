"""How a sensible person plays: aim, block and dodge when the odds say so.

An attack is forecast in three stages (roll, defense, damage), each asking the next for its mean.
So the wide damage roll is followed once, and not again for every way of getting to it.
"""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Ask, Fighter, Forecast, Option, Reach, Table, Tactics
from tiltyard.systems.rollunder.rules.attack import Hit
from tiltyard.systems.rollunder.rules.fighter import Combatant, Grip, Weapon
from tiltyard.systems.rollunder.rules.questions import (
    AIM,
    AMBUSHER,
    ARM,
    DEFENSE,
    LEG,
    NO_AIM,
    NORMAL,
    WEAPON,
)
from tiltyard.systems.rollunder.rules.turns import TurnRules

# Overkill is worth nothing, so a target's hit points count, in a few bands that forecasts can share.
BAND_TOPS: Final = (5, 12, 24, 48)
BAND_HP: Final = [4, 9, 18, 34, 90]
# Few fighters last longer than this once they are in the thick of it, so no limb counts for more turns.
HORIZON: Final = 4.0

# A variant packs what a stage needs to know. These bound the parts, which are all small.
BANDS: Final = 5
DICE: Final = 8
TIMES: Final = 16
CHOICES: Final = 4


def _band(fighter: Combatant) -> int:
    hp = fighter.hp
    return int(hp > BAND_TOPS[0]) + int(hp > BAND_TOPS[1]) + int(hp > BAND_TOPS[2]) + int(hp > BAND_TOPS[3])


def _still_has(fighter: Combatant, weapon: Weapon) -> bool:
    """False when the GM has changed the weapon in mid-attack, so that it can no longer be tried out."""
    if weapon.number >= len(fighter.weapons):
        return False
    return bool(fighter.weapons[weapon.number].sheet == weapon.sheet)


def _blow(weapon: Weapon, target: Combatant, dice: int, times: int) -> int:
    """The first of a blow's variants. A stage adds a choice to it: an aim, a defense or a block."""
    return (((weapon.number * BANDS + _band(target)) * DICE + dice) * TIMES + times) * CHOICES


def _staged(attacker: Combatant, target: Combatant, variant: int) -> tuple[Hit, int]:
    """Set a trial's target to the variant's hit points, and give the rest of it back."""
    rest, choice = divmod(variant, CHOICES)
    rest, times = divmod(rest, TIMES)
    rest, dice = divmod(rest, DICE)
    weapon, band = divmod(rest, BANDS)
    target.hp = BAND_HP[band]
    return Hit(attacker.weapons[weapon], NO_AIM, dice, times), choice


def _aimed(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    """What an attack is worth: the hit points that it takes, and any limb that it cripples."""
    tactics: RollUnderTactics = fight.tactics
    blow, aim = _staged(attacker, target, variant)
    hit = fight.roll_attack(table, attacker, target, blow.weapon, AIM.options[aim], blow.dice)
    attacker.effects = ()  # They have had their say, and later stages can be shared without them.
    if hit is None or fight.avoids(table, target, hit, fight.defense(table, attacker, target, hit)):
        return 0.0
    limb = tactics.limb_worth(attacker, target, hit.aim) if hit.aim is ARM or hit.aim is LEG else 0.0
    loss = _after_defense(tactics.landed, attacker, target, hit)
    return loss + limb * _after_defense(tactics.cripples, attacker, target, hit) if limb > 0 else loss


def _defended(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    """The hit points that a defense leaves to be lost, negated so that more is better."""
    hit, choice = _staged(attacker, target, variant)
    if fight.avoids(table, target, hit, fight.defenses(table, target, hit.weapon)[choice]):
        return 0.0
    return -_after_defense(fight.tactics.landed, attacker, target, hit)


def _after_defense(stage: Forecast, attacker: Combatant, target: Combatant, hit: Hit) -> float:
    """A last stage's mean. No crippled limb bears on damage, so all who have one share it."""
    attacker.effects = target.effects = ()
    return stage.expect(attacker, target, _blow(hit.weapon, target, 0, hit.times) + int(hit.blocked))


def _landed(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    """The hit points that a hit takes."""
    hit, blocked = _staged(attacker, target, variant)
    hit.blocked = bool(blocked)
    hp: int = target.hp
    fight.land(table, attacker, target, hit)
    return float(hp - target.hp)


def _cripples(fight: Any, table: Table, attacker: Any, target: Any, variant: int) -> float:
    """Whether a hit on a limb cripples it."""
    hit, blocked = _staged(attacker, target, variant)
    hit.blocked = bool(blocked)
    hit.aim = ARM
    fight.land(table, attacker, target, hit)
    return float(len(target.effects))


def _hampered(fight: Any, table: Table, attacker: Any, target: Any, limb: int) -> float:
    """How far a crippled limb tips one exchange of attacks."""
    tactics: RollUnderTactics = fight.tactics
    before = tactics.threat(attacker, target) - tactics.threat(target, attacker)
    fight.cripple(table, target, AIM.options[limb])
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
            first = _blow(ask.about, ask.other, ask.amount, 0)
            return options[self.aimed.best(fighter, ask.other, first, len(options))]
        if question is DEFENSE:
            hit: Hit = ask.about
            if ask.table.live and not _still_has(ask.other, hit.weapon):
                return options[-1]
            first = _blow(hit.weapon, fighter, hit.dice, hit.times)
            return options[self.defended.best(ask.other, fighter, first, len(options))]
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
            first = _blow(weapon, target, NORMAL.number, 0)
            worth += self.aimed.expect(fighter, target, first + self.aimed.best(fighter, target, first, 2))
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
        return turns * self.hampered.expect(attacker, target, limb.number) if turns > 0 else 0.0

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
