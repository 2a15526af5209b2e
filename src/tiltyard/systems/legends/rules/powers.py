"""What spells and Extra Actions have in common, and Extra Actions themselves (L6)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import TARGET, Table
from tiltyard.systems.legends.rules.attack import AttackRules
from tiltyard.systems.legends.rules.content import NO_LIMIT, ExtraAction, Power
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.rules.questions import DAMAGE_ROLL, EXTRA_ACTION, HEALING_ROLL, STAT_ROLL


@mypyc_attr(allow_interpreted_subclasses=True)
class PowerRules(AttackRules):
    def subjects(self, user: Creature, power: Power) -> list[Creature]:
        """Those whom a power can be used on."""
        if power.on_enemy:
            return self.in_reach(user, power.range)
        subjects = [user]
        if not power.on_self:
            for ally in self.members[user.team]:
                is_there = ally is not user and ally.present and not ally.is_dead()
                if is_there and self.reaches(user, ally, power.range):
                    subjects.append(ally)
        return subjects

    def has_subject(self, user: Creature, power: Power) -> bool:
        return not power.on_enemy or self.any_in_reach(user, power.range)

    def pick_subject(self, table: Table, user: Creature, power: Power) -> Creature | None:
        if power.on_enemy:
            return self.pick_enemy(table, user, power.range, power)
        subjects = self.subjects(user, power)
        if table.live:
            for other in self.fighters:
                if other.present and not other.hidden and other not in subjects:
                    table.bar(other, self.why_no_subject(user, other, power))
        return table.pick(user, TARGET, subjects, power)

    def why_no_subject(self, user: Creature, other: Creature, power: Power) -> str:
        if power.on_self:
            return "it works only on its user"
        if other.team != user.team:
            return "an enemy"
        return "dead" if other.is_dead() else self.why_out_of_reach(user, other, power.range)

    def bestow(self, table: Table, rule: str, user: Creature, target: Creature, power: Power) -> None:
        """A power's healing and status."""
        outcome = power.outcome
        if outcome.heal is not None:
            self.heal(table, target, self.roll_amount(table, user, HEALING_ROLL, outcome.heal))
        if len(outcome.status) > 0:
            anchor = user if power.timed_on_user else target
            self.cause_status(table, rule, target, outcome.status, outcome.turns, anchor)

    def narrate(self, table: Table, rule: str, user: Creature, text: str) -> None:
        """Naming a hidden user keeps the line from those who do not know of it."""
        if user.hidden:
            table.tell(rule, "{user}, unseen: {text}", user, text)
        else:
            table.tell(rule, "{text}", text)

    def summary(self, power: Power) -> list[str]:
        parts = power.outcome.effects()
        if power.has_shape:
            parts.append(power.shape)
        return parts if power.on_self or self.map is None else [*parts, f"range {power.range}"]

    # Extra Actions

    def is_ready(self, user: Creature, extra: ExtraAction) -> bool:
        return user.uses_left(extra) != 0 and self.has_subject(user, extra)

    def has_extra_ready(self, user: Creature) -> bool:
        for extra in user.extras:  # noqa: SIM110 - a generator costs an allocation
            if self.is_ready(user, extra):
                return True
        return False

    def extra_action(self, table: Table, user: Creature) -> None:
        """L6."""
        ready = [extra for extra in user.extras if self.is_ready(user, extra)] or user.extras
        if len(ready) == 0:
            return
        if table.live:
            for extra in user.extras:
                left = user.uses_left(extra)
                if extra in ready:
                    roll = [f"{extra.stat.capitalize()} {extra.goal}"] if extra.stat else []
                    uses = [] if left == NO_LIMIT else [f"{left} left"]
                    table.note(extra, ", ".join(self.summary(extra) + roll + uses))
                else:
                    table.bar(extra, "no uses are left" if left == 0 else "no enemy is in range")
        extra = table.choose(user, EXTRA_ACTION, ready)
        target = self.pick_subject(table, user, extra)
        if target is not None:
            self.use_extra(table, user, target, extra)

    def use_extra(self, table: Table, user: Creature, target: Creature, extra: ExtraAction) -> None:
        """L6. A failed roll spends the use."""
        if extra.uses != NO_LIMIT:
            user.used = tuple(sorted([*user.used, extra.id]))
        if extra.on_enemy:
            self.reveal(table, user)
        if target is user:
            table.tell("L6", "{user} uses {extra}", user, extra.name)
        else:
            table.tell("L6", "{user} uses {extra} on {target}", user, extra.name, target)
        if len(extra.stat) > 0 and not self.stat_roll(table, user, STAT_ROLL, extra.stat, extra.goal):
            return
        outcome = extra.outcome
        if len(outcome.text) > 0:
            self.narrate(table, "L6", user, outcome.text)
        for creature in self.covered(user, target, extra):
            if outcome.damage is not None:
                self.wound(
                    table, user, creature, self.roll_amount(table, user, DAMAGE_ROLL, outcome.damage), 0
                )
            self.bestow(table, "L6", user, creature, extra)
            if extra.has_shape:
                table.merge("L6", creature.index)
