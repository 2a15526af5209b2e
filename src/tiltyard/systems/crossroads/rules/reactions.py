"""Reactions, what opens them, and all else that is done out of turn (C13, C14, C30)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ATTACK, MOVE, Option, Table
from tiltyard.systems.crossroads.rules import questions
from tiltyard.systems.crossroads.rules.actions import ActionRules
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.terms import REACTION_PRICE

READIED: Final = "readied"
_INTERJECTIONS: Final = [
    [questions.PASS, *rest]
    for rest in questions.subsets(
        [questions.REACT, questions.REACT_BY_FATE, questions.SHARE, questions.REFRESH]
    )
]


@mypyc_attr(allow_interpreted_subclasses=True)
class ReactionRules(ActionRules):
    def choose_reaction(self, table: Table, fighter: Character, other: Character, paid: int) -> Option:
        """C13."""
        budget = self.reaction_budget(fighter, paid)
        if budget < 1:
            return questions.PASS
        options = [questions.PASS]
        self.offer_deeds(table, fighter, budget, options)
        table.hint(
            "Its Actions come out of {fighter}'s next turn. Owed so far: {owed}.", fighter, fighter.owed
        )
        return table.choose(fighter, questions.REACTION, options, other, None, budget)

    def take_reaction(self, table: Table, fighter: Character, action: Option, paid: int) -> None:
        """C13."""
        budget = self.reaction_budget(fighter, paid)
        table.tell("C13", "{fighter} Reacts", fighter)
        fighter.owed -= paid
        self.perform(table, fighter, action, budget)

    def react(self, table: Table, kind: str, fighter: Character, other: Character, amount: int) -> None:
        """C14: after a Successful Avoidance, or a Ready trigger, whose `amount` is the Action paid."""
        if kind == READIED and len(fighter.readied) == 0:
            return
        action = self.choose_reaction(table, fighter, other, amount)
        if action is not questions.PASS:
            if kind == READIED:
                fighter.readied = ""
            self.take_reaction(table, fighter, action, amount)

    def ready(self, table: Table, fighter: Character) -> None:
        """C12, C14."""
        self.pay(fighter, 1)
        trigger = table.choose(fighter, questions.TRIGGER, questions.TRIGGER.options)
        fighter.readied = trigger.id
        table.tell("C12", "{fighter} is ready[fighter: for this: {trigger}]", fighter, trigger.label)

    def is_trigger(self, trigger: str, action: Option) -> bool:
        if trigger == "moves":
            return action is MOVE or action is questions.RUN
        if trigger == "attacks":
            return (
                action is ATTACK
                or action is questions.QUICK
                or action is questions.CHARGE
                or action is questions.MANEUVER
            )
        return trigger == "casts" and action is questions.CAST

    def spring_triggers(self, actor: Character, action: Option) -> None:
        """C14."""
        for other in self.fighters:
            waits = len(other.readied) > 0 and other.team != actor.team and not actor.hidden
            sprung = waits and self.is_trigger(other.readied, action)
            if sprung and (READIED, other.index, actor.index, 1) not in self.queue:
                self.enqueue(READIED, other, actor, 1)

    def meet_power(self, attacker: Character, power: Gear) -> None:
        """C11, C13, C14: a spell aimed at an opponent is both an attack and a casting."""
        if not self.is_reacting(attacker):
            self.spring_triggers(attacker, ATTACK)
            if power.is_spell:
                self.spring_triggers(attacker, questions.CAST)

    def meet_charge(self, table: Table, charger: Character) -> None:
        """C13, C14: whoever is ready for a move comes before the Charge's attack."""
        for other in self.fighters:
            waits = other.readied == "moves" and other.team != charger.team and not charger.hidden
            if waits and charger.is_standing() and not self.is_reacting(charger):
                self.react(table, READIED, other, charger, 1)

    def open_window(self, table: Table, actor: Character) -> bool:
        """C14, C30: before each action, anyone else may cut in. Returns whether someone did."""
        for fighter in self.fighters:
            has_means = fighter.reaction or fighter.fate > 0 or fighter.momentum > 1
            if (
                has_means
                and fighter is not actor
                and fighter.is_fighting()
                and self.cut_in(table, fighter, actor)
            ):
                return True
        return False

    def interjections(self, fighter: Character) -> list[Option]:
        """C14, C29."""
        has_time = self.reaction_budget(fighter, 0) > 0
        reacts = has_time and (fighter.reaction or fighter.momentum >= REACTION_PRICE)
        by_fate = has_time and fighter.fate > 0 and not fighter.reaction
        shares = fighter.momentum > 1 and self.can_share(fighter)
        refreshes = self.can_refresh_fate(fighter)
        return _INTERJECTIONS[int(reacts) + 2 * int(by_fate) + 4 * int(shares) + 8 * int(refreshes)]

    def cut_in(self, table: Table, fighter: Character, actor: Character) -> bool:
        options = self.interjections(fighter)
        if table.live:
            table.note(questions.REACT, "earned" if fighter.reaction else "3 Momentum")
        choice = table.choose(fighter, questions.INTERJECT, options, actor)
        if choice is questions.PASS:
            return False
        if choice is questions.SHARE or choice is questions.REFRESH:
            self.spend_freely(table, fighter, choice)
            return True
        action = self.choose_reaction(table, fighter, actor, 0)
        if action is questions.PASS:
            return False
        if choice is questions.REACT_BY_FATE:
            self.spend_fate(table, fighter, "a Reaction")
        elif fighter.reaction:
            fighter.reaction = False
        else:
            self.spend(table, fighter, REACTION_PRICE, "a Reaction")
        self.take_reaction(table, fighter, action, 0)
        return True

    def offer_spending(self, fighter: Character, options: list[Option]) -> None:
        """C29: what Momentum buys with no Action."""
        if fighter.momentum > 1 and self.can_share(fighter):
            options.append(questions.SHARE)
        if self.can_refresh_fate(fighter):
            options.append(questions.REFRESH)

    def spend_freely(self, table: Table, fighter: Character, choice: Option) -> None:
        if choice is questions.SHARE:
            self.offer_momentum(table, fighter)
        else:
            self.refresh_fate(table, fighter)
