"""Order, what a turn allows, and the GM's procedures (M22, M23)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, NOBODY, TARGET, Command, Display, InputError, Option, Table, Tag
from tiltyard.systems.mrpg.rules.abilities import AbilityRules
from tiltyard.systems.mrpg.rules.fighter import Ability, Character
from tiltyard.systems.mrpg.rules.questions import ORDER_ROLL, PERCENTAGE

_ATTACK_END: Final = [ATTACK, END]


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
        """M23."""
        if self.rulings.initiative == "listed":
            return -fighter.index
        return table.total(fighter, ORDER_ROLL, PERCENTAGE)

    def break_tie(self, table: Table, tied: list[Character]) -> list[Character]:
        """M23."""
        return table.roll_off(tied, ORDER_ROLL, PERCENTAGE)

    def refresh(self, fighter: Character) -> None:
        fighter.may_act = True

    def start_turn(self, table: Table, fighter: Character) -> None:
        """M21."""
        if len(fighter.effects):
            self.suffer_effects(table, fighter)
            if self.is_stopped(fighter) and fighter.is_standing():
                table.tell("M21", "{fighter} loses the turn", fighter)
                self.end_turn(table, fighter)
                return
        self.trigger(fighter, "turn_start", fighter)

    def suffer_effects(self, table: Table, fighter: Character) -> None:
        """M21."""
        for effect in fighter.effects:
            condition = self.known_effects.get(effect.name)
            if condition is not None and condition.damage and fighter.is_standing():
                table.tell(
                    "M21", "{fighter} suffers from an effect: {effect}", fighter, condition.label.lower()
                )
                source = None if effect.source == NOBODY else self.fighters[effect.source]
                self.hurt(table, source, fighter, condition.damage)

    def finish_turn(self, table: Table, fighter: Character) -> None:
        fighter.may_act = False
        self.cool_down(fighter)

    def has_actions_left(self, fighter: Character) -> bool:
        """M23."""
        if fighter.may_act:
            return True
        for ability in fighter.other_abilities:  # noqa: SIM110 - a generator costs an allocation
            if ability.free and fighter.wait(ability) == 0:
                return True
        return False

    def act(self, table: Table, fighter: Character) -> None:
        """M20, M23."""
        action = table.choose(fighter, ACTION, self.actions(table, fighter))
        if action is ATTACK:
            fighter.may_act = False
            target = table.pick(fighter, TARGET, self.targets(table, fighter, 0))
            self.attack_action(table, fighter, target, True)
        elif isinstance(action, Ability):
            fighter.may_act = fighter.may_act and action.free
            self.use(table, fighter, self.recipient(table, fighter, action), action)
        else:
            self.end_turn(table, fighter)

    def actions(self, table: Table, fighter: Character) -> list[Option]:
        """M23. What has nobody to be used on is neither offered nor barred, so it cannot be forced."""
        can_attack = self.is_armed(fighter) and self.has_target(fighter, 0)
        if table.live and can_attack:
            ready = [ability.id for ability in fighter.attack_abilities if fighter.wait(ability) == 0]
            if ready:
                table.note(ATTACK, f"can add {' or '.join(ready)}" if fighter.weapons else " or ".join(ready))
        if can_attack and fighter.may_act and not len(fighter.other_abilities):
            return _ATTACK_END
        actions: list[Option] = []
        if can_attack and self.has_action_for(table, fighter, ATTACK):
            actions.append(ATTACK)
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
        if len(fighter.weapons):
            return True
        for spell in fighter.attack_abilities:  # noqa: SIM110 - a generator costs an allocation
            if fighter.wait(spell) == 0:
                return True
        return False

    # For the screens and the GM

    def describe(self, fighter: Character) -> list[Display]:
        shown = super().describe(fighter)
        for ability in fighter.abilities:
            if fighter.wait(ability):
                shown.append(Tag(f"{ability.label} recharging ({fighter.wait(ability)})", "team"))
        return shown

    def conditions(self) -> list[str]:
        return list(self.known_effects)

    def commands(self) -> list[Command]:
        resist = "Call for a Resistance roll against an attack total"
        return [
            *super().commands(),
            Command("resist", resist, self.call_for_resistance, "number"),
            Command("recharge", "Make every ability ready", self.recharge),
        ]

    def call_for_resistance(self, table: Table, fighter: Character, total: int) -> None:
        """M22."""
        if not self.resists(table, fighter, total):
            table.tell("M22", "{fighter} fails to resist", fighter)

    def recharge(self, table: Table, fighter: Character) -> None:
        fighter.cooldowns = ()
        table.tell("", "{fighter}'s abilities are ready", fighter)

    def reconcile(self, table: Table, fighter: Character) -> None:
        super().reconcile(table, fighter)
        entries: tuple[object, ...] = getattr(fighter, "cooldowns")  # noqa: B009 - not yet known to be pairs
        for entry in entries:
            if not (isinstance(entry, tuple) and [type(part) for part in entry] == [str, int]):
                raise InputError("Cooldowns pair an ability with its turns. To clear them, use recharge.")
