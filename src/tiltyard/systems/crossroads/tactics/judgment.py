"""What the tactics make of a roll, a weapon or a remedy. Every figure comes from the rules' own methods."""

from typing import Final, cast

from mypy_extensions import i64, mypyc_attr

from tiltyard.kit import ADJACENT, Fighter, Option, Tactics
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.attack import Blow
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.rolls import capped
from tiltyard.systems.crossroads.rules.terms import EVEN, MAJOR, MINOR, MORTAL, SUCCEEDED, count_of
from tiltyard.systems.crossroads.rules.turns import TurnRules

# A wound's worth, and a condition's, in Minor wounds.
MAJOR_WORTH: Final = 2
MORTAL_WORTH: Final = 3
CONDITION_WORTH: Final = 1
# A result of 0 can go either way.
EVEN_WORTH: Final = 0.3
WIDEST_BONUS: Final = 30


def _pack(bonus: int, edge: int, is_static: bool) -> int:
    """A roll as one small number, to remember odds by."""
    row: i64 = max(-WIDEST_BONUS, min(WIDEST_BONUS, bonus))
    column: i64 = capped(edge)
    return (row + WIDEST_BONUS) * 16 + (column + terms.MOST_EDGE) * 2 + (1 if is_static else 0)


NO_ROLL: Final = 1023


class KnownRoll:
    """A roll's totals with their chances, and its odds against the rolls that it has met."""

    def __init__(self, totals: list[tuple[int, float]]) -> None:
        self.totals = totals
        self.mean = round(sum([total * weight for total, weight in totals]), 9)
        self.odds: list[float | None] = [None] * (NO_ROLL + 1)


