"""The third layer: wounds, falling and conditions."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear, Poison
from tiltyard.systems.crossroads.rules.rolls import Rolls
from tiltyard.systems.crossroads.rules.terms import (
    MAJOR,
    MINOR,
    MORTAL,
    NO_BOX,
    NO_BOXES,
    Boxes,
    count_of,
    plus,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class Health(Rolls):
    def felt(self, target: Character, damage: Boxes, damage_type: str, non_lethal: bool) -> Boxes:
        """C37, C38: resistance lightens a hit's worst wound by a step, and weakness worsens it (a Mortal
        adds a Minor). The undead ignore non-lethal damage."""
        if non_lethal and target.undead:
            return NO_BOXES
        if not (target.weaknesses or target.resistances):
            return damage
        step = int(damage_type in target.weaknesses) - int(damage_type in target.resistances)
        if step == 0 or count_of(damage) == 0:
            return damage
        worst = MORTAL if damage[MORTAL] else MAJOR if damage[MAJOR] else MINOR
        if worst + step > MORTAL:
            return plus(damage, MINOR, 1)
        lighter = plus(damage, worst, -1)
        return lighter if worst + step < MINOR else plus(lighter, worst + step, 1)

    def hurt(
        self, table: Table, source: Character | None, target: Character, damage: Boxes,
        non_lethal: bool = False, past_armor: bool = False,
    ) -> None:  # fmt: skip
        """C32, C33, C35, C36, C40: a hit's wounds mark boxes, the worst first, and each Major or Mortal one
        Injures. The target falls if one finds no box or none is left. It dies if they outnumber or
        outweigh all its health boxes."""
        before = target.wounds
        wounds = weight = 0
        overflow = NO_BOX
        for kind in range(MORTAL, MINOR - 1, -1):
            for _ in range(damage[kind]):
                if not self.absorb(table, target, kind, past_armor):
                    wounds += 1
                    weight += kind + 1
                    if not self.mark(target, kind, non_lethal):
                        overflow = max(overflow, kind)
        if wounds == 0:
            if count_of(damage) > 0:
                words.tell_unwounded(table, target)
            return
        after = target.wounds
        if table.live:
            words.tell_wounds(table, target, before, overflow, non_lethal)
        is_too_much = wounds > target.boxes or weight > terms.weight_of(target.health)
        if is_too_much and not (non_lethal or target.unkillable):
            table.tell("C40", "The hit is more than {target} could ever bear", target)
            self.go_out(table, source, target, terms.DESTROYED if target.construct else terms.DEAD)
        elif overflow != NO_BOX or target.vigor() <= 0:
            self.fall(table, source, target, non_lethal)
        if not target.is_dead():
            for _ in range(after[MAJOR] + after[MORTAL] - before[MAJOR] - before[MORTAL]):
                self.injure(table, source, target)
        table.harm(source, target, count_of(after) - count_of(before))

    def absorb(self, table: Table, target: Character, wound: int, past_armor: bool) -> bool:
        """C34, C44: a temporary box takes the wound, or armor if its wearer likes: the lightest that fits."""
        name = terms.WOUND_NAMES[wound]
        box = terms.free_box(target.temporary, NO_BOXES, wound)
        if box != NO_BOX:
            target.temporary = plus(target.temporary, box, -1)
            table.tell("C44", "[target:A temporary box of {target}'s takes a {wound}]", target, name)
            return True
        box = NO_BOX if past_armor else terms.free_box(target.armor, target.armor_marked, wound)
        if box == NO_BOX:
            return False
        table.hint("A {wound} wound would mark {box} armor.", name, terms.WOUND_NAMES[box])
        if table.choose(target, questions.USE_ARMOR, questions.YES_OR_NO, None, box, wound) is questions.NO:
            return False
        target.armor_marked = plus(target.armor_marked, box, 1)
        table.tell("C34", "[target:{target}'s armor takes a wound ({wound})]", target, name)
        return True

    def mark(self, target: Character, wound: int, non_lethal: bool) -> bool:
        """C32, C33: a wound marks a box of its kind, or the next worse. Returns whether there was one."""
        box = terms.free_box(target.health, target.wounds, wound)
        if box != NO_BOX:
            target.wounds = plus(target.wounds, box, 1)
            if non_lethal:
                target.non_lethal = plus(target.non_lethal, box, 1)
        return box != NO_BOX

    def injure(self, table: Table, source: Character | None, target: Character) -> None:
        """C35: the attacker picks a leg or an arm, and injuries add up."""
        part = questions.ask(table, source or target, questions.INJURE, target)
        if part is questions.LEG:
            target.leg_injuries += 1
        else:
            target.arm_injuries += 1
        table.tell("C35", "{target} is Injured in the {part}", target, part.id)
        self.check_statistics(table, source, target)

    def check_statistics(self, table: Table, source: Character | None, target: Character) -> None:
        """C36: a statistic below -3 puts a fighter Out of Action."""
        if not target.is_down() and self.is_drained(target):
            table.tell("C36", "[target:One of {target}'s statistics is below -3]", target)
            self.fall(table, source, target, False)

    def fall(self, table: Table, source: Character | None, target: Character, non_lethal: bool) -> None:
        """C38, C39: the GM rules on the unkillable, and a construct is destroyed. Player characters, the
        important and those with non-lethal damage are unconscious. The rest die."""
        if target.is_down():
            return
        if target.unkillable:
            if questions.ask(table, target, questions.UNKILLABLE) is questions.FALLS:
                self.go_out(table, source, target, terms.FALLEN)
        elif target.construct:
            self.go_out(table, source, target, terms.DESTROYED)
        elif target.player or target.important or non_lethal or count_of(target.non_lethal) > 0:
            self.go_out(table, source, target, terms.UNCONSCIOUS)
        else:
            self.go_out(table, source, target, terms.DEAD)

    def go_out(self, table: Table, source: Character | None, target: Character, how: str) -> None:
        """C27, C28, C39: Out of Action, it loses all Momentum, and its feller gains its threat."""
        was_up = not target.is_down()
        target.out = how
        target.woken = False
        target.momentum = 0
        table.harm(source, target, 0)
        self.withdraw(table, target)
        table.tell("C39", "{target} is Out of Action: {how}", target, how)
        if was_up and source is not None and source.team != target.team:
            self.gain(table, source, target.threat, "felling an enemy")

    def withdraw(self, table: Table, fighter: Character) -> None:
        """A fighter stops taking part."""
        fighter.stand_down()
        for effect in fighter.effects:
            if fighter.is_dead() or conditions.named(effect.name).ends_with == conditions.FALL:
                self.remove_effect(fighter, effect.name)
        self.let_go(table, fighter)

    # Conditions

    def afflict(
        self, table: Table, source: Character | None, target: Character, condition: str, turns: int = 0
    ) -> None:
        """C46: a condition begins, on the living. With no `turns` given, it has its usual ending."""
        if not target.is_dead():
            conditions.named(condition).begin(self, table, source, target, turns)

    def suffer(self, table: Table, fighter: Character) -> None:
        """C46: conditions such as Bleeding work as their bearer's turn starts."""
        for effect in fighter.effects:
            conditions.named(effect.name).start_turn(self, table, fighter)

    def relieve(self, table: Table, fighter: Character, condition: str) -> None:
        """C46: a condition ends, if it can."""
        self.remove_effect(fighter, condition)
        if conditions.named(condition).end(self, table, fighter) and table.live:
            table.tell("C46", "{fighter} is no longer {condition}", fighter, condition.replace("_", " "))

    def damage_item(self, table: Table, source: Character | None, target: Character, breaks: bool) -> None:
        """C25, C46: an item is Damaged, and Broken the second time. Armor loses its lightest free box."""
        things = self.breakables(target)
        if not things:
            table.tell("C46", "{target} has nothing that could break", target)
            return
        item = self.pick_breakable(table, source or target, target, things)
        if item is questions.ARMOR:
            box = terms.free_box(target.armor, target.armor_marked, MINOR)
            target.armor_marked = plus(target.armor_marked, box, 1)
            table.tell(
                "C25",
                "{target}'s armor is battered[target:: a {box} box is marked]",
                target,
                terms.WOUND_NAMES[box],
            )
        elif breaks or item.id in target.damaged:
            target.damaged = tuple([name for name in target.damaged if name != item.id])
            target.broken = tuple(sorted([*target.broken, item.id]))
            table.tell("C46", "{target}'s {item} is Broken", target, item.label)
        else:
            target.damaged = tuple(sorted([*target.damaged, item.id]))
            table.tell("C46", "{target}'s {item} is Damaged", target, item.label)

    def pick_breakable(
        self, table: Table, chooser: Character, owner: Character, things: list[Option]
    ) -> Option:
        """C25: an enemy cannot see into the pack, so the owner says which of its items is hit."""
        packed = [thing for thing in things if thing in owner.items and chooser.team != owner.team]
        in_sight = [thing for thing in things if thing not in packed] + ([questions.PACKED] if packed else [])
        item = table.choose(chooser, questions.ITEM, in_sight, owner)
        return table.choose(owner, questions.ITEM, packed, chooser) if item is questions.PACKED else item

    def envenom(
        self, table: Table, source: Character | None, target: Character, poison: Poison, turns: int = 0
    ) -> None:
        """C46: a poison takes the place of any other, and brings its own conditions."""
        if not target.is_dead():
            target.poison = poison.id
            self.afflict(table, source, target, conditions.POISONED, turns)
            for condition in poison.inflicts:
                self.afflict(table, source, target, condition)

    def bestow(self, table: Table, source: Character, target: Character, gear: Gear) -> None:
        """C11, C46: a weapon, a spell or an item removes conditions, inflicts others, and then poisons."""
        for condition in gear.removes:
            if conditions.named(condition).is_on(target):
                self.relieve(table, target, condition)
        for condition in gear.inflicts:
            self.afflict(table, source, target, condition, LASTING if gear.lasting else gear.turns)
        if gear.poison is not None:
            self.envenom(table, source, target, gear.poison)
