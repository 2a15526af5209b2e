"""Order, and what a turn allows (M21, M23)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, NOBODY, TARGET, Option, Question, Roll, Table
from tiltyard.systems.mrpg.rules.abilities import AbilityRules
from tiltyard.systems.mrpg.rules.attack import PERCENTAGE
from tiltyard.systems.mrpg.rules.fighter import Ability, Character

ORDER_ROLL: Final = Roll("initiative", "for order", "M23")
TURN_ACTION: Final = Question(ACTION.key, ACTION.title, "M23", [ATTACK, END])


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(AbilityRules):
    def open(self, table: Table) -> None:
        super().open(table)
        for index in self.order:
            self.trigger(self.fighters[index], "fight_start", self.fighters[index])

    def arrive(self, table: Table, newcomers: list[Character]) -> None:
        super().arrive(table, newcomers)
        if self.round > 0:
            for fighter in newcomers:
                self.trigger(fighter, "fight_start", fighter)

    def initiative(self, table: Table, fighter: Character) -> int:
        """M23: each rolls a percentage, and the highest leads. By a ruling they act as listed."""
        if self.rulings.initiative == "listed":
            return -fighter.index
        return table.total(fighter, ORDER_ROLL, PERCENTAGE)

    def break_tie(self, table: Table, tied: list[Character]) -> list[Character]:
        """M23: ties roll again."""
        return table.roll_off(tied, ORDER_ROLL, PERCENTAGE)

    def refresh(self, fighter: Character) -> None:
        fighter.may_act = True

    def start_turn(self, table: Table, fighter: Character) -> None:
        """M21: effects do their harm, and may cost the turn. If they do not, turn-start abilities fire."""
        if fighter.effects:
            self.suffer_effects(table, fighter)
            if self.is_stopped(fighter) and fighter.is_standing():
                table.tell("M21", "{fighter} loses the turn", fighter)
                self.end_turn(table, fighter)
                return
        self.trigger(fighter, "turn_start", fighter)

    def suffer_effects(self, table: Table, fighter: Character) -> None:
        """M21: each harmful effect takes its damage off the bearer."""
        for effect in fighter.effects:
            condition = self.condition_of(effect)
            if condition.damage and fighter.is_standing():
                words = "{fighter} suffers from an effect: {effect}"
                table.tell("M21", words, fighter, condition.label.lower())
                source = None if effect.source == NOBODY else self.fighters[effect.source]
                self.hurt(table, source, fighter, condition.damage)

    def finish_turn(self, table: Table, fighter: Character) -> None:
        fighter.may_act = False
        self.cool_down(fighter)

    def has_actions_left(self, fighter: Character) -> bool:
        """M23: a turn lasts while its action, or a free ability, is unused."""
        abilities = fighter.other_abilities
        return fighter.may_act or any(ability.free and not fighter.wait(ability) for ability in abilities)

    def act(self, table: Table, fighter: Character) -> None:
        """M20, M23: a turn has one action, an attack or an ability. A free ability does not spend it."""
        action = table.choose(fighter, ACTION, self.actions(table, fighter))
        if action is ATTACK:
            fighter.may_act = False
            self.attack(table, fighter, table.pick(fighter, TARGET, self.targets(table, fighter, 0)))
        elif isinstance(action, Ability):
            fighter.may_act = fighter.may_act and action.free
            self.use(table, fighter, self.recipient(table, fighter, action), action)
        else:
            self.end_turn(table, fighter)

    def actions(self, table: Table, fighter: Character) -> list[Option]:
        """M23: an attack and each ready ability while the action is unspent, and free ones after it too.
        What has nobody to be used on is neither offered nor barred, so it cannot be forced."""
        can_attack = self.is_armed(fighter) and self.has_target(fighter, 0)
        if table.live and can_attack:
            ready = [ability.id for ability in fighter.attack_abilities if fighter.wait(ability) == 0]
            if ready:
                table.note(ATTACK, f"can add {' or '.join(ready)}" if fighter.weapons else " or ".join(ready))
        if can_attack and fighter.may_act and not fighter.other_abilities:
            return TURN_ACTION.options
        actions = [ATTACK] if can_attack and self.has_action_for(table, fighter, ATTACK) else []
        for ability in fighter.other_abilities:
            offered = self.has_recipient(fighter, ability) and self.offers(table, fighter, ability)
            if offered and (ability.free or self.has_action_for(table, fighter, ability)):
                actions.append(ability)
        actions.append(END)
        return actions

    def has_action_for(self, table: Table, fighter: Character, action: Option) -> bool:
        if not fighter.may_act:
            table.bar(action, "its action is spent")
        return fighter.may_act

    def is_armed(self, fighter: Character) -> bool:
        return bool(fighter.weapons) or any(not fighter.wait(spell) for spell in fighter.attack_abilities)