@mypyc_attr(allow_interpreted_subclasses=True)
class Judgment(Tactics):
    def __init__(self, fight: TurnRules) -> None:
        super().__init__(fight)
        self.rules = fight
        self.known_rolls: list[KnownRoll | None] = [None] * (NO_ROLL + 1)

    def known(self, roll: int) -> KnownRoll:
        known = self.known_rolls[roll]
        if known is None:
            known = self.known_rolls[roll] = KnownRoll(self.totals(roll))
        return known

    def totals(self, roll: int) -> list[tuple[int, float]]:
        if roll == NO_ROLL:
            return [(self.rules.unrolled_total(), 1.0)]
        bonus = roll // 16 - WIDEST_BONUS
        edge = roll % 16 // 2 - terms.MOST_EDGE
        if roll % 2:
            return [(self.rules.static_total(bonus, edge), 1.0)]
        spread = self.rules.dice(edge).totals()
        pairs = zip(spread.outcomes, spread.weights, strict=True)
        return [(total + bonus, weight / spread.denominator) for total, weight in pairs]

    def odds(self, roll: int, against: int) -> float:
        """About how often an opposed roll goes the actor's way."""
        known = self.known(roll)
        odds = known.odds[against]
        if odds is None:
            odds = known.odds[against] = self.work_out(known, self.known(against))
        return odds

    def work_out(self, roll: KnownRoll, against: KnownRoll) -> float:
        chance = 0.0
        for total, weight in roll.totals:
            for other, other_weight in against.totals:
                result = self.rules.result(total, other)
                if result >= EVEN:
                    chance += weight * other_weight * (1.0 if result >= SUCCEEDED else EVEN_WORTH)
        return round(chance, 9)

    def avoidance_roll(self, blow: Blow, kind: Option) -> int:
        return _pack(
            self.rules.avoidance_bonus(blow, kind), self.rules.edge_against(blow, kind), blow.target.static
        )

    def best_avoidance(self, blow: Blow, options: list[Option]) -> Option:
        """Repeats wear a kind down, so the best one changes from blow to blow."""
        best = questions.NO_AVOIDANCE
        most = 0.0
        for kind in options:
            if kind is questions.NO_AVOIDANCE:
                break
            mean = self.known(self.avoidance_roll(blow, kind)).mean
            if best is questions.NO_AVOIDANCE or mean > most:
                best, most = kind, mean
        return best

    def defense_against(self, blow: Blow) -> int:
        kind = self.best_avoidance(blow, self.rules.open_avoidances(blow.target, blow.weapon))
        return NO_ROLL if kind is questions.NO_AVOIDANCE else self.avoidance_roll(blow, kind)

    def attack_roll(self, blow: Blow, penalty: int) -> int:
        attacker = blow.attacker
        statistic = blow.style.number
        edge = self.rules.attack_edge(attacker, blow.target, blow.weapon, statistic) - penalty
        return _pack(
            self.rules.statistic(attacker, statistic), edge, attacker.static and not blow.target.static
        )

    def imagine(self, attacker: Character, target: Character, weapon: Gear) -> Blow:
        blow = Blow(attacker, target, weapon, False)
        blow.style = self.rules.styles(attacker, weapon)[0]
        return blow

    def best_style(self, blow: Blow, styles: list[Option]) -> Option:
        if not self.rules.counters:
            return styles[0]
        trial = Blow(blow.attacker, blow.target, blow.weapon, blow.catches)
        best = styles[0]
        most = -1.0
        for style in styles:
            trial.style = style
            odds = self.odds(self.attack_roll(trial, 0), self.defense_against(trial))
            if odds > most:
                best, most = style, odds
        return best

    def trip_odds(self, actor: Character, target: Character) -> float:
        rules = self.rules
        own = rules.better_of(actor, questions.TRIP.actor)
        theirs = rules.better_of(target, questions.TRIP.target)
        edge = rules.maneuver_edge(actor, target, own) - rules.quick_disadvantage
        roll = _pack(rules.statistic(actor, own), edge, actor.static and not target.static)
        resistance = rules.resistance_edge(target, actor, theirs)
        return self.odds(roll, _pack(rules.statistic(target, theirs), resistance, target.static))

    def harm(self, attacker: Character, target: Character, weapon: Gear) -> int:
        damage = self.rules.damage_of(attacker, target, weapon)
        harm = damage[MINOR] + MAJOR_WORTH * damage[MAJOR] + MORTAL_WORTH * damage[MORTAL]
        for condition in weapon.inflicts:
            if not self.rules.suffers(target, condition):
                harm += CONDITION_WORTH
        if weapon.poison is not None and not target.has(terms.POISONED):
            harm += CONDITION_WORTH
        return harm

    def can_harm(self, attacker: Character, target: Character) -> bool:
        """With anything that it owns, in hand or not."""
        if not target.undead and len(target.resistances) == 0:
            return True
        for weapon in attacker.attacks:
            is_left = not attacker.has_used_up(weapon) and weapon.id not in attacker.broken
            if is_left and self.harm(attacker, target, weapon) > 0:
                return True
        return len(attacker.broken) > 0 and self.harm(attacker, target, UNARMED) > 0

    def best_weapon(self, attacker: Character, target: Character, weapons: list[Gear]) -> Gear:
        best = weapons[0]
        if len(weapons) == 1:
            return best
        in_melee = self.rules.distance(attacker, target) == ADJACENT
        most = -1.0
        for weapon in weapons:
            if in_melee or weapon.range != ADJACENT:
                blow = self.imagine(attacker, target, weapon)
                odds = self.odds(self.attack_roll(blow, 0), self.defense_against(blow))
                worth = odds * self.harm(attacker, target, weapon)
                if worth > most:
                    best, most = weapon, worth
        return best

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """A leader counts double, since its fall may end the fight."""
        attacker, target = cast(Character, enemy), cast(Character, fighter)
        most = 0.0
        for weapon in attacker.attacks:
            blow = self.imagine(attacker, target, weapon)
            odds = self.odds(self.attack_roll(blow, 0), self.defense_against(blow))
            most = max(most, odds * self.harm(attacker, target, weapon))
        return 2 * most if attacker.leader and self.rules.morale else most

    def is_in_peril(self, fighter: Character) -> bool:
        return 2 * fighter.vigor() <= fighter.boxes

    def need(self, user: Character, patient: Character, aid: Gear) -> int:
        """How much good a spell or an item would do, where 0 is not worth an Action."""
        rules = self.rules
        heals = (aid.healing_kit and not patient.treated) or (aid.heals > 0 and aid.is_item)
        if patient.is_down():
            rouses = terms.UNCONSCIOUS in aid.removes and patient.vigor() > 0
            wakes = aid.wakes or rouses or (heals and count_of(patient.wounds) > 0)
            return 3 if wakes and patient.out == terms.UNCONSCIOUS else 0
        for condition in aid.removes:
            if rules.suffers(patient, condition):
                return 2
        if self.is_in_peril(patient):
            eases = aid.heals > 0 and len(rules.treatments(patient, aid.is_spell)) > 0
            if heals or eases or (count_of(aid.temporary) > 0 and not patient.has(terms.POTION)):
                return 2
        if rules.nearest_band(user) == ADJACENT:
            return 0
        if terms.EMPOWERED in aid.inflicts and not patient.has(terms.EMPOWERED) and aid.turns > 1:
            return int(any(spell.hostile for spell in patient.spells))
        return int(aid.repairs > 0 and count_of(patient.armor_marked) >= aid.repairs)

    def best_aid(self, user: Character, aids: list[Gear]) -> Gear | None:
        best: Gear | None = None
        most = 0
        for aid in aids:
            if not aid.hostile and len(self.rules.why_unusable(user, aid)) == 0:
                for patient in self.rules.patients(user, aid):
                    need = self.need(user, patient, aid)
                    if need > most:
                        best, most = aid, need
        return best
