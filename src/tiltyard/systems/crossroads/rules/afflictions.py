"""Putting conditions on and taking them off, and the paths that do so (C27, C46)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear, Poison
from tiltyard.systems.crossroads.rules.wounds import WoundRules


@mypyc_attr(allow_interpreted_subclasses=True)
class AfflictionRules(WoundRules):
    def afflict(
        self, table: Table, source: Character | None, target: Character, condition: str, turns: int = 0
    ) -> None:
        """C46. With no `turns` given, it has its stated ending or lasts through the bearer's next turn."""
        if target.is_dead():
            return
        if condition == terms.UNCONSCIOUS:
            self.go_out(table, source, target, terms.UNCONSCIOUS)
            if turns > 0:
                self.add_effect(target, condition, turns)
        elif condition == terms.INJURED:
            self.injure(table, source, target)
        elif condition == terms.DAMAGED or condition == terms.BROKEN:
            self.damage_item(table, source, target, condition == terms.BROKEN)
        else:
            if turns == 0:
                turns = LASTING if condition in terms.UNTIL_ENDED else 1
            self.add_effect(target, condition, turns, source=source)
            if table.live:
                table.tell("C46", "{target} is {condition}", target, condition.replace("_", " "))
            self.take_hold(table, source, target, condition)

    def take_hold(self, table: Table, source: Character | None, target: Character, condition: str) -> None:
        """What a condition does at once."""
        if condition == terms.FEARED and len(target.held) and not target.has(terms.DISARMED):
            self.afflict(table, source, target, terms.DISARMED)
        elif condition in (terms.FATIGUED, terms.WEAKENED, terms.POISONED):
            self.check_statistics(table, source, target)
        elif condition in (terms.STUNNED, terms.BOUND, terms.ARMS_BOUND):
            self.let_go(table, target)

    def damage_item(self, table: Table, source: Character | None, target: Character, breaks: bool) -> None:
        """C25, C46: Damaged, and Broken the second time."""
        things = self.breakables(target)
        if len(things) == 0:
            table.tell("C46", "{target} has nothing that could break", target)
            return
        item = self.pick_breakable(table, target if source is None else source, target, things)
        if breaks or item.id in target.damaged:
            target.damaged = tuple([name for name in target.damaged if name != item.id])
            target.broken = tuple(sorted([*target.broken, item.id]))
            table.tell("C46", "{target}'s {item} is Broken", target, item.label)
        else:
            target.damaged = tuple(sorted([*target.damaged, item.id]))
            table.tell("C46", "{target}'s {item} is Damaged", target, item.label)

    def pick_breakable(
        self, table: Table, chooser: Character, owner: Character, things: list[Option]
    ) -> Option:
        """C25. An enemy cannot see into the pack, so the owner says which of its items is hit."""
        if chooser.team == owner.team:
            return table.choose(chooser, questions.ITEM, things, owner)
        packed = [thing for thing in things if thing in owner.items]
        in_sight = [thing for thing in things if thing not in packed]
        if len(packed):
            in_sight.append(questions.PACKED)
        item = table.choose(chooser, questions.ITEM, in_sight, owner)
        return table.choose(owner, questions.ITEM, packed, chooser) if item is questions.PACKED else item

    def envenom(
        self, table: Table, source: Character | None, target: Character, poison: Poison, turns: int = 0
    ) -> None:
        """C46: Poisoned."""
        if not target.is_dead():
            target.poison = poison.id
            self.afflict(table, source, target, terms.POISONED, turns)
            for condition in poison.inflicts:
                self.afflict(table, source, target, condition)

    def bestow(self, table: Table, source: Character, target: Character, gear: Gear) -> None:
        """C11, C46: the conditions that a weapon, a spell or an item gives and takes away."""
        for condition in gear.removes:
            if self.suffers(target, condition):
                self.relieve(table, target, condition)
        for condition in gear.inflicts:
            self.afflict(table, source, target, condition, LASTING if gear.lasting else gear.turns)
        if gear.poison is not None:
            self.envenom(table, source, target, gear.poison)

    def suffers(self, fighter: Character, condition: str) -> bool:
        if condition == terms.UNCONSCIOUS:
            return fighter.out == terms.UNCONSCIOUS
        if condition == terms.INJURED:
            return fighter.is_injured()
        if condition == terms.DAMAGED:
            return len(fighter.damaged) > 0
        return len(fighter.broken) > 0 if condition == terms.BROKEN else fighter.has(condition)

    def relieve(self, table: Table, fighter: Character, condition: str) -> None:
        """C46."""
        self.remove_effect(fighter, condition)
        if condition == terms.UNCONSCIOUS and fighter.out == terms.UNCONSCIOUS:
            if fighter.vigor() <= 0 or self.is_drained(fighter):
                table.tell("C36", "{fighter} is too badly hurt to wake", fighter)
                return
            fighter.out = ""
        elif condition == terms.INJURED:
            fighter.leg_injuries = fighter.arm_injuries = 0
        elif condition == terms.DAMAGED:
            fighter.damaged = ()
        elif condition == terms.BROKEN:
            fighter.broken = ()
        elif condition == terms.POISONED:
            fighter.poison = ""
        if table.live:
            table.tell("C46", "{fighter} is no longer {condition}", fighter, condition.replace("_", " "))

    def suffer(self, table: Table, fighter: Character) -> None:
        """C46: Bleeding and Poisoned, as a turn starts."""
        if fighter.has(terms.BLEEDING):
            table.tell("C46", "{fighter} bleeds", fighter)
            self.hurt(table, None, fighter, terms.ONE_MINOR, False, True)
        poison = self.poison_in(fighter)
        if poison is not None and terms.count_of(poison.damage) > 0 and not fighter.is_down():
            table.tell("C46", "The poison works on {fighter}", fighter)
            damage = self.felt(fighter, poison.damage, "poison", poison.non_lethal)
            self.hurt(table, None, fighter, damage, poison.non_lethal, True)

    def follow_paths(self, table: Table, fighter: Character, opponent: Character, event: str) -> None:
        """C19, C27."""
        for path in fighter.paths:
            if path.when == event:
                self.gain(table, fighter, path.momentum, path.name)
                if opponent.is_standing() and (path.harms or len(path.inflicts)):
                    table.tell("C19", "{fighter} follows through[fighter:: {path}]", fighter, path.name)
                    self.hurt(table, fighter, opponent, path.damage)
                    for condition in path.inflicts:
                        self.afflict(table, fighter, opponent, condition)
