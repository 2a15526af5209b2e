"""The tactics' choices within one attack: stance, spending, bargains and maneuvers."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, NOBODY, Option
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Stance
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.terms import NO_BOX, PARTIAL_PRICE, PLUS_ONE_PRICE, count_of, free_box
from tiltyard.systems.crossroads.tactics.judgment import Judgment

# A reroll is bought if at least this many of the die's faces would do.
GOOD_FACES: Final = 3
# With this much Momentum, a result is improved even where that decides nothing.
PLENTY: Final = 5
NO_PRICE: Final = 99
_AVOIDANCE_ROLLS: Final = [questions.DODGE_ROLL, questions.PARRY_ROLL, questions.BLOCK_ROLL]


def offers(options: list[Option], wanted: Option) -> bool:
    return any(option is wanted for option in options)


def first_of(options: list[Option], wanted: Option, otherwise: Option) -> Option:
    return wanted if offers(options, wanted) else otherwise


@mypyc_attr(allow_interpreted_subclasses=True)
class Exchanges(Judgment):
    def bargains(self, throw: Throw, rival: Character) -> bool:
        """Whether a result of 0 would be for the roll's owner to settle."""
        if throw.roll is questions.ATTACK_ROLL:
            return self.rules.bargainer(throw.who, rival) is throw.who
        return throw.roll in _AVOIDANCE_ROLLS and self.rules.bargainer(rival, throw.who) is throw.who

    def steps_from_winning(self, throw: Throw) -> int:
        """How many results lie between the roll and the one that it was made for."""
        if throw.roll is questions.KIT_ROLL or throw.roll is questions.TEST_ROLL:
            return 1
        only_holds = throw.roll is questions.RESIST_ROLL or throw.roll is questions.HOLD_ROLL
        return (0 if only_holds else 1) - throw.standing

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

    def stance(self, me: Character, options: list[Option]) -> Option:
        """Its guard comes first once it is badly hurt, and its attack until then."""
        best = options[0]
        most = 0
        careful = self.is_in_peril(me)
        for option in options:
            if isinstance(option, Stance):
                offense = option.attack + count_of(option.damage)
                worth = offense + 2 * option.avoidance if careful else 2 * offense + option.avoidance
                if worth > most:
                    best, most = option, worth
        return best

    def bargain(self, me: Character, blow: Blow, options: list[Option]) -> Option:
        if offers(options, questions.PAY) and (
            blow.maneuver or self.harm(blow.attacker, blow.target, blow.weapon) > 0
        ):
            return questions.PAY
        if self.rules.keeps_momentum(me) and me.momentum < terms.MOST_MOMENTUM:
            return questions.GIVE_WAY
        return first_of(options, questions.UNSETTLE, questions.GIVE_WAY)

    def on_hit(self, blow: Blow, options: list[Option]) -> Option:
        target = blow.target
        if target.undead or len(target.resistances):
            return options[0] if self.harm(blow.attacker, target, blow.weapon) > 0 else options[1]
        # An archer is worth holding, unless the blow may well finish it.
        sturdy = target.vigor() > 2 and free_box(target.health, target.wounds, terms.MAJOR) != NO_BOX
        return questions.STOP if blow.catches and target.keeps_away and sturdy else options[0]

    def maneuver(self, me: Character, target: Character, options: list[Option]) -> Option:
        in_melee = self.rules.distance(me, target) == ADJACENT
        if me.keeps_away and in_melee and len(self.rules.ranges):
            return first_of(options, questions.PUSH, options[0])
        if target.guarding != NOBODY and in_melee:
            return first_of(options, questions.REPOSITION, options[0])
        # Prone would shelter the target from the next shot.
        return first_of(options, questions.DISARM, questions.HINDER) if me.keeps_away else options[0]
