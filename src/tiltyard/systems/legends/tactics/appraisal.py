"""What each choice is worth to the tactics, in hit points, by trying it under the real rules."""

from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Case, Forecast, Option, Table, Tactics, knows
from tiltyard.systems.legends.rules.content import ExtraAction, Power, Spell, Weapon
from tiltyard.systems.legends.rules.creature import STRUGGLING, WELL, Creature
from tiltyard.systems.legends.rules.questions import AIM, NO_AIM, TAKE
from tiltyard.systems.legends.rules.turns import TurnRules

# Overkill is worth nothing, so a target's hit points count, in a few steps that forecasts can share.
FRAIL: Final = 4
WORN: Final = 12
HALE: Final = 1000
# A status is less sure to matter after its first turn, and is not counted past its third.
LATER_TURN: Final = 0.5
TURNS_COUNTED: Final = 3
# Making a dying ally stable is worth this share of its hit points.
RESCUE: Final = 0.75

# Who a power is tried on.
FOE: Final = 0
BYSTANDER: Final = 1
WOUNDED: Final = 2
DYING: Final = 3
ITSELF: Final = 4


def _health(target: Creature) -> int:
    return FRAIL if target.hp <= FRAIL else WORN if target.hp <= WORN else HALE


class Blow(Case):
    """A weapon's blow, with the state that a forecast would otherwise lose."""

    def __init__(self, attacker: Creature, target: Creature, weapon: Weapon, aim: Option = NO_AIM) -> None:
        self.weapon, self.aim = weapon, aim
        self.health, self.is_dying = _health(target), attacker.stage != WELL
        super().__init__(weapon.number, aim.number, self.health, int(self.is_dying))
        self.option = aim


class Use(Case):
    """A power used on somebody in this role."""

    def __init__(self, user: Creature, other: Creature, power: Power, role: int) -> None:
        self.power, self.role = power, role
        self.health, self.is_dying = _health(other) if role <= BYSTANDER else HALE, user.stage != WELL
        super().__init__(power.number, role, self.health, int(self.is_dying))


def _set_up(case: Blow | Use, user: Creature, target: Creature) -> None:
    target.hp = min(target.max_hp, case.health)
    user.stage = STRUGGLING if case.is_dying else WELL


class _Standing:
    """How a creature stood before a trial."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.hp = creature.hp
        self.statuses = [effect.name for effect in creature.effects]

    def gain(self, fight: TurnRules, foe: Creature) -> float:
        """Hit points gained since, and the worth of any new status in a fight against `foe`."""
        creature = self.creature
        gain = float(creature.hp - self.hp)
        for effect in creature.effects:
            if effect.name not in self.statuses and effect.name in fight.statuses:
                gain += cast(Appraisal, fight.tactics).status_worth(creature, foe, effect.name, effect.turns)
        return gain


def _blow(fight: TurnRules, table: Table, attacker: Creature, target: Creature, weapon_number: int) -> float:
    """One weapon's unaimed damage."""
    if fight.is_stunned(attacker):
        return 0.0
    hp = target.hp = 1_000_000
    fight.strike(table, attacker, target, attacker.weapons[weapon_number], NO_AIM)
    return float(hp - target.hp)


def _lingering(fight: TurnRules, table: Table, bearer: Creature, foe: Creature, _: object) -> float:
    fight.suffer_statuses(table, bearer)
    return float(bearer.max_hp - bearer.hp)


def _borne(fight: TurnRules, table: Table, bearer: Creature, foe: Creature, status: str) -> float:
    """How much better a round of blows goes for the bearer with this status than without."""
    tactics = cast(Appraisal, fight.tactics)
    bearer.effects = foe.effects = ()
    without = tactics.round_of_blows(bearer, foe)
    fight.add_effect(bearer, status, LASTING)
    return tactics.round_of_blows(bearer, foe) - without


def _aimed(fight: TurnRules, table: Table, attacker: Creature, target: Creature, blow: Blow) -> float:
    _set_up(blow, attacker, target)
    before = _Standing(target)
    fight.strike(table, attacker, target, blow.weapon, blow.option)
    return -before.gain(fight, attacker)


def _critical(fight: TurnRules, table: Table, attacker: Creature, target: Creature, blow: Blow) -> float:
    _set_up(blow, attacker, target)
    before = _Standing(target)
    fight.aimed_hit(table, attacker, target, blow.weapon, blow.aim, True, blow.option is TAKE)
    return -before.gain(fight, attacker)


