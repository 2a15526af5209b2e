"""The tactics' choices within one attack: stance, spending, bargains and maneuvers."""

from math import inf
from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import CLOSE, Option, holds_out, is_mark
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import Gear, Stance
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.situation import LOWEST_STATISTIC
from tiltyard.systems.crossroads.rules.terms import AGILITY, DEXTERITY, PARTIAL_PRICE, PLUS_ONE_PRICE
from tiltyard.systems.crossroads.tactics.control import Control
from tiltyard.systems.crossroads.tactics.matchups import ONE_ACTION, ONE_EDGE
from tiltyard.systems.crossroads.tactics.trials import Posture

# A reroll is bought if at least this many of the die's faces would do.
GOOD_FACES: Final = 3
# With this much Momentum, a result is improved even where that decides nothing.
PLENTY: Final = 5
NO_PRICE: Final = 99
# Besides its wounds, a hit is worth so many boxes for the Momentum and the maneuvers that it brings.
ANY_HIT: Final = 0.7
# A point of Momentum is worth this share of a hit.
MOMENTUM_WORTH: Final = 0.33
# The share of the enemy's harm that a1 on Avoidance is worth, with the Reactions that it earns.
GUARD: Final = 0.2
# A roll for a maneuver may earn Momentum and a Reaction too.
WINDFALL: Final = 1.8
# What it means to a fighter that its attacks rest on a statistic, where its best defense counts 1.
FOR_ATTACKS: Final = 0.5
# The same if so few injuries would put it Out of Action that it still has Major and Mortal boxes for them.
DRAINING: Final = 1.5
# One who shoots from behind a brawler draws this part of its share of the blows.
BEHIND: Final = 0.4
# One who has only to last minds its guard so many times as much.
STAYING_ALIVE: Final = 2.0
_DEFENSES: Final = [questions.DODGE_ROLL, questions.PARRY_ROLL, questions.BLOCK_ROLL, questions.RESIST_ROLL]
_SHOT: Final = [questions.SUNDER, questions.DISARM]
_MELEE: Final = [questions.PULL, *_SHOT]


def first_of(options: list[Option], wanted: Option, otherwise: Option) -> Option:
    return wanted if wanted in options else otherwise


