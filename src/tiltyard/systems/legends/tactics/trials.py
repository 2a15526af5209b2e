"""What a blow, a power or a status does between two creatures, found by trying it under the real rules."""

import math
from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Case, Forecast, Option, Table, Tactics
from tiltyard.systems.legends.rules.content import ExtraAction, Power, Spell, Weapon
from tiltyard.systems.legends.rules.creature import STRUGGLING, WELL, Creature
from tiltyard.systems.legends.rules.questions import AIM, NO_AIM, TAKE
from tiltyard.systems.legends.rules.turns import TurnRules

# Overkill is worth nothing, so a target's hit points count, in a few steps that forecasts can share.
DYING: Final = 0
HALE: Final = 1000
# A target for measuring damage alone.
ENDLESS: Final = 1_000_000
# What is left of a long spell's worth for each further round, and for each attack that could break it.
EACH_ROUND_LATER: Final = 0.9
UNBROKEN: Final = 0.5
# A status is less sure to matter in each later turn, and is not counted past its third.
FIRST_TURN: Final = 0.8
LATER_TURN: Final = 0.5
TURNS_COUNTED: Final = 3
# As a reason to fell a healer first, its healing counts for less than blows, since it also heals itself.
# Against a deadline it counts for more, since blows cost no time.
AT_LEISURE: Final = 1
IN_HASTE: Final = 2
# Either way, one who can ward or bless its friends is so many times the danger.
WITH_A_BOON: Final = 1.3
# Toward felling an enemy healing counts for nothing.
BY_BLOWS: Final = 3
HEALING_COUNTS: Final = (1.0, 0.5, 1.5, 0.0)


def health(creature: Creature) -> int:
    hp = creature.hp if creature.stage == WELL else DYING
    return hp if hp == DYING else 3 if hp <= 3 else 6 if hp <= 7 else 12 if hp <= 14 else HALE


def _in_brief(health: int) -> int:
    """A case is found much faster if its numbers are small."""
    return -1 if health == HALE else -2 if health == ENDLESS else health


def share_of_a_round(later: int, attacks: float) -> float:
    """This round's share in a spell that takes so many more, with so many attacks in each to break it."""
    return math.pow(UNBROKEN, later * attacks) / (1 + later / math.pow(EACH_ROUND_LATER, later))


@mypyc_attr(acyclic=True, free_list_len=1)
class Blow(Case):
    """A weapon's blow, with the state that a forecast would otherwise lose."""

    def __init__(self, attacker: Creature, weapon: Weapon, health: int, aim: Option = NO_AIM) -> None:
        self.weapon, self.aim, self.health, self.is_dying = weapon, aim, health, attacker.stage != WELL
        super().__init__(weapon.number, aim.number, _in_brief(health), int(self.is_dying))
        self.option = aim


@mypyc_attr(acyclic=True, free_list_len=1)
class Use(Case):
    """A spell from its first round to its last, or an Extra Action, on a target of this health."""

    def __init__(self, user: Creature, power: Power, health: int) -> None:
        self.power, self.health, self.is_dying = power, health, user.stage != WELL
        super().__init__(power.number, _in_brief(health), int(self.is_dying))


def _set_up(case: Blow | Use, user: Creature, target: Creature) -> None:
    target.hp = ENDLESS if case.health == ENDLESS else min(target.max_hp, case.health)
    target.stage = STRUGGLING if case.health == DYING else WELL
    if case.is_dying:
        user.hp, user.stage = 0, STRUGGLING


def _use(fight: TurnRules, table: Table, user: Creature, target: Creature, power: Power) -> None:
    if not isinstance(power, Spell):
        fight.use_extra(table, user, target, cast(ExtraAction, power))
        return
    for casting_round in range(1, power.rounds):
        fight.feed(table, user, power, casting_round)
        if user.fed == 0:
            return
    fight.release(table, user, target, power)


def _trials(fight: TurnRules) -> "Trials":
    return cast(Trials, fight.tactics)


class _Before:
    """How a creature stood before a trial."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.hp = creature.hp
        self.stage = creature.stage
        self.statuses = [effect.name for effect in creature.effects]

    def loss(self, fight: TurnRules, foe: Creature) -> float:
        """Hit points lost since. To fall costs a round of its blows as well: half as it starts dying."""
        creature = self.creature
        loss = float(self.hp - creature.hp)
        if creature.stage > self.stage:
            is_outright = self.stage == WELL and not creature.is_standing()
            loss += _trials(fight).threat.expect(creature, foe) * (1.0 if is_outright else 0.5)
        return loss

    def whole_loss(self, fight: TurnRules, foe: Creature) -> float:
        """With what any new status costs it."""
        loss = self.loss(fight, foe)
        for effect in self.creature.effects:
            if effect.name not in self.statuses and effect.name in fight.statuses:
                loss -= _trials(fight).status_worth(self.creature, foe, effect.name, effect.turns)
        return loss


def _blow(fight: TurnRules, table: Table, attacker: Creature, target: Creature, blow: Blow) -> float:
    _set_up(blow, attacker, target)
    before = _Before(target)
    fight.strike(table, attacker, target, blow.weapon, blow.option)
    return before.loss(fight, attacker) if blow.health == ENDLESS else before.whole_loss(fight, attacker)


def _critical(fight: TurnRules, table: Table, attacker: Creature, target: Creature, blow: Blow) -> float:
    _set_up(blow, attacker, target)
    before = _Before(target)
    fight.aimed_hit(table, attacker, target, blow.weapon, blow.aim, True, blow.option is TAKE)
    return before.whole_loss(fight, attacker)


def _harm(fight: TurnRules, table: Table, user: Creature, target: Creature, use: Use) -> float:
    """Below 0 for healing."""
    _set_up(use, user, target)
    before = _Before(target)
    _use(fight, table, user, target, use.power)
    return before.loss(fight, user)


def _hold(fight: TurnRules, table: Table, user: Creature, target: Creature, use: Use) -> float:
    """Whether the power's status takes hold, or it makes the dying stable."""
    _set_up(use, user, target)
    fight.remove_effect(target, use.power.outcome.status)
    _use(fight, table, user, target, use.power)
    return float(target.stable or target.has(use.power.outcome.status))


