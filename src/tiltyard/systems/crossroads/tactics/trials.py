"""What the tactics find out by playing the rules on copies of two fighters."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Case, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.rounds import Rounds
from tiltyard.systems.crossroads.rules.terms import MAJOR, MINOR, MORTAL, Boxes, capped

# About how often one who keeps Momentum has enough to buy a result of 0.
CAN_PAY: Final = 0.4
MOST_HITS: Final = 12
# Bringing someone back into action is worth so many wounds, beside those that it heals.
REVIVAL: Final = 2.0
# A target's plight is the number of these that it suffers.
RESTRAINTS: Final = (conditions.GRAPPLED, conditions.DISARMED)
FREE: Final = 0
HELD: Final = 1
HELPLESS: Final = 2


@mypyc_attr(acyclic=True, free_list_len=1)
class Defense(Case):
    """An Avoidance, with all that the fighter's state adds to it."""

    def __init__(self, kind: Option, bonus: int, edge: int) -> None:
        self.kind, self.bonus, self.edge = kind, bonus, capped(edge)
        super().__init__(kind.number, bonus, self.edge)


@mypyc_attr(acyclic=True, free_list_len=1)
class Contest(Case):
    """An attack's roll against a defense."""

    def __init__(self, bonus: int, edge: int, defense: Defense) -> None:
        self.bonus, self.edge, self.defense = bonus, edge, defense
        super().__init__(bonus, capped(edge), defense.kind.number, defense.bonus, defense.edge)


@mypyc_attr(acyclic=True, free_list_len=1)
class Aim(Case):
    """A blow at one who is FREE, HELD or HELPLESS."""

    def __init__(self, weapon: Gear, edge: int, plight: int = FREE) -> None:
        self.weapon, self.edge, self.plight = weapon.number, edge, plight
        super().__init__(weapon.number, edge, plight)


@mypyc_attr(acyclic=True, free_list_len=1)
class Posture(Case):
    def __init__(self, weapon: Gear, stance: Option) -> None:
        self.weapon, self.stance = weapon, stance
        super().__init__(weapon.number, stance.number)


@mypyc_attr(acyclic=True, free_list_len=1)
class Attempt(Case):
    def __init__(self, maneuver: questions.Maneuver, edge: int) -> None:
        self.maneuver, self.edge = maneuver, edge
        super().__init__(maneuver.number, edge)


def _pattern(marked: Boxes, boxes: Boxes) -> int:
    """One number for each way in which these boxes can be marked."""
    return marked[MINOR] + (1 + boxes[MINOR]) * (marked[MAJOR] + (1 + boxes[MAJOR]) * marked[MORTAL])


@mypyc_attr(acyclic=True, free_list_len=1)
class Treatment(Case):
    """A helpful spell or item, and the state of its patient."""

    def __init__(self, aid: Gear, patient: Character, on_itself: bool) -> None:
        self.aid, self.on_itself, self.out, self.treated = aid.number, on_itself, patient.out, patient.treated
        self.wounds, self.armor_marked = patient.wounds, patient.armor_marked
        wounds, armor = _pattern(self.wounds, patient.health), _pattern(self.armor_marked, patient.armor)
        out = patient.is_down() + (patient.out == terms.UNCONSCIOUS) + 2 * patient.is_dead()
        super().__init__(aid.number, int(on_itself), wounds, armor, out, int(self.treated))


NO_DEFENSE: Final = Defense(questions.NO_AVOIDANCE, 0, 0)


def numbered(fighter: Character, number: int) -> Gear:
    """A trial's fighter is a copy, so its gear is found by number. Bare hands are 0."""
    return [UNARMED, *fighter.gear][number]


def _share_won(rules: Rounds, table: Table, throw: Throw, against: Throw, is_resisted: bool) -> float:
    """How far an opposed roll goes the actor's way, with nothing spent on the dice."""
    actor, target = throw.who, against.who
    actor.fate = actor.momentum = target.fate = target.momentum = 0
    result = rules.contest(table, throw, against, is_resisted)
    if result != terms.EVEN:
        return float(result > terms.EVEN)
    chooser = rules.bargainer(actor, target)
    pays = CAN_PAY if rules.keeps_momentum(chooser) else 0.0
    return pays if chooser is actor else 1 - pays


def total(rules: Rounds, table: Table, attacker: Character, target: Character, defense: Defense) -> float:
    target.fate = 1  # An open roll keeps its whole total.
    throw = Throw(target, defense.kind.thing, defense.bonus, defense.edge)
    rules.make(table, throw, target.static)
    return throw.total


def lands(rules: Rounds, table: Table, attacker: Character, target: Character, contest: Contest) -> float:
    defense = contest.defense
    throw = Throw(attacker, questions.ATTACK_ROLL, contest.bonus, contest.edge)
    against = Throw(target, defense.kind.thing, defense.bonus, defense.edge)
    return _share_won(rules, table, throw, against, defense is not NO_DEFENSE)


def works(rules: Rounds, table: Table, actor: Character, target: Character, attempt: Attempt) -> float:
    own, theirs = (
        rules.better_of(actor, attempt.maneuver.actor),
        rules.better_of(target, attempt.maneuver.target),
    )
    edge = rules.maneuver_edge(actor, target, own) + attempt.edge
    throw = Throw(actor, questions.MANEUVER_ROLL, rules.statistic(actor, own), edge)
    edge = rules.resistance_edge(target, actor, theirs)
    return _share_won(
        rules, table, throw, Throw(target, questions.RESIST_ROLL, rules.statistic(target, theirs), edge), True
    )


def escapes(rules: Rounds, table: Table, holder: Character, held: Character, _: int) -> float:
    holder.fate = holder.momentum = held.fate = held.momentum = 0
    rules.afflict(table, holder, held, conditions.GRAPPLED)
    rules.break_free(table, held)
    return float(not held.has(conditions.GRAPPLED))


def harm(rules: Rounds, table: Table, attacker: Character, target: Character, weapon_number: int) -> float:
    """The boxes that a hit takes, on average over those that fell a fresh target."""
    weapon = numbered(attacker, weapon_number)
    # The tactics would ask this very trial where to Injure.
    attacker.pins = {questions.INJURE.key: questions.LEG.id} | attacker.pins
    hits = 0
    while hits < MOST_HITS and not target.is_down():
        rules.deal(table, Blow(attacker, target, weapon, False))
        hits += 1
    return (target.all_boxes - (0 if target.is_down() else boxes_left(target))) / hits


def harm_in_stance(
    rules: Rounds, table: Table, attacker: Character, target: Character, posture: Posture
) -> float:
    attacker.stance = posture.stance.id
    return harm(rules, table, attacker, target, posture.weapon.number)


def relief(rules: Rounds, table: Table, user: Character, patient: Character, treatment: Treatment) -> float:
    """The wounds' worth that a patient gains. One who stays Out of Action gains nothing."""
    user.fate = user.momentum = 0
    patient = user if treatment.on_itself else patient
    patient.wounds, patient.armor_marked = treatment.wounds, treatment.armor_marked
    patient.out, patient.treated = treatment.out, treatment.treated
    before = boxes_left(patient) - terms.weight_of(patient.wounds)
    rules.apply(table, user, patient, numbered(user, treatment.aid))
    if patient.is_down():
        return 0.0
    # A box freed and a wound lightened count half each, so that a cleared Minor is 1.
    gain = (boxes_left(patient) - terms.weight_of(patient.wounds) - before) / 2
    return gain + terms.count_of(patient.temporary) / 2 + (REVIVAL if treatment.out else 0.0)