@mypyc_attr(allow_interpreted_subclasses=True)
class Exchanges(Control):
    def bargains(self, throw: Throw, rival: Character) -> bool:
        """Whether a result of 0 would be for the roll's owner to settle."""
        if throw.roll is questions.ATTACK_ROLL or throw.roll is questions.MANEUVER_ROLL:
            return self.rules.bargainer(throw.who, rival) is throw.who
        return throw.roll in _DEFENSES and self.rules.bargainer(rival, throw.who) is throw.who

    def steps_from_winning(self, throw: Throw) -> int:
        """How many results lie between the roll and the one that it was made for."""
        if throw.roll is questions.KIT_ROLL or throw.roll is questions.TEST_ROLL:
            return 1
        return (0 if throw.roll is questions.HOLD_ROLL else 1) - throw.standing

    def price_of_winning(self, throw: Throw, rival: Character) -> int:
        """The least Momentum that is sure to turn the exchange."""
        steps = self.steps_from_winning(throw)
        if self.bargains(throw, rival) and 1 <= steps <= 2:
            return PARTIAL_PRICE + (steps - 1) * PLUS_ONE_PRICE * throw.short
        return PLUS_ONE_PRICE * throw.short if steps == 1 else NO_PRICE

    def purchase(self, throw: Throw, rival: Character, options: list[Option], funds: int) -> Option:
        """A sure win at the lowest price first, then a likely one."""
        momentum = throw.who.momentum
        price = self.price_of_winning(throw, rival)
        if momentum >= price:
            return questions.ACCEPT if price == PARTIAL_PRICE else questions.PLUS_ONE
        if price <= PLUS_ONE_PRICE and funds >= price:
            return first_of(options, questions.BORROW, questions.ACCEPT)
        steps = self.steps_from_winning(throw)
        if len(throw.faces) and 7 - throw.faces[0] - throw.short >= GOOD_FACES:
            if steps == 1:
                by_momentum = first_of(options, questions.MOMENTUM_REROLL, questions.ACCEPT)
                return first_of(options, questions.FATE_REROLL, by_momentum)
            if steps == 2 and momentum >= PARTIAL_PRICE and self.bargains(throw, rival):
                return first_of(options, questions.FATE_REROLL, questions.ACCEPT)
        return questions.PLUS_ONE if momentum >= PLENTY and throw.short == 1 else questions.ACCEPT

    def stance(self, me: Character, foe: Character, options: list[Option]) -> Option:
        """What a stance adds to its own two blows, against what it adds to its share of the enemy's."""
        rules = self.rules
        weapon = self.best_weapon(me, foe, rules.armory(me) or me.attacks)
        strike, rate = self.matchup(me, foe).strike(weapon), self.stakes(me, foe).rate
        base = self.edge(me, foe, weapon) - rules.quick_disadvantage
        near = [it for it in rules.enemies(me) if it.can_shoot or rules.distance(me, it) <= CLOSE]
        share = self.share_of_blows(me) * (STAYING_ALIVE if holds_out(rules, me) else 1.0)
        pressure = 2 * ONE_ACTION * share * sum([self.threat(enemy, me) for enemy in near], 0.0)
        best, most = options[0], -inf
        for option in options:
            stance = option if isinstance(option, Stance) else None
            edge, guard = (stance.attack, stance.avoidance) if stance else (0, 0)
            more = self.stances.expect(me, foe, Posture(weapon, option)) - strike.boxes
            dealt = strike.odds(base + edge) * (self.harm(strike, foe) + more + ANY_HIT)
            worth = 2 * dealt * rate + GUARD * guard * pressure
            if worth > most:
                best, most = option, worth
        return best

    def share_of_blows(self, me: Character) -> float:
        """The enemy goes for a mark, whose wounds count double, or else for whomever it has hurt most."""
        team = self.rules.in_action(me.team)
        if self.mark_of(me.team) is not None:
            return 2.0 if is_mark(self.rules, me) else 0.0
        lost = me.all_boxes - boxes_left(me)
        if lost > 0 and all(ally.all_boxes - boxes_left(ally) <= lost for ally in team):
            return 1.0
        is_behind = me.can_shoot and any(not ally.can_shoot for ally in team)
        return (BEHIND if is_behind else 1.0) / max(1, len(team))

    def bargain(self, me: Character, blow: Blow, options: list[Option]) -> Option:
        """Pay for any blow that matters. Else take Momentum, or the best that a miss can buy."""
        foe = blow.target if blow.attacker is me else blow.attacker
        if questions.PAY in options:
            strike = self.matchup(blow.attacker, blow.target).strike(blow.weapon)
            if blow.maneuver or strike.harm(blow.target) > 0:
                return questions.PAY
        if questions.UNSETTLE not in options:
            return questions.GIVE_WAY
        best, most = questions.GIVE_WAY, 0.0
        if self.rules.keeps_momentum(me) and me.momentum < terms.MOST_MOMENTUM:
            own_hit = self.matchup(me, foe).best.usual_harm * self.stakes(me, foe).rate
            most = MOMENTUM_WORTH * max(own_hit, self.matchup(foe, me).best.usual_harm * self.weight(me))
        if not foe.has(conditions.UNSETTLED):
            worth = 2 * ONE_EDGE * ONE_ACTION * self.threat(foe, me)
            if worth > most:
                best, most = questions.UNSETTLE, worth
        if questions.TRY_MANEUVER in options:
            for maneuver in _SHOT if blow.weapon.is_ranged() else _MELEE:
                if WINDFALL * self.attempt_worth(me, foe, maneuver) > most:
                    return questions.TRY_MANEUVER
        return best

    def on_hit(self, blow: Blow, options: list[Option]) -> Option:
        """Damage, unless holding the target is worth more. It never is if no other blow will follow."""
        me, foe = blow.attacker, blow.target
        harm = self.harm(self.matchup(me, foe).strike(blow.weapon), foe)
        if harm <= 0:
            return options[1]
        if blow.catches or blow.stands_alone or harm >= boxes_left(foe):
            return questions.DAMAGE
        worth = harm * self.stakes(me, foe).rate
        for maneuver in _SHOT if blow.weapon.is_ranged() else _MELEE:
            if self.control(me, foe, maneuver) > worth:
                return questions.MANEUVER
        return questions.DAMAGE

    def injury(self, me: Character, victim: Character) -> Option:
        """The part that the victim leans on more: to attack, to avoid, and to stay in action."""
        if victim is me:
            return questions.ARM if me.statistics[AGILITY] >= me.statistics[DEXTERITY] else questions.LEG
        leg, arm = self.reliance(me, victim, AGILITY), self.reliance(me, victim, DEXTERITY)
        return questions.LEG if leg >= arm else questions.ARM

    def reliance(self, me: Character, victim: Character, statistic: int) -> float:
        rules = self.rules
        value, styles = rules.statistic(victim, statistic), self.matchup(victim, me).best.weapon.styles
        attacks = any(it.number == statistic for it in styles) and not any(
            it.number != statistic and rules.statistic(victim, it.number) >= value for it in styles
        )
        parries = len(victim.held) > 0 and not self.matchup(me, victim).best.weapon.is_ranged()
        best = rules.statistic(victim, AGILITY)
        best = max(best, rules.statistic(victim, DEXTERITY)) if parries else best
        avoids = 0.0 if statistic == DEXTERITY and not parries else 1.0 / (1 + best - value)
        to_drain = max(1, value - LOWEST_STATISTIC + 1)
        to_come = 1 + victim.vigor() - (victim.health[terms.MINOR] - victim.wounds[terms.MINOR])
        return FOR_ATTACKS * attacks + avoids + (DRAINING if to_drain <= to_come else 1 / to_drain)

    def to_sunder(self, me: Character, foe: Character, things: list[Option]) -> Option:
        """Its shield, its armor or its heaviest weapon: whichever it would miss most."""
        armor, weapon = self.battering(me, foe), self.breakage(me, foe)
        if questions.SHIELD in things and self.breach(me, foe) > max(armor, weapon):
            return questions.SHIELD
        if questions.ARMOR in things and armor > weapon:
            return questions.ARMOR
        weights = [terms.weight_of(it.damage) if isinstance(it, Gear) else 0 for it in things]
        return things[weights.index(max(weights))]

    def maneuver(self, me: Character, foe: Character, options: list[Option], is_rolled: bool) -> Option:
        best, most = options[0], -1.0
        for option in options:
            worth = self.attempt_worth(me, foe, option) if is_rolled else self.control(me, foe, option)
            if worth > most:
                best, most = option, worth
        return best