def _backlash(fight: TurnRules, table: Table, user: Creature, target: Creature, use: Use) -> float:
    _set_up(use, user, target)
    before, spell = _Before(user), cast(Spell, use.power)
    for casting_round in range(1 if spell.roll_each_round else spell.rounds, spell.rounds + 1):
        if not fight.casting_roll(table, user, spell, casting_round):
            break
    fight.spring_delayed(table, user)
    return before.whole_loss(fight, target)


def _lingering(fight: TurnRules, table: Table, bearer: Creature, foe: Creature, _: object) -> float:
    bearer.hp = ENDLESS
    fight.suffer_statuses(table, bearer)
    return float(ENDLESS - bearer.hp)


def _threat(fight: TurnRules, table: Table, attacker: Creature, target: Creature, outlook: int) -> float:
    harm = _trials(fight).round_of_harm(attacker, target, HEALING_COUNTS[outlook])
    has_a_boon = any(not spell.on_enemy and len(spell.outcome.status) > 0 for spell in attacker.spells)
    return WITH_A_BOON * harm if has_a_boon and outlook in (AT_LEISURE, IN_HASTE) else harm


def _offense(fight: TurnRules, table: Table, bearer: Creature, foe: Creature, status: str) -> float:
    """How much more the bearer deals in a round with this status, less what the status does to it."""
    trials = _trials(fight)
    without = _output(trials, bearer, foe)
    fight.add_effect(bearer, status, LASTING)
    return _output(trials, bearer, foe) - without - trials.lingering.expect(bearer, foe)


def _output(trials: "Trials", creature: Creature, foe: Creature) -> float:
    """One who heals more than it harms is taken to do each for half of the time."""
    return (trials.round_of_harm(creature, foe) + trials.round_of_harm(creature, foe, healing=0.0)) / 2


def _defense(fight: TurnRules, table: Table, bearer: Creature, foe: Creature, status: str) -> float:
    """How much less the bearer takes from the foe in a round with this status."""
    without = _trials(fight).round_of_harm(foe, bearer, healing=0.0)
    fight.add_effect(bearer, status, LASTING)
    return without - _trials(fight).round_of_harm(foe, bearer, healing=0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Trials(Tactics):
    """Every worth is in hit points."""

    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.blow = Forecast(fight, _blow)
        self.critical = Forecast(fight, _critical)
        self.harm = Forecast(fight, _harm)
        self.hold = Forecast(fight, _hold)
        self.backlash = Forecast(fight, _backlash)
        self.lingering = Forecast(fight, _lingering)
        self.threat = Forecast(fight, _threat, effects=False)
        self.offense = Forecast(fight, _offense, effects=False)
        self.defense = Forecast(fight, _defense, effects=False)

    def round_of_harm(self, attacker: Creature, target: Creature, healing: float = 1.0) -> float:
        """The mean damage of its best action, or the damage that it heals. `threat` remembers it."""
        if self.rules.is_stunned(attacker):
            return 0.0
        most = 0.0
        for arms in attacker.arms:
            harm = 0.0
            for weapon in arms.weapons:
                aims = AIM.options[: 2 if weapon.precise else 1]
                blows = [Blow(attacker, weapon, ENDLESS, aim) for aim in aims]
                harm += max([self.blow.expect(attacker, target, blow) for blow in blows])
            most = max(most, harm)
        for spell in attacker.spells:
            if spell.on_enemy and spell.outcome.damage is not None:
                harm = self.harm.expect(attacker, target, Use(attacker, spell, ENDLESS))
                share = share_of_a_round(spell.rounds - 1, 0.25 if spell.take_no_damage else 0.0)
                most = max(most, share * min(harm, float(target.max_hp)))
            elif not spell.on_enemy and spell.outcome.heal is not None:
                healed = -self.harm.expect(attacker, target, Use(attacker, spell, 1))
                most = max(most, share_of_a_round(spell.rounds - 1, 0.0) * healed * healing)
        return most

    def turns_counted(self, status: str, turns: int) -> float:
        return FIRST_TURN + LATER_TURN * (min(turns or self.rules.statuses[status].turns, TURNS_COUNTED) - 1)

    def status_worth(
        self, bearer: Creature, foe: Creature, name: str, turns: int, foes: float = 1.0
    ) -> float:
        """To its bearer, with so many like this foe attacking it: below 0 if it does harm."""
        each_turn = self.offense.expect(bearer, foe, name) + foes * self.defense.expect(bearer, foe, name)
        return each_turn * self.turns_counted(name, turns)

    def weapon_worth(self, attacker: Creature, target: Creature, weapon: Weapon) -> float:
        blow = Blow(attacker, weapon, health(target))
        if weapon.precise and not attacker.rushing:
            blow = Blow(
                attacker, weapon, blow.health, self.blow.favorite(attacker, target, blow, AIM.options)
            )
        return self.blow.expect(attacker, target, blow)
