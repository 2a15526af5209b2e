"""Whom a helpful spell or item would do most for, and whether that beats attacking."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT
from tiltyard.systems.crossroads.rules import conditions, terms
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.tactics.evasion import Evasion
from tiltyard.systems.crossroads.tactics.matchups import AILMENT, ONE_EDGE, SELDOM
from tiltyard.systems.crossroads.tactics.trials import Treatment

# The share of a remedy's boxes that will matter, for one who is in peril, hurt or untouched.
URGENT_CARE: Final = 0.6
EARLY_CARE: Final = 0.35
IDLE_CARE: Final = 0.2
# A Move to the patient takes an Action, and gives up a place that may take as many again to get back.
WITH_A_WALK: Final = 4.0


class Care:
    """A helpful spell or item for a patient, and what it is worth for each Action."""

    def __init__(self, aid: Gear, patient: Character, worth: float) -> None:
        self.aid, self.patient, self.worth = aid, patient, worth


@mypyc_attr(allow_interpreted_subclasses=True)
class Remedies(Evasion):
    def need(self, user: Character, patient: Character, aid: Gear) -> float:
        """What a helpful spell or item would be worth."""
        if (aid.healing_kit and patient.treated) or (patient.is_down() and self.rules.is_drained(patient)):
            return 0.0
        worth = 0.0
        is_marked = terms.count_of(patient.wounds) + terms.count_of(patient.armor_marked) > 0
        if is_marked or patient.is_down() or terms.count_of(aid.temporary) > 0:
            relief = self.reliefs.expect(user, patient, Treatment(aid, patient, user is patient))
            worth = relief * self.weight(patient)
        if patient.is_down():
            return worth
        if 2 * patient.vigor() <= patient.boxes:
            worth *= URGENT_CARE
        else:
            worth *= EARLY_CARE if boxes_left(patient) < patient.all_boxes else IDLE_CARE
        # In melee, whoever caused an ailment is likely to cause it again.
        cure = AILMENT * (SELDOM if self.rules.nearest_band(patient) == ADJACENT else 1.0)
        worth += cure * sum(conditions.named(name).is_on(patient) for name in aid.removes)
        if conditions.EMPOWERED in aid.inflicts and not patient.has(conditions.EMPOWERED):
            casts = any(gear.is_spell and not gear.uses and any(gear.damage) for gear in patient.attacks)
            worth += ONE_EDGE * (min(aid.turns, terms.TURN_ACTIONS + 1) - 1) if casts else 0.0
        return worth

    def best_care(self, me: Character, aids: list[Gear], may_walk: bool) -> Care | None:
        rules = self.rules
        best: Care | None = None
        for aid in aids:
            if aid.hostile or rules.why_unusable(me, aid):
                continue
            for patient in [me] if aid.self_only else rules.members[me.team]:
                gap = rules.distance(me, patient) - aid.range
                if gap <= int(may_walk) and patient.present and not patient.is_dead() and not patient.left:
                    worth = self.need(me, patient, aid) / (WITH_A_WALK if gap > 0 else 1.0)
                    if worth > (best.worth if best else 0.0):
                        best = Care(aid, patient, worth)
        return best

    def care_first(self, me: Character) -> Care | None:
        """The care that beats attacking, if any does."""
        if not me.aids:
            return None
        may_walk = self.rules.move_points(me) > 0 and self.rules.nearest_band(me) != ADJACENT
        care = self.best_care(me, me.aids, may_walk)
        if care is None:
            return None
        return care if all(care.worth > self.action_worth(me, it) for it in self.rules.enemies(me)) else None

    def patient_to_reach(self, me: Character) -> Character | None:
        care = self.care_first(me)
        return (
            care.patient
            if care is not None and self.rules.distance(me, care.patient) > care.aid.range
            else None
        )
