"""The fourth layer: healing, repairs and potions, and how they wear off."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Effect, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.health import Health
from tiltyard.systems.crossroads.rules.terms import (
    MAJOR,
    MINOR,
    MORTAL,
    NO_BOXES,
    count_of,
    plus,
)

MAGIC_HEALING: Final = "magic_healing"
POTION: Final = "potion"


@mypyc_attr(allow_interpreted_subclasses=True)
class Recovery(Health):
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
            table.tell("C41", "None of {patient}'s wounds is healed", patient)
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
