"""Wounds, armor, injuries and going Out of Action (C32 to C40)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.rolls import RollRules
from tiltyard.systems.crossroads.rules.terms import (
    MAJOR,
    MINOR,
    MORTAL,
    NO_BOX,
    NO_BOXES,
    WOUND_NAMES,
    Boxes,
    count_of,
    free_box,
    plus,
)

# Armor and resistance end in the same words, so that an enemy cannot tell them apart.
UNWOUNDED: Final = "{target} is not wounded"
_WHEN_DOWN_ENDS: Final = [terms.ASSISTED, terms.WELL_PLACED, terms.PUSHED_OFF, terms.GRAPPLED]


@mypyc_attr(allow_interpreted_subclasses=True)
class WoundRules(RollRules):
    def felt(self, target: Character, damage: Boxes, damage_type: str, non_lethal: bool) -> Boxes:
        """C37, C38: what a hit comes to for this target."""
        if non_lethal and target.undead:
            return NO_BOXES
        if len(target.resistances) + len(target.weaknesses) == 0 or count_of(damage) == 0:
            return damage
        step = int(damage_type in target.weaknesses) - int(damage_type in target.resistances)
        worst = MORTAL if damage[MORTAL] else MAJOR if damage[MAJOR] else MINOR
        if worst + step > MORTAL:
            return plus(damage, MINOR, 1)
        lighter = plus(damage, worst, -1)
        return lighter if worst + step < MINOR else plus(lighter, worst + step, 1)

    def hurt(
        self,
        table: Table,
        source: Character | None,
        target: Character,
        damage: Boxes,
        non_lethal: bool = False,
        past_armor: bool = False,
    ) -> None:
        """C32, C33, C35, C36, C40: one hit."""
        before = target.wounds
        wounds = 0
        overflow = NO_BOX
        for kind in range(MORTAL, MINOR - 1, -1):
            for _wound in range(damage[kind]):
                if not self.absorb(table, target, kind, past_armor):
                    wounds += 1
                    if not self.mark(target, kind, non_lethal):
                        overflow = max(overflow, kind)
        if wounds == 0:
            if table.live and count_of(damage) > 0:
                table.tell("C32", UNWOUNDED, target)
            return
        after = target.wounds
        if table.live:
            self.announce_wounds(table, target, before, overflow, non_lethal)
        if wounds > target.boxes and not (non_lethal or target.unkillable):
            table.tell("C40", "The hit is more than {target} could ever bear", target)
            self.go_out(table, source, target, terms.DESTROYED if target.construct else terms.DEAD)
        elif overflow != NO_BOX or target.vigor() <= 0:
            self.fall(table, source, target, non_lethal)
        if not target.is_dead():
            for _wound in range(after[MAJOR] + after[MORTAL] - before[MAJOR] - before[MORTAL]):
                self.injure(table, source, target)
        table.harm(source, target, count_of(after) - count_of(before))

    def announce_wounds(
        self, table: Table, target: Character, before: Boxes, overflow: int, non_lethal: bool
    ) -> None:
        marked = tuple([target.wounds[kind] - before[kind] for kind in range(MORTAL + 1)])
        if count_of(marked) > 0:
            words = "{target} is wounded[target:: {what}{manner}]"
            table.tell("C32", words, target, terms.in_words(marked), ", non-lethal" if non_lethal else "")
        else:
            table.tell("C32", "{target} is wounded", target)
        if overflow != NO_BOX:
            words = "[target:{target} has no box left for a {wound} wound]"
            table.tell("C36", words, target, WOUND_NAMES[overflow])

    def absorb(self, table: Table, target: Character, wound: int, past_armor: bool) -> bool:
        """C34, C44: whether a temporary box or armor takes the wound."""
        box = free_box(target.temporary, NO_BOXES, wound)
        if box != NO_BOX:
            target.temporary = plus(target.temporary, box, -1)
            table.tell(
                "C44", "[target:A temporary box of {target}'s takes a {wound}]", target, WOUND_NAMES[wound]
            )
            return True
        box = NO_BOX if past_armor else free_box(target.armor, target.armor_marked, wound)
        if box == NO_BOX:
            return False
        table.hint("A {wound} wound would mark {box} armor.", WOUND_NAMES[wound], WOUND_NAMES[box])
        if (
            table.choose(target, questions.USE_ARMOR, questions.USE_ARMOR.options, None, box, wound)
            is questions.NO
        ):
            return False
        target.armor_marked = plus(target.armor_marked, box, 1)
        table.tell("C34", "[target:{target}'s armor takes a wound ({wound})]", target, WOUND_NAMES[wound])
        return True

    def mark(self, target: Character, wound: int, non_lethal: bool) -> bool:
        """C32, C33: whether there was a box for the wound."""
        box = free_box(target.health, target.wounds, wound)
        if box == NO_BOX:
            return False
        target.wounds = plus(target.wounds, box, 1)
        if non_lethal:
            target.non_lethal = plus(target.non_lethal, box, 1)
        return True

    def injure(self, table: Table, source: Character | None, target: Character) -> None:
        """C35."""
        part = table.choose(
            target if source is None else source, questions.INJURE, questions.INJURE.options, target
        )
        if part is questions.LEG:
            target.leg_injuries += 1
        else:
            target.arm_injuries += 1
        table.tell("C35", "{target} is Injured in the {part}", target, part.id)
        self.check_statistics(table, source, target)

    def check_statistics(self, table: Table, source: Character | None, target: Character) -> None:
        """C36."""
        if not target.is_down() and self.is_drained(target):
            table.tell("C36", "[target:One of {target}'s statistics is below -3]", target)
            self.fall(table, source, target, False)

    def fall(self, table: Table, source: Character | None, target: Character, non_lethal: bool) -> None:
        """C38, C39."""
        if target.is_down():
            return
        if target.unkillable:
            if table.choose(target, questions.UNKILLABLE, questions.UNKILLABLE.options) is questions.FALLS:
                self.go_out(table, source, target, terms.FALLEN)
        elif target.construct:
            self.go_out(table, source, target, terms.DESTROYED)
        elif target.player or target.important or non_lethal or count_of(target.non_lethal) > 0:
            self.go_out(table, source, target, terms.UNCONSCIOUS)
        else:
            self.go_out(table, source, target, terms.DEAD)

    def go_out(self, table: Table, source: Character | None, target: Character, how: str) -> None:
        """C27, C28, C39."""
        was_up = not target.is_down()
        target.out = how
        target.woken = False
        target.fell = True
        target.momentum = 0
        self.withdraw(table, target)
        table.tell("C39", "{target} is Out of Action: {how}", target, how)
        if was_up and source is not None and source.team != target.team:
            self.gain(table, source, target.threat, "felling an enemy")

    def withdraw(self, table: Table, fighter: Character) -> None:
        """A fighter stops taking part."""
        fighter.stand_down()
        if fighter.is_dead():
            fighter.effects = ()
        elif len(fighter.effects):
            for name in _WHEN_DOWN_ENDS:
                self.remove_effect(fighter, name)
        self.let_go(table, fighter)

    def let_go(self, table: Table, holder: Character) -> None:
        for held in self.fighters:
            if len(held.effects):
                grapple = held.effect(terms.GRAPPLED)
                if grapple is not None and grapple.source == holder.index:
                    self.remove_effect(held, terms.GRAPPLED)
                    table.tell("C46", "{held} is no longer Grappled", held)
