"""Gaining, losing and sharing Momentum (C26 to C29)."""

from typing import Any

from mypy_extensions import mypyc_attr

from tiltyard.kit import Table
from tiltyard.systems.crossroads.rules.conditions import ConditionRules
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.questions import ALLY, GIFT
from tiltyard.systems.crossroads.rules.terms import FATE_PRICE, MOST_MOMENTUM


@mypyc_attr(allow_interpreted_subclasses=True)
class MomentumRules(ConditionRules):
    def enlist(self, member: Any) -> Character:
        fighter = super().enlist(member)
        if not self.keeps_momentum(fighter):
            fighter.momentum = 0
        return fighter

    def keeps_momentum(self, fighter: Character) -> bool:
        """C26."""
        return fighter.player or self.npc_momentum

    def gain(self, table: Table, fighter: Character, points: int, reason: str) -> None:
        """C26, C27."""
        gained = min(points, MOST_MOMENTUM - fighter.momentum)
        if gained > 0 and self.keeps_momentum(fighter) and not fighter.is_down():
            fighter.momentum += gained
            if table.live:
                words = "{fighter} gains Momentum[fighter: for {reason}: +{gained}, now {momentum}]"
                table.tell("C27", words, fighter, reason, gained, fighter.momentum)

    def falter(self, table: Table, actor: Character) -> None:
        """C28."""
        if actor.momentum > 0:
            actor.momentum -= 1
            table.tell("C28", "{actor} loses Momentum[actor:: now {momentum}]", actor, actor.momentum)

    def spend(self, table: Table, fighter: Character, price: int, purchase: str) -> None:
        """C29."""
        fighter.momentum = max(0, fighter.momentum - price)
        words = "{fighter} spends {price} Momentum on {purchase}[fighter:, and has {momentum} left]"
        table.tell("C29", words, fighter, price, purchase, fighter.momentum)

    def spend_fate(self, table: Table, fighter: Character, purchase: str) -> None:
        """C31."""
        fighter.fate = max(0, fighter.fate - 1)
        words = "{fighter} spends a Fate Die on {purchase}[fighter:, and has {fate} left]"
        table.tell("C31", words, fighter, purchase, fighter.fate)

    def can_refresh_fate(self, fighter: Character) -> bool:
        return fighter.momentum >= FATE_PRICE and fighter.fate < fighter.most_fate

    def refresh_fate(self, table: Table, fighter: Character) -> None:
        """C29."""
        self.spend(table, fighter, FATE_PRICE, "refreshing a Fate Die")
        fighter.fate += 1

    def most_to_give(self, donor: Character, ally: Character) -> int:
        """C29: giving costs one more than arrives."""
        if donor.momentum < 2 or donor is ally or not (self.keeps_momentum(ally) and donor.is_fighting()):
            return 0
        return max(0, min(donor.momentum - 1, MOST_MOMENTUM - ally.momentum)) if ally.is_fighting() else 0

    def on_offer(self, fighter: Character) -> int:
        """The Momentum that a fighter's allies could give it between them."""
        offered = 0
        for ally in self.members[fighter.team]:
            offered += self.most_to_give(ally, fighter)
        return offered

    def can_share(self, donor: Character) -> bool:
        for ally in self.members[donor.team]:  # noqa: SIM110 - a generator costs an allocation
            if self.most_to_give(donor, ally) > 0:
                return True
        return False

    def share(self, table: Table, donor: Character, ally: Character, points: int) -> None:
        """C29."""
        donor.momentum = max(0, donor.momentum - points - 1)
        ally.momentum = min(MOST_MOMENTUM, ally.momentum + points)
        words = "{donor} spends {price} Momentum to give {ally} {points}"
        table.tell("C29", words, donor, points + 1, ally, points)

    def offer_momentum(self, table: Table, donor: Character) -> None:
        """C30: sharing when no roll is open."""
        allies = [ally for ally in self.members[donor.team] if self.most_to_give(donor, ally) > 0]
        if allies:
            ally = table.pick(donor, ALLY, allies)
            most = max(1, self.most_to_give(donor, ally))
            self.share(table, donor, ally, table.number(donor, GIFT, 1, most))
