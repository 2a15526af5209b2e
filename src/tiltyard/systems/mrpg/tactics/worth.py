"""What attacks, effects and healing are worth, counted in hit points taken off the enemy."""

import math
from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    LASTING,
    Case,
    Dice,
    Fighter,
    Forecast,
    Table,
    Tactics,
    is_mark,
)
from tiltyard.systems.mrpg.rules.attack import MISS
from tiltyard.systems.mrpg.rules.fighter import Ability, Character, Weapon
from tiltyard.systems.mrpg.rules.turns import TurnRules
from tiltyard.systems.mrpg.tactics.race import TINY, Race, at_stake

# About how often in a round an event sets off a triggered ability. Answers to an attack are left out:
# they come whenever their owner is attacked, and so are no reason to fell it first.
TRIGGERS_A_ROUND: Final = {"turn_start": 1.0, "hit": 0.6, "kill": 0.15}
# Help that pays later counts for less, since the fight may not go as foreseen.
LATER: Final = 0.75
MOST_TURNS: Final = 3
# Healing and effects are less of a danger than blows, since they need a fit moment.
MISCHIEF: Final = 0.6
# A sneak attack that neither fells nor hurts a mark leaves the rest to blows that can miss.
UNFINISHED: Final = 0.6
# The scarcity of hit points in a team that has as many as its enemy. It runs from 1 to twice this.
EVEN: Final = 4


@mypyc_attr(acyclic=True, free_list_len=1)
class Blow(Case):
    """A hit with a weapon or spell, and the ability that adds bonus damage to it, if any."""

    def __init__(self, weapon: Weapon, ability: Ability | None, sneak: bool) -> None:
        adding = None if ability is None or ability.bonus_damage is None else ability
        super().__init__(weapon.number, -1 if adding is None else adding.number, int(sneak))
        self.weapon = weapon
        self.ability = adding
        self.sneak = sneak


@mypyc_attr(acyclic=True, free_list_len=1)
class Affliction(Case):
    """The effect of an ability."""

    def __init__(self, fight: TurnRules, ability: Ability) -> None:
        super().__init__(fight.known_effects[ability.effect].number)
        self.effect = ability.effect


def _typical(dice: Dice | None) -> float:
    return 0.0 if dice is None else (dice.low + dice.high) / 2


def _lands(fight: TurnRules, table: Table, attacker: Character, target: Character, resistible: bool) -> float:
    return float(fight.roll_attack(table, attacker, target, resistible) != MISS)


def _harms(fight: TurnRules, table: Table, attacker: Character, target: Character, blow: Blow) -> float:
    tier = fight.roll_effect(table, attacker)
    fight.land(table, attacker, target, blow.weapon, blow.ability, blow.sneak, tier)
    return float(target.max_hp - target.hp)


def _threat(fight: TurnRules, table: Table, attacker: Character, target: Character, scarcity: int) -> float:
    """The mean harm of a round: each ability as often as it is ready, and a plain attack between.

    With a `scarcity`, healing and effects count too.
    """
    worth = cast(Worth, fight.tactics)
    plain = worth.mean_harm(attacker, target, None) if attacker.weapons else 0.0
    actions, extra = [(plain, 1.0)], 0.0
    for ability in attacker.abilities:
        harm = worth.mean_harm(attacker, target, ability)
        ready = 1 / (ability.cooldown + 1)
        if scarcity > 0 and _is_support(ability):
            harm += LATER * worth.support(attacker, target, ability, _rate_at(scarcity))
            ready = min(ready, 1 / _turns_counted(ability)) if ability.effect else ready
        if ability.trigger:
            extra += harm * min(ready, TRIGGERS_A_ROUND.get(ability.trigger, 0.0))
        elif ability.free and not ability.is_attack:
            extra += harm * ready
        else:
            actions.append((harm, ready))
    turns = 1.0
    for harm, ready in sorted(actions, reverse=True):
        extra += harm * min(turns, ready)
        turns -= min(turns, ready)
    return extra


def _is_support(ability: Ability) -> bool:
    return len(ability.effect) > 0 or ability.healing is not None


def _turns_counted(ability: Ability) -> int:
    return MOST_TURNS if ability.duration == LASTING else min(MOST_TURNS, ability.duration)


def _rate_at(scarcity: int) -> float:
    """What one of a team's hit points is worth in its enemy's, in steps that forecasts can share."""
    return math.pow(1.5, scarcity - EVEN)


def _deals(fight: TurnRules, table: Table, bearer: Character, rival: Character, under: Affliction) -> float:
    """How much more harm the bearer of an effect deals in a round."""
    threat = cast(Worth, fight.tactics).threat
    before = threat.expect(bearer, rival)
    fight.add_effect(bearer, under.effect)
    return (0.0 if fight.is_stopped(bearer) else threat.expect(bearer, rival)) - before


