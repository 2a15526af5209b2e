"""How a sensible person plays."""

from typing import Any, cast

from mypy_extensions import mypyc_attr

from tiltyard import kit
from tiltyard.kit import Ask, Fighter, Option
from tiltyard.systems.crossroads.rules import questions
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.tactics.deeds import Deeds
from tiltyard.systems.crossroads.tactics.exchanges import first_of


@mypyc_attr(allow_interpreted_subclasses=True)
class CrossroadsTactics(Deeds):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        me: Character = fighter
        other: Character = ask.other
        if question is questions.INTERJECT:
            return self.interjection(me, other, options)
        if question is kit.ACTION:
            # An action with its target given is one attack, for exact odds.
            return self.action(ask, me, options, ask.amount) if other is me else options[0]
        if question is questions.LAST_RESORT:
            return self.way_out(me, options)
        if question is questions.AVOID:
            if ask.amount == 0 and me.fate > 0 and me.vigor() == 1 and questions.FATE_BOOST in options:
                return questions.FATE_BOOST
            return self.odds.best_defense(ask.about, options).kind
        if question is questions.STYLE:
            return self.best_style(ask.about, options)
        if question is questions.ON_HIT:
            return self.on_hit(ask.about, options)
        if question is questions.SPEND:
            return self.purchase(ask.about, other, options, ask.amount)
        if question is questions.ZERO:
            return self.bargain(me, ask.about, options)
        if question is questions.REACTION:
            return self.reaction(ask, me, options, ask.amount)
        if question is questions.WEAPON:
            return self.best_weapon(me, other, cast(list[Gear], options))
        return self.lesser_choice(ask, me, other, options)

    def lesser_choice(self, ask: Ask, me: Character, other: Character, options: list[Option]) -> Option:
        question = ask.question
        if question is questions.INJURE:
            return self.injury(me, other)
        if question is questions.WHICH_MANEUVER:
            return self.maneuver(me, other, options, ask.about is None)
        if question is questions.STANCE:
            return self.stance(me, other, options)
        if question is questions.PACE:
            return questions.QUICK_PACE
        if question is questions.TRIGGER:
            return first_of(options, self.trigger(me), options[0])
        if question is questions.HEADING:
            return self.heading(ask, me, options)
        if question is questions.WARD:
            ward = self.ward(ask.table, me)
            return options[0] if ward is None else first_of(options, ward.as_place, options[0])
        if question is kit.DESTINATION:
            return self.destination(ask.table, me, options, ask.about is questions.AWAY)
        if question is questions.THREAT:
            return self.enemy_among(ask.table, me, options, retreats=False)
        if (question is questions.SPELL or question is questions.ITEM) and other is me:
            care = self.best_care(me, [aid for aid in me.aids if aid in options], False)
            return options[0] if care is None else care.aid
        if question is questions.ITEM and other.team != me.team:
            return self.to_sunder(me, other, options)
        if question is questions.OPPORTUNITY and not self.strikes_leaver(me, other):
            return questions.PASS
        return options[0]

    def heading(self, ask: Ask, me: Character, options: list[Option]) -> Option:
        if self.wants_room(me):
            return first_of(options, questions.AWAY, options[0])
        if questions.BETWEEN in options and me.actions == 1 and self.ward(ask.table, me) is not None:
            return questions.BETWEEN
        return first_of(options, questions.TOWARD, options[0])

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        question = ask.question
        best: Character = candidates[0]
        meant = ask.meant(fighter, candidates)
        if meant is not None and (question is kit.TARGET or question is questions.ALLY):
            return meant
        if question is kit.TARGET:
            return self.quarry(ask.table, fighter, candidates)
        if question is questions.PATIENT:
            needs = [self.need(fighter, patient, ask.about) for patient in candidates]
            best = candidates[needs.index(max(needs))]
        elif question is questions.DONOR:
            funds = [donor.momentum for donor in candidates]
            best = candidates[funds.index(max(funds))]
        return best

    def number(self, ask: Ask, fighter: Any, low: int, high: int) -> int:
        """A donor gives what the open roll lacks, and no more."""
        if ask.about is None:
            return low
        throw, rival = cast(tuple[Throw, Character], ask.about)
        return max(1, min(high, self.price_of_winning(throw, rival) - throw.who.momentum))
