"""The third layer: wounds and conditions, as they are given and as they are taken away."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Effect, Option, Table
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

MAGIC_HEALING: Final = "magic_healing"
POTION: Final = "potion"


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

    def effect_ends(self, table: Table, fighter: Character, effect: Effect) -> None:
        if effect.name in (MAGIC_HEALING, POTION) or effect.name in conditions.CONDITIONS:
            self.cure(table, fighter, effect.name)
        elif table.live and not effect.secret:
            table.tell("", "{effect} ends on {fighter}", effect.name.replace("_", " ").capitalize(), fighter)

    def cure(self, table: Table, fighter: Character, condition: str) -> None:
        if condition == MAGIC_HEALING:
            self.relapse(table, fighter)
        elif condition == POTION:
            self.sober(table, fighter)
        else:
            self.relieve(table, fighter, condition)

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

    # Recovery

    def treatments(self, patient: Character, by_magic: bool) -> list[Option]:
        """C41, C43: a worse wound can move down into a free box. A Minor can clear, but not by magic."""
        options: list[Option] = []
        for option in questions.HEAL.options:
            kind = option.number
            has_room = not by_magic if kind == MINOR else patient.wounds[kind - 1] < patient.health[kind - 1]
            if patient.wounds[kind] > 0 and has_room:
                options.append(option)
        return options

    def heal(self, table: Table, patient: Character, points: int, by_magic: bool = False) -> int:
        """C41, C43: the patient places each point on a wound. Returns how many were of use."""
        used = 0
        while used < points and not patient.is_dead() and (options := self.treatments(patient, by_magic)):
            table.hint("{patient} has {points} to place.", patient, points - used)
            kind = table.choose(patient, questions.HEAL, options).number
            part = self.lighten(table, patient, kind)
            if by_magic:
                patient.eased = (*patient.eased, part or terms.WOUND_NAMES[kind].lower())
            used += 1
        if used == 0:
            table.tell("C41", "{patient} is no better", patient)
        elif not by_magic:
            self.come_round(table, patient)
        return used

    def lighten(self, table: Table, patient: Character, kind: int) -> str:
        """C35, C41: a wound moves a step down. A Major lifts an injury as it does: returns that part."""
        non_lethal = patient.unmark(kind)
        if kind == MINOR:
            table.tell("C41", "{patient} is healed[patient:: a Minor wound clears]", patient)
            return ""
        self.mark(patient, kind - 1, non_lethal)
        line = "{patient} is healed[patient:: a {wound} wound becomes {lighter}]"
        table.tell("C41", line, patient, terms.WOUND_NAMES[kind], terms.WOUND_NAMES[kind - 1])
        return self.lift_injury(table, patient) if kind == MAJOR else ""

    def lift_injury(self, table: Table, patient: Character) -> str:
        """C35: the part that is hurt worse mends first. Returns that part."""
        if not patient.is_injured():
            return ""
        part = questions.LEG if patient.leg_injuries >= patient.arm_injuries else questions.ARM
        patient.leg_injuries -= part is questions.LEG
        patient.arm_injuries -= part is questions.ARM
        table.tell("C35", "An injury to {patient}'s {part} is lifted", patient, part.id)
        return part.id

    def come_round(self, table: Table, patient: Character) -> None:
        """C39: true healing revives one who has a free box and no statistic below -3."""
        if patient.vigor() > 0 and not self.is_drained(patient):
            patient.woken = False
            if patient.out == terms.UNCONSCIOUS:
                self.relieve(table, patient, terms.UNCONSCIOUS)

    def shake_off(self, table: Table, patient: Character) -> None:
        """C38: non-lethal damage wears off, and the injuries that it gave."""
        worn = patient.non_lethal
        if count_of(worn) > 0 and not patient.is_dead():
            patient.wounds = tuple([max(0, patient.wounds[kind] - worn[kind]) for kind in range(MORTAL + 1)])
            patient.non_lethal = NO_BOXES
            table.tell("C38", "{patient}'s non-lethal damage wears off", patient)
            for _ in range(worn[MAJOR] + worn[MORTAL]):
                self.lift_injury(table, patient)

    def apply(self, table: Table, user: Character, patient: Character, gear: Gear) -> None:
        """C11, C42 to C44: a helpful spell or item does all that it lists. A spell's healing is magical, and
        a Healing Kit helps each patient once a day, in any way."""
        user.use_up(gear)
        line = "{user} casts {gear} on {patient}" if gear.is_spell else "{user} uses {gear} on {patient}"
        table.tell("C11", line, user, gear.label, patient)
        turns = gear.turns or LASTING
        cures = any(conditions.named(name).is_on(patient) for name in gear.removes)
        if not (gear.healing_kit and patient.treated):
            self.bestow(table, user, patient, gear)
        if gear.healing_kit:
            was_treated = patient.treated
            self.treat(table, user, patient, gear)
            patient.treated = patient.treated or cures
            table.measure("works", int(patient.treated and not was_treated))
        elif cures:
            table.measure("works", 1)
        if gear.heals > 0 and self.heal(table, patient, gear.heals, gear.is_spell) and gear.is_spell:
            self.add_effect(patient, MAGIC_HEALING, turns)
        if gear.repairs > 0:
            self.repair(table, patient, gear.repairs)
        if count_of(gear.temporary) > 0 or gear.wakes:
            self.fortify(table, patient, gear, turns)

    def treat(self, table: Table, healer: Character, patient: Character, kit: Gear) -> None:
        """C42: once a day a kit heals 1 plus a Knowledge roll's level, at a1 on another and a1 in bed."""
        if patient.treated:
            table.tell("C42", "A kit has already helped {patient} today", patient)
            return
        edge = self.action_edge(healer, terms.KNOWLEDGE, True) + self.wear(healer, kit)
        edge += int(healer is not patient) + int(patient.in_bed)
        points = 1 + self.test(table, healer, questions.KIT_ROLL, terms.KNOWLEDGE, edge)
        table.merge("C42", points)
        patient.treated = self.heal(table, patient, points) > 0

    def repair(self, table: Table, wearer: Character, boxes: int) -> None:
        """C42: an Armor Kit clears so many boxes, the heaviest first."""
        for kind in range(MORTAL, MINOR - 1, -1):
            mended = min(boxes, wearer.armor_marked[kind])
            if mended > 0:
                boxes -= mended
                wearer.armor_marked = plus(wearer.armor_marked, kind, -mended)
                line = "{wearer}'s armor is repaired[wearer:: {mended} {kind}]"
                table.tell("C42", line, wearer, mended, terms.WOUND_NAMES[kind])

    def fortify(self, table: Table, patient: Character, potion: Gear, turns: int) -> None:
        """C44: a potion gives temporary boxes, and with the GM's leave wakes the unconscious."""
        self.add_effect(patient, POTION, turns)
        if count_of(potion.temporary) > 0:
            patient.temporary = terms.added(patient.temporary, potion.temporary)
            line = "{patient} gains temporary boxes[patient:: {boxes}]"
            table.tell("C44", line, patient, terms.in_words(potion.temporary))
        asleep = potion.wakes and patient.out == terms.UNCONSCIOUS
        if asleep and questions.ask(table, patient, questions.WAKE) is questions.YES:
            patient.out = ""
            patient.woken = True
            table.tell("C44", "{patient} wakes, for as long as it lasts", patient)

    def end_aids(self, table: Table, fighter: Character) -> None:
        """C43, C44: magical healing and potions end."""
        if fighter.has(MAGIC_HEALING) or fighter.eased:
            self.relapse(table, fighter)
        if fighter.has(POTION) or fighter.woken or count_of(fighter.temporary) > 0:
            self.sober(table, fighter)

    def relapse(self, table: Table, patient: Character) -> None:
        """C43: each wound that magic lightened, and that is still there, is as bad as it was."""
        self.remove_effect(patient, MAGIC_HEALING)
        eased, patient.eased = patient.eased, ()
        if patient.is_dead():
            return
        table.tell("C43", "The magical healing on {patient} wears off", patient)
        for entry in eased[::-1]:
            kind = MORTAL if entry == "mortal" else MAJOR
            if patient.wounds[kind - 1] == 0:
                continue
            if self.mark(patient, kind, False):
                patient.unmark(kind - 1)
                patient.leg_injuries += entry == questions.LEG.id
                patient.arm_injuries += entry == questions.ARM.id
            else:
                self.fall(table, None, patient, False)
        self.check_statistics(table, None, patient)

    def sober(self, table: Table, patient: Character) -> None:
        """C44: as a potion ends its boxes vanish, and whomever it woke drops again."""
        self.remove_effect(patient, POTION)
        patient.temporary = NO_BOXES
        table.tell("C44", "{patient}'s potion wears off", patient)
        if patient.woken:
            self.go_out(table, None, patient, terms.UNCONSCIOUS)

    def bedrest(self, table: Table, patient: Character, with_care: bool) -> None:
        """C42, C45: a day in bed heals 1, or 2 with care, and all non-lethal damage. A kit can help again."""
        table.tell("C45", "{patient} spends a day in bed", patient)
        self.end_aids(table, patient)
        self.shake_off(table, patient)
        patient.in_bed = True
        patient.treated = False
        if count_of(patient.wounds) > 0:
            self.heal(table, patient, 2 if with_care else 1)
        self.come_round(table, patient)