def _used(fight: TurnRules, table: Table, user: Creature, other: Creature, use: Use) -> float:
    """A spell from its first round to its last, or an Extra Action, less what backlash costs."""
    role, power = use.role, use.power
    _set_up(use, user, other)
    if role in (WOUNDED, DYING):
        other.hp = other.max_hp // 3 if role == WOUNDED else 0
        other.stage = WELL if role == WOUNDED else STRUGGLING
    own, theirs = _Standing(user), _Standing(other)
    target = user if role == ITSELF else other
    if isinstance(power, Spell):
        while user.fed + 1 < power.rounds:
            fight.feed(table, user, power, user.fed + 1)
            if user.fed == 0:
                break
        if user.fed + 1 == power.rounds:
            fight.release(table, user, target, power)
        fight.spring_delayed(table, user)
    else:
        fight.use_extra(table, user, target, cast(ExtraAction, power))
    if role == BYSTANDER:
        return theirs.gain(fight, user)
    if role == FOE:
        return own.gain(fight, other) - theirs.gain(fight, user)
    rescue = RESCUE * other.max_hp if other.stable else 0.0
    return own.gain(fight, other) + theirs.gain(fight, user) + rescue


@mypyc_attr(allow_interpreted_subclasses=True)
class Appraisal(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.blow = Forecast(fight, _blow)
        self.lingering = Forecast(fight, _lingering)
        self.borne = Forecast(fight, _borne)
        self.aimed = Forecast(fight, _aimed)
        self.critical = Forecast(fight, _critical)
        self.used = Forecast(fight, _used)

    def blows(self, attacker: Creature, target: Creature) -> float:
        most = 0.0
        for arms in attacker.arms:
            most = max(most, sum([self.blow.expect(attacker, target, each.number) for each in arms.weapons]))
        return most

    def round_of_blows(self, fighter: Creature, foe: Creature) -> float:
        return self.blows(fighter, foe) - self.blows(foe, fighter) - self.lingering.expect(fighter, foe)

    def status_worth(self, bearer: Creature, foe: Creature, name: str, turns: int) -> float:
        """To its bearer: below 0 if it does harm."""
        status = self.rules.statuses[name]
        each_turn = self.borne.expect(bearer, foe, name)
        if bearer.standoff == 1 and foe.standoff > 1 and (status.stops_movement or status.halves_movement):
            # It may cost a brawler the turn in which it would have closed in.
            each_turn -= self.blows(bearer, foe) * (0.5 if status.stops_movement else 0.25)
        return each_turn * (1 + LATER_TURN * (min(turns or status.turns, TURNS_COUNTED) - 1))

    def weapon_worth(self, attacker: Creature, target: Creature, weapon: Weapon) -> float:
        blow = Blow(attacker, target, weapon)
        if weapon.precise and not attacker.rushing:
            blow = Blow(attacker, target, weapon, self.aimed.favorite(attacker, target, blow, AIM.options))
        return self.aimed.expect(attacker, target, blow)

    def tried(self, user: Creature, other: Creature, power: Power, role: int) -> float:
        return self.used.expect(user, other, Use(user, other, power, role))

    def power_worth(self, user: Creature, target: Creature, power: Power, foe: Creature) -> float:
        """One use of it on this target. `foe` is the enemy against whom a boon would count."""
        outcome = power.outcome
        if power.on_enemy:
            worth = self.tried(user, target, power, FOE)
        elif outcome.heal is not None:
            worth = self.healing_worth(user, target, power)
        elif len(outcome.status) > 0 and target.is_standing() and not target.has(outcome.status):
            is_pressed = self.rules.distance(target, foe) <= foe.speed + foe.standoff
            worth = self.tried(user, foe, power, ITSELF) if is_pressed else 0.0
        else:
            return 0.0
        if power.has_shape:
            for other in self.rules.covered(user, target, power):
                if other is not target and knows(user, other):
                    gain = self.tried(user, other, power, BYSTANDER)
                    worth += gain * 2 if other.team == user.team else -gain
        return worth

    def healing_worth(self, user: Creature, target: Creature, power: Power) -> float:
        if target.is_slipping():
            return self.tried(user, target, power, DYING)
        if target.stage == WELL and target.hp * 2 <= target.max_hp:
            return self.tried(user, target, power, WOUNDED)
        return 0.0
