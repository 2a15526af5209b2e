"""Healing, kits, magic, potions and rest (C38, C41 to C45)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import LASTING, Effect, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.afflictions import AfflictionRules
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.terms import (
    MAJOR,
    MINOR,
    MORTAL,
    NO_BOXES,
    WOUND_NAMES,
    count_of,
    plus,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class RecoveryRules(AfflictionRules):
    def treatments(self, patient: Character, by_magic: bool) -> list[Option]:
        """C41, C43."""
        options: list[Option] = []
        for option in questions.HEAL.options:
            kind = option.number
            if patient.wounds[kind] > 0:
                has_room = (
                    not by_magic if kind == MINOR else patient.wounds[kind - 1] < patient.health[kind - 1]
                )
                if has_room:
                    options.append(option)
        return options

    def heal(self, table: Table, patient: Character, points: int, by_magic: bool = False) -> int:
        """C41, C43: how many of the points were of use."""
        used = 0
        while used < points and not patient.is_dead():
            options = self.treatments(patient, by_magic)
            if len(options) == 0:
                break
            table.hint("{patient} has {points} to place.", patient, points - used)
            kind = table.choose(patient, questions.HEAL, options).number
            part = self.lighten(table, patient, kind)
            if by_magic:
                patient.eased = (*patient.eased, part or WOUND_NAMES[kind].lower())
            used += 1
        if used == 0:
            table.tell("C41", "{patient} is no better", patient)
        elif not by_magic:
            self.come_round(table, patient)
        return used

    def lighten(self, table: Table, patient: Character, kind: int) -> str:
        """C35, C41: move one wound a step down. Returns the part whose injury that lifts, if any."""
        patient.wounds = plus(patient.wounds, kind, -1)
        non_lethal = patient.non_lethal[kind] > patient.wounds[kind]
        if non_lethal:
            patient.non_lethal = plus(patient.non_lethal, kind, -1)
        if kind == MINOR:
            table.tell("C41", "{patient} is healed[patient:: a Minor wound clears]", patient)
            return ""
        self.mark(patient, kind - 1, non_lethal)
        words = "{patient} is healed[patient:: a {wound} wound becomes {lighter}]"
        table.tell("C41", words, patient, WOUND_NAMES[kind], WOUND_NAMES[kind - 1])
        return self.lift_injury(table, patient) if kind == MAJOR else ""

    def lift_injury(self, table: Table, patient: Character) -> str:
        """C35: the part that is hurt worse mends first."""
        if not patient.is_injured():
            return ""
        if patient.leg_injuries >= patient.arm_injuries:
            patient.leg_injuries -= 1
            part = questions.LEG.id
        else:
            patient.arm_injuries -= 1
            part = questions.ARM.id
        table.tell("C35", "An injury to {patient}'s {part} is lifted", patient, part)
        return part

    def come_round(self, table: Table, patient: Character) -> None:
        """C39: true healing revives one whom nothing else keeps Out of Action."""
        if patient.vigor() > 0 and not self.is_drained(patient):
            patient.woken = False
            if patient.out == terms.UNCONSCIOUS:
                self.relieve(table, patient, terms.UNCONSCIOUS)

    def shake_off(self, table: Table, patient: Character) -> None:
        """C38: non-lethal damage wears off."""
        worn = patient.non_lethal
        if count_of(worn) == 0 or patient.is_dead():
            return
        patient.wounds = tuple([max(0, patient.wounds[kind] - worn[kind]) for kind in range(MORTAL + 1)])
        patient.non_lethal = NO_BOXES
        table.tell("C38", "{patient}'s non-lethal damage wears off", patient)
        for _ in range(worn[MAJOR] + worn[MORTAL]):
            self.lift_injury(table, patient)

    def apply(self, table: Table, user: Character, patient: Character, gear: Gear) -> None:
        """C11, C42 to C44: a spell or an item that helps."""
        self.use_up(user, gear)
        words = "{user} casts {gear} on {patient}" if gear.is_spell else "{user} uses {gear} on {patient}"
        table.tell("C11", words, user, gear.label, patient)
        turns = gear.turns or LASTING
        self.bestow(table, user, patient, gear)
        if gear.healing_kit:
            self.treat(table, user, patient, gear)
        if gear.heals > 0 and self.heal(table, patient, gear.heals, gear.is_spell) and gear.is_spell:
            self.add_effect(patient, terms.MAGIC_HEALING, turns)
        if gear.repairs > 0:
            self.repair(table, patient, gear.repairs)
        if count_of(gear.temporary) > 0 or gear.wakes:
            self.fortify(table, patient, gear, turns)

    def use_up(self, user: Character, gear: Gear) -> None:
        if gear.uses > 0:
            user.spent = tuple(sorted([*user.spent, gear.id]))

    def treat(self, table: Table, healer: Character, patient: Character, kit: Gear) -> None:
        """C42."""
        if patient.treated:
            table.tell("C42", "A kit has already helped {patient} today", patient)
            return
        edge = self.action_edge(healer, terms.KNOWLEDGE, True) + self.wear(healer, kit)
        edge += int(healer is not patient) + int(patient.in_bed)
        points = 1 + self.test(table, healer, questions.KIT_ROLL, terms.KNOWLEDGE, edge)
        table.merge("C42", points)
        patient.treated = self.heal(table, patient, points) > 0

    def repair(self, table: Table, wearer: Character, boxes: int) -> None:
        """C42: the heaviest boxes first."""
        for kind in range(MORTAL, MINOR - 1, -1):
            mended = min(boxes, wearer.armor_marked[kind])
            if mended > 0:
                boxes -= mended
                wearer.armor_marked = plus(wearer.armor_marked, kind, -mended)
                words = "{wearer}'s armor is repaired[wearer:: {mended} {kind}]"
                table.tell("C42", words, wearer, mended, WOUND_NAMES[kind])

    def fortify(self, table: Table, patient: Character, potion: Gear, turns: int) -> None:
        """C44."""
        self.add_effect(patient, terms.POTION, turns)
        if count_of(potion.temporary) > 0:
            patient.temporary = terms.added(patient.temporary, potion.temporary)
            words = "{patient} gains temporary boxes[patient:: {boxes}]"
            table.tell("C44", words, patient, terms.in_words(potion.temporary))
        asleep = potion.wakes and patient.out == terms.UNCONSCIOUS
        if asleep and table.choose(patient, questions.WAKE, questions.WAKE.options) is questions.YES:
            patient.out = ""
            patient.woken = True
            table.tell("C44", "{patient} wakes, for as long as it lasts", patient)

    def effect_ends(self, table: Table, fighter: Character, effect: Effect) -> None:
        if effect.name == terms.MAGIC_HEALING:
            self.relapse(table, fighter)
        elif effect.name == terms.POTION:
            self.sober(table, fighter)
        elif effect.name in terms.CONDITIONS or effect.name in terms.CIRCUMSTANCES:
            self.relieve(table, fighter, effect.name)
        elif table.live and not effect.secret:
            table.tell("", "{effect} ends on {fighter}", effect.name.replace("_", " ").capitalize(), fighter)

    def end_aids(self, table: Table, fighter: Character) -> None:
        """C43, C44: magical healing and potions end."""
        if fighter.has(terms.MAGIC_HEALING) or len(fighter.eased):
            self.relapse(table, fighter)
        if fighter.has(terms.POTION) or fighter.woken or count_of(fighter.temporary) > 0:
            self.sober(table, fighter)

    def relapse(self, table: Table, patient: Character) -> None:
        """C43: each wound that magic lightened, and that is still there, is as bad as it was."""
        self.remove_effect(patient, terms.MAGIC_HEALING)
        eased = patient.eased
        patient.eased = ()
        if patient.is_dead():
            return
        table.tell("C43", "The magical healing on {patient} wears off", patient)
        for entry in eased[::-1]:
            kind = MORTAL if entry == "mortal" else MAJOR
            if patient.wounds[kind - 1] == 0:
                continue
            if not self.mark(patient, kind, False):
                self.fall(table, None, patient, False)
                continue
            patient.wounds = plus(patient.wounds, kind - 1, -1)
            if patient.non_lethal[kind - 1] > patient.wounds[kind - 1]:
                patient.non_lethal = plus(patient.non_lethal, kind - 1, -1)
            patient.leg_injuries += int(entry == questions.LEG.id)
            patient.arm_injuries += int(entry == questions.ARM.id)
        self.check_statistics(table, None, patient)

    def sober(self, table: Table, patient: Character) -> None:
        """C44."""
        self.remove_effect(patient, terms.POTION)
        patient.temporary = NO_BOXES
        table.tell("C44", "{patient}'s potion wears off", patient)
        if patient.woken:
            self.go_out(table, None, patient, terms.UNCONSCIOUS)

    def bedrest(self, table: Table, patient: Character, with_care: bool) -> None:
        """C42, C45: one day."""
        table.tell("C45", "{patient} spends a day in bed", patient)
        self.end_aids(table, patient)
        self.shake_off(table, patient)
        patient.in_bed = True
        patient.treated = False
        if count_of(patient.wounds) > 0:
            self.heal(table, patient, 2 if with_care else 1)
        self.come_round(table, patient)
