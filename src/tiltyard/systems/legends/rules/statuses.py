"""Status effects, and the unfavorable rolls that they and dying bring (L24, L36)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Effect, HitPointSystem, Roll, Table, pool
from tiltyard.systems.legends.rules.content import Status
from tiltyard.systems.legends.rules.creature import WELL, Creature
from tiltyard.systems.legends.rules.questions import LINGERING_ROLL

D20: Final = pool(1, 20)
WORSE_D20: Final = pool(1, 20, -1)
ROLL_AGAIN: Final = "Unfavorable: roll again, and the worse result counts"


@mypyc_attr(allow_interpreted_subclasses=True)
class StatusRules(HitPointSystem[Creature]):
    def read(self, rulings: Any, setting: Any) -> None:
        self.status_list: list[Status] = [
            Status(sheet, number) for number, sheet in enumerate(setting.all_statuses())
        ]
        self.statuses: dict[str, Status] = {status.id: status for status in self.status_list}

    def conditions(self) -> list[str]:
        return list(self.statuses)

    def statuses_on(self, fighter: Creature) -> list[Status]:
        statuses: list[Status] = []
        for effect in fighter.effects:
            status = self.statuses.get(effect.name)
            if status is not None:
                statuses.append(status)
        return statuses

    def cause_status(
        self, table: Table, rule: str, target: Creature, name: str, turns: int, anchor: Creature
    ) -> None:
        """L24. A second dose never shortens the first."""
        if target.is_dead():
            return
        turns = turns or self.statuses[name].turns
        earlier = target.effect(name)
        if earlier is None or 0 <= earlier.turns < turns:
            self.add_effect(target, name, turns, 0, anchor)
        if table.live:
            span = "1 turn" if turns == 1 else f"{turns} turns"
            words = "{target} is {status} for {span}" + ("" if anchor is target else " of {anchor}'s")
            table.tell(rule, words, target, name.replace("_", " "), span, anchor)

    def effect_ends(self, table: Table, fighter: Creature, effect: Effect) -> None:
        if table.live and not fighter.is_dead():
            table.tell("L24", "{fighter} is no longer {status}", fighter, effect.name.replace("_", " "))

    def suffer_statuses(self, table: Table, fighter: Creature) -> None:
        """Take the damage that statuses deal as a turn starts."""
        for status in self.statuses_on(fighter):
            if status.damage is not None and not fighter.is_dead():
                table.tell("L24", "{fighter} is still {status}", fighter, status.id)
                self.hurt(table, None, fighter, self.roll_harm(table, fighter, LINGERING_ROLL, status.damage))

    def is_hindered(self, fighter: Creature) -> bool:
        """L24, L35: whether all of its rolls are unfavorable."""
        return fighter.stage != WELL or (len(fighter.effects) > 0 and self.is_dazed(fighter))

    def is_dazed(self, fighter: Creature) -> bool:
        return any(status.hinders_all for status in self.statuses_on(fighter))

    def is_stunned(self, fighter: Creature) -> bool:
        return len(fighter.effects) > 0 and any(status.stops_actions for status in self.statuses_on(fighter))

    def armor_of(self, fighter: Creature) -> int:
        armor = fighter.armor
        for status in self.statuses_on(fighter):
            armor += status.armor
        return armor if armor > 0 else 0

    def d20(self, fighter: Creature) -> Dice:
        """L36."""
        return WORSE_D20 if self.is_hindered(fighter) else D20

    def stat_roll(self, table: Table, fighter: Creature, roll: Roll, stat: str, goal: int) -> bool:
        """L2: training counts here."""
        return table.passes(fighter, roll, self.d20(fighter), fighter.trained[stat], goal)

    def roll_amount(self, table: Table, fighter: Creature, roll: Roll, dice: Dice) -> int:
        """L36, where more is better for the roller."""
        amount = table.total(fighter, roll, dice, 0)
        if self.is_hindered(fighter) and not dice.is_fixed:
            amount = min(amount, self.roll_again(table, fighter, roll, dice))
            self.tell_kept(table, fighter, roll, "lower", amount)
        return amount

    def roll_harm(self, table: Table, fighter: Creature, roll: Roll, dice: Dice) -> int:
        """L36, where more is worse for the roller."""
        amount = table.total(fighter, roll, dice, 0)
        if self.is_hindered(fighter) and not dice.is_fixed:
            amount = max(amount, self.roll_again(table, fighter, roll, dice))
            self.tell_kept(table, fighter, roll, "higher", amount)
        return amount

    def tell_kept(self, table: Table, fighter: Creature, roll: Roll, which: str, amount: int) -> None:
        if table.live:
            words = "{fighter} keeps the {which} roll[fighter:, {amount}]"
            if roll.secret:
                words = "[gm:{fighter} keeps the {which} roll, {amount}]"
            table.tell("L36", words, fighter, which, amount)

    def roll_again(self, table: Table, fighter: Creature, roll: Roll, dice: Dice) -> int:
        table.hint(ROLL_AGAIN)
        return table.total(fighter, roll, dice, 0)