def _takes(fight: TurnRules, table: Table, bearer: Character, rival: Character, under: Affliction) -> float:
    """By what part the attacks on the bearer of an effect do more harm."""
    threat = cast(Worth, fight.tactics).threat
    before = threat.expect(rival, bearer)
    fight.add_effect(bearer, under.effect)
    return (threat.expect(rival, bearer) - before) / max(before, TINY)


def _suffers(fight: TurnRules, table: Table, bearer: Character, rival: Character, under: Affliction) -> float:
    """The hit points that an effect costs its bearer in a turn."""
    fight.add_effect(bearer, under.effect)
    fight.suffer_effects(table, bearer)
    return float(bearer.max_hp - bearer.hp)


@mypyc_attr(allow_interpreted_subclasses=True)
class Worth(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        # An attack is forecast in stages, so that all of a fighter's options share the wide attack roll.
        self.lands = Forecast(fight, _lands)
        self.harms = Forecast(fight, _harms)
        self.threat = Forecast(fight, _threat)
        # Other effects are set aside, or each mix of them would be tried anew.
        self.deals = Forecast(fight, _deals, effects=False)
        self.takes = Forecast(fight, _takes, effects=False)
        self.suffers = Forecast(fight, _suffers, effects=False)
        self.usual_threat = Forecast(fight, _threat, "usual threat", effects=False)

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """Most effects soon pass, so they count only on the target of this very turn."""
        one, other = cast(Character, enemy), cast(Character, fighter)
        if self.rules.turn == one.index:
            return self.useful_harm(one, other)
        danger = self.usual_threat.expect(one, other)
        for ability in one.abilities:
            if _is_support(ability):
                return danger + MISCHIEF * self.mischief(one, other)
        return danger

    def useful_harm(self, attacker: Character, target: Character) -> float:
        """Most hits deal a weapon's base damage, and one point more than that takes a second hit."""
        harm = (self.threat if target.effects else self.usual_threat).expect(attacker, target)
        hit = 1
        for weapon in attacker.arms:
            hit = max(hit, weapon.base)
        hp = max(1, target.hp)
        if attacker.hidden:
            # A sneak attack lands on anyone.
            sure = hit + attacker.sneak_damage
            return float(min(hp, sure)) if sure >= hp or is_mark(self.rules, target) else UNFINISHED * sure
        hit = min(hit, target.max_hp)
        wasted = -hp % hit if hp <= 2 * hit else hit // 2
        return harm * hp / (hp + wasted)

    def mischief(self, enemy: Character, fighter: Character) -> float:
        """What its healing and effects add to its danger. They go against the fighter's strongest friend."""
        friends, enemies = self.rules.friends(fighter), self.rules.enemies(fighter)
        champion, most = fighter, 0.0
        for friend in friends:
            threat = self.usual_threat.expect(friend, enemy)
            if threat > most:
                champion, most = friend, threat
        ours, theirs = at_stake(self.rules, friends), at_stake(self.rules, enemies)
        scarcity = min(2 * EVEN, max(1, int(EVEN + 0.5 + math.log(ours / theirs) / math.log(1.5))))
        return self.usual_threat.expect(enemy, champion, scarcity) - self.usual_threat.expect(enemy, champion)

    def support(self, user: Character, rival: Character, ability: Ability, rate: float) -> float:
        """One use's healing and effect, in the rival's hit points. What guards only its user is no danger."""
        guards = rate if ability.on_ally or ability.on_enemy else 0.0
        worth = rate * _typical(ability.healing) if ability.on_ally else 0.0
        if ability.effect in self.rules.known_effects:
            under = Affliction(self.rules, ability)
            bearer, other = (rival, user) if ability.on_enemy else (user, rival)
            # About two attack it in a round.
            lost = 2 * self.usual_threat.expect(other, bearer) * self.takes.expect(bearer, other, under)
            lost += self.suffers.expect(bearer, other, under)
            dealt = self.deals.expect(bearer, other, under)
            each_turn = lost - guards * dealt if ability.on_enemy else dealt - guards * lost
            worth += max(0.0, each_turn) * _turns_counted(ability)
        if not self.rules.works_on(ability, rival) and ability.on_enemy:
            return 0.0
        is_blow = ability.is_attack
        return worth * (
            min(1.0, self.hits(user, rival, ability)) if is_blow else self.chance(user, rival, ability)
        )

    def best_weapon(self, fighter: Character, target: Character) -> Weapon:
        best = fighter.weapons[0]
        for weapon in fighter.weapons:
            if weapon is not best:
                harm = self.harms.expect(fighter, target, Blow(weapon, None, False))
                if harm > self.harms.expect(fighter, target, Blow(best, None, False)):
                    best = weapon
        return best

    def hit_harm(self, attacker: Character, target: Character, ability: Ability | None) -> float:
        """The mean damage of one hit with a special attack, a spell, or with None a plain attack."""
        weapon = None if ability is None else ability.weapon
        adding = ability if ability is not None and self.rules.works_on(ability, target) else None
        blow = Blow(weapon or self.best_weapon(attacker, target), adding, attacker.hidden)
        return self.harms.expect(attacker, target, blow)

    def hits(self, attacker: Character, target: Character, ability: Ability | None) -> float:
        """How many of its attacks land, on average."""
        if ability is None or not self.rules.works_on(ability, target):
            return 1.0 if attacker.hidden else self.lands.expect(attacker, target, False)
        if attacker.hidden or ability.waives_roll:
            return float(ability.attacks)
        return ability.attacks * self.lands.expect(attacker, target, ability.resistible)

    def chance(self, user: Character, target: Character, ability: Ability) -> float:
        """That an ability works when it is used outside an attack."""
        if not self.rules.works_on(ability, target):
            return 0.0
        return self.lands.expect(user, target, True) if ability.resistible else 1.0

    def mean_harm(self, user: Character, target: Character, ability: Ability | None) -> float:
        if ability is None or ability.is_attack:
            return self.hits(user, target, ability) * self.hit_harm(user, target, ability)
        if ability.bonus_damage is None:
            return 0.0
        return self.chance(user, target, ability) * _typical(ability.bonus_damage)

    def attack_worth(
        self, race: Race, attacker: Character, target: Character, ability: Ability | None
    ) -> float:
        hits, harm = self.hits(attacker, target, ability), self.hit_harm(attacker, target, ability)
        worth = hits * race.toward_felling(target, harm)
        if ability is None or not self.rules.works_on(ability, target):
            return worth
        return worth + min(1.0, hits) * self.hold_worth(race, attacker, target, ability, harm)

    def use_worth(self, race: Race, user: Character, target: Character, ability: Ability) -> float:
        harm = _typical(ability.bonus_damage)
        worth = race.toward_felling(target, harm) + self.hold_worth(race, user, target, ability, harm)
        return worth * self.chance(user, target, ability) if worth > 0 else 0.0

    def hold_worth(
        self, race: Race, user: Character, target: Character, ability: Ability, harm: float
    ) -> float:
        """The healing and the effect of an ability that has worked, after dealing so much harm."""
        worth = 0.0
        if ability.healing is not None:
            healed = target if ability.on_ally else user
            gained = min(_typical(ability.healing), float(healed.max_hp - healed.hp))
            worth = LATER * race.rate * gained * race.prospects(healed)[1] if gained > 0 else 0.0
        bearer = target if ability.on_enemy or ability.on_ally else user
        if ability.effect not in self.rules.known_effects or bearer.has(ability.effect):
            return worth
        turns = race.rounds if ability.duration == LASTING else min(race.rounds, float(ability.duration))
        under = Affliction(self.rules, ability)
        if ability.on_enemy:
            return worth + LATER * self.curse_worth(race, bearer, under, turns, bearer.hp - harm)
        if ability.free and bearer is user:
            turns += 1  # It serves in this turn too.
        return worth + LATER * self.boon_worth(race, bearer, under, turns)

    def curse_worth(self, race: Race, bearer: Character, under: Affliction, turns: float, hp: float) -> float:
        """An effect counts only while its bearer lives, and a weaker defense only while it is attacked."""
        if hp <= 0:
            return 0.0
        user = race.fighter
        wait, stake = race.prospects(bearer)
        turns = min(turns, wait + hp / race.pace)
        acting = max(0.0, turns - 1) if self.rules.is_stopped(bearer) else turns
        exposed = max(0.0, turns - wait) * race.pace * self.takes.expect(bearer, user, under)
        harm = min(hp, turns * self.suffers.expect(bearer, user, under) + exposed)
        return stake * harm - race.rate * acting * self.deals.expect(bearer, user, under)

    def boon_worth(self, race: Race, bearer: Character, under: Affliction, turns: float) -> float:
        foe = race.foe
        wait, stake = race.prospects(bearer)
        turns = min(turns, wait + bearer.hp / race.peril + 0.5)
        exposed = max(0.0, turns - wait) * race.peril * self.takes.expect(bearer, foe, under)
        harm = turns * self.suffers.expect(bearer, foe, under) + exposed
        # Enemies turn on one who is more open, but also away from one who is better guarded.
        return turns * self.deals.expect(bearer, foe, under) - race.rate * stake * harm / 2
