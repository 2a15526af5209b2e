"""What the tactics make of a roll, a weapon or a remedy. Odds come from playing the rules' own rolls."""

from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, Case, Fighter, Forecast, Option, Table, Tactics
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.health import POTION
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.rounds import Rounds
from tiltyard.systems.crossroads.rules.terms import EVEN, MAJOR, MINOR, MORTAL, SUCCEEDED, capped, count_of

# A wound's worth, and a condition's, in Minor wounds.
MAJOR_WORTH: Final = 2
MORTAL_WORTH: Final = 3
CONDITION_WORTH: Final = 1
# A result of 0 can go either way.
EVEN_WORTH: Final = 0.3
# The roll against a maneuver, beside the Avoidances.
RESISTANCE: Final = Option("resist", "", questions.RESIST_ROLL, -2)


class Defense(Case):
    """An Avoidance or a roll to resist, with all that the fighter's state adds to it."""

    def __init__(self, kind: Option, bonus: int, edge: int) -> None:
        self.kind, self.bonus, self.edge = kind, bonus, edge
        super().__init__(kind.number, bonus, capped(edge))


class Contest(Case):
    """An attack's roll or a maneuver's, against a defense."""

    def __init__(self, bonus: int, edge: int, defense: Defense) -> None:
        self.bonus, self.edge, self.defense = bonus, edge, defense
        super().__init__(bonus, capped(edge), defense.kind.number, defense.bonus, capped(defense.edge))


NO_DEFENSE: Final = Defense(questions.NO_AVOIDANCE, 0, 0)


def _total(rules: Rounds, table: Table, attacker: Character, target: Character, defense: Defense) -> float:
    target.fate = 1  # An open roll keeps its whole total.
    throw = Throw(target, defense.kind.thing, defense.bonus, defense.edge)
    rules.make(table, throw, target.static)
    return throw.total


def _wins(rules: Rounds, table: Table, actor: Character, target: Character, contest: Contest) -> float:
    """How far the roll goes the actor's way, with nothing spent on it."""
    actor.fate = actor.momentum = target.fate = target.momentum = 0
    defense = contest.defense
    roll = questions.MANEUVER_ROLL if defense.kind is RESISTANCE else questions.ATTACK_ROLL
    against = Throw(target, defense.kind.thing, defense.bonus, defense.edge)
    throw = Throw(actor, roll, contest.bonus, contest.edge)
    result = rules.contest(table, throw, against, defense is not NO_DEFENSE)
    return 1.0 if result >= SUCCEEDED else EVEN_WORTH if result == EVEN else 0.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Judgment(Tactics):
    def __init__(self, fight: Rounds) -> None:
        super().__init__(fight)
        self.rules = fight
        self.totals = Forecast(fight, _total, effects=False)
        self.wins = Forecast(fight, _wins, effects=False)

    def best_defense(self, blow: Blow, options: list[Option]) -> Defense:
        """Repeats wear a kind down, so the best one changes from blow to blow."""
        best = NO_DEFENSE
        most = 0.0
        for kind in options:
            if kind is questions.NO_AVOIDANCE:
                break
            defense = Defense(
                kind, self.rules.avoidance_bonus(blow, kind), self.rules.edge_against(blow, kind)
            )
            mean = self.totals.expect(blow.target, blow.target, defense)
            if best is NO_DEFENSE or mean > most:
                best, most = defense, mean
        return best

    def contest(self, blow: Blow) -> Contest:
        rules, statistic = self.rules, blow.style.number
        edge = rules.attack_edge(blow.attacker, blow.target, blow.weapon, statistic)
        defense = self.best_defense(blow, rules.open_avoidances(blow.target, blow.weapon))
        return Contest(rules.statistic(blow.attacker, statistic), edge, defense)

    def odds(self, blow: Blow) -> float:
        return self.wins.expect(blow.attacker, blow.target, self.contest(blow))

    def imagine(self, attacker: Character, target: Character, weapon: Gear) -> Blow:
        blow = Blow(attacker, target, weapon, False)
        blow.style = self.rules.styles(attacker, weapon)[0]
        return blow

    def best_style(self, blow: Blow, styles: list[Option]) -> Option:
        if not self.rules.counters:
            return styles[0]
        trial = Blow(blow.attacker, blow.target, blow.weapon, blow.catches)
        odds = []
        for style in styles:
            trial.style = style
            odds.append(self.odds(trial))
        return styles[odds.index(max(odds))]

    def trip_odds(self, actor: Character, target: Character) -> float:
        rules = self.rules
        own = rules.better_of(actor, questions.TRIP.actor)
        theirs = rules.better_of(target, questions.TRIP.target)
        edge = rules.maneuver_edge(actor, target, own) - rules.quick_disadvantage
        defense = Defense(
            RESISTANCE, rules.statistic(target, theirs), rules.resistance_edge(target, actor, theirs)
        )
        return self.wins.expect(actor, target, Contest(rules.statistic(actor, own), edge, defense))

    def harm(self, attacker: Character, target: Character, weapon: Gear) -> int:
        damage = self.rules.damage_of(attacker, target, weapon)
        harm = damage[MINOR] + MAJOR_WORTH * damage[MAJOR] + MORTAL_WORTH * damage[MORTAL]
        for condition in weapon.inflicts:
            if not conditions.named(condition).is_on(target):
                harm += CONDITION_WORTH
        if weapon.poison is not None and not target.has(conditions.POISONED):
            harm += CONDITION_WORTH
        return harm

    def worth_of(self, attacker: Character, target: Character, weapon: Gear) -> float:
        return self.odds(self.imagine(attacker, target, weapon)) * self.harm(attacker, target, weapon)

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
        """Of those that allow the style, if one is pinned."""
        if len(weapons) > 1 and questions.STYLE.key in attacker.pins:
            pin = attacker.pins[questions.STYLE.key]
            weapons = [
                weapon for weapon in weapons if any(style.id == pin for style in weapon.styles)
            ] or weapons
        best = weapons[0]
        if len(weapons) == 1:
            return best
        band = self.rules.distance(attacker, target)
        most = -1.0
        for weapon in weapons:
            if weapon.reach() >= band:
                worth = self.worth_of(attacker, target, weapon)
                if worth > most:
                    best, most = weapon, worth
        return best

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """A leader counts double, since its fall may end the fight."""
        attacker, target = cast(Character, enemy), cast(Character, fighter)
        most = 0.0
        for weapon in attacker.attacks:
            most = max(most, self.worth_of(attacker, target, weapon))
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
            if conditions.named(condition).is_on(patient):
                return 2
        if self.is_in_peril(patient):
            eases = aid.heals > 0 and len(rules.treatments(patient, aid.is_spell)) > 0
            if heals or eases or (count_of(aid.temporary) > 0 and not patient.has(POTION)):
                return 2
        if rules.nearest_band(user) == ADJACENT:
            return 0
        if conditions.EMPOWERED in aid.inflicts and not patient.has(conditions.EMPOWERED) and aid.turns > 1:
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
