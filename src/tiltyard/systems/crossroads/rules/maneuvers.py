"""The seven maneuvers, and breaking a grapple (C12, C25)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, NOBODY, VERY_FAR, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.distance import DistanceRules
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED
from tiltyard.systems.crossroads.rules.questions import (
    DISARM,
    HINDER,
    PULL,
    PUSH,
    REPOSITION,
    SUNDER,
    TRIP,
    Maneuver,
)
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.terms import AGILITY, BRAWN, FAILED, GREAT, SUCCEEDED


@mypyc_attr(allow_interpreted_subclasses=True)
class ManeuverRules(DistanceRules):
    def is_reacting(self, fighter: Character) -> bool:
        return self.turn != fighter.index and not self.out_of_turn

    def reward(self, table: Table, actor: Character, opponent: Character, result: int) -> None:
        """C13, C14, C27, C28: what an opposed roll's result does for the actor."""
        if result == FAILED:
            self.falter(table, actor)
        elif result == GREAT:
            self.gain(table, actor, 1, "a Great Success")
            if not (self.is_reacting(actor) or actor.reaction):
                actor.reaction = True
                table.tell("C14", "{actor} earns a Reaction, which keeps until its next turn", actor)
            self.follow_paths(table, actor, opponent, "great_success")

    def can_resist(self, target: Character) -> bool:
        """C17."""
        return self.can_act(target) and not target.has(terms.UNAWARE)

    def better_of(self, fighter: Character, statistics: tuple[int, int]) -> int:
        one, other = statistics
        first = self.static_total(self.statistic(fighter, one), self.edge(fighter, one, False))
        second = self.static_total(self.statistic(fighter, other), self.edge(fighter, other, False))
        return one if first >= second else other

    def maneuvers(self, actor: Character, target: Character) -> list[Option]:
        """C25: those that would change something."""
        options: list[Option] = []
        if not target.has(terms.PRONE):
            options.append(TRIP)
        if self.parrying_weapon(target) is not UNARMED:
            options.append(DISARM)
        options.append(HINDER)
        if (len(target.held) and len(target.broken) == 0) or len(self.breakables(target)):
            options.append(SUNDER)
        if self.distance(actor, target) < VERY_FAR:
            options.append(PUSH)
        options.append(PULL)
        options.append(REPOSITION)
        return options

    def attempt(
        self, table: Table, actor: Character, target: Character, maneuver: Maneuver, edge: int
    ) -> None:
        """C25: a maneuver that needs its roll."""
        theirs = self.better_of(target, maneuver.target)
        resistance = self.resistance_edge(target, actor, theirs)
        self.reveal(table, actor)
        table.tell("C25", "{actor} tries to {maneuver} {target}", actor, maneuver.label, target)
        own = self.better_of(actor, maneuver.actor)
        edge += self.maneuver_edge(actor, target, own)
        throw = self.prepare(table, actor, questions.MANEUVER_ROLL, own, edge)
        resists = self.can_resist(target)
        if resists:
            against = self.prepare(table, target, questions.RESIST_ROLL, theirs, resistance)
        else:
            against = Throw(target, questions.RESIST_ROLL, 0, 0)
        result = self.contest(table, throw, against, resists)
        table.merge("C25", result)
        self.remove_effect(target, terms.UNAWARE)
        self.reward(table, actor, target, result)
        if result >= SUCCEEDED:
            self.carry_out(table, actor, target, maneuver)
        elif result == FAILED and maneuver is DISARM and self.parrying_weapon(actor) is not UNARMED:  # noqa: SIM102
            if table.choose(actor, questions.FUMBLED, questions.FUMBLED.options) is questions.YES:
                self.afflict(table, None, actor, terms.DISARMED)

    def carry_out(self, table: Table, actor: Character, target: Character, maneuver: Option) -> None:
        """C25: a maneuver's effect."""
        if maneuver is not questions.NO_MANEUVER:
            table.tell("C25", "{actor}'s maneuver: {maneuver}", actor, maneuver.label)
        if maneuver is REPOSITION:
            self.reposition(table, actor, target)
        elif maneuver is DISARM:
            self.afflict(table, actor, target, terms.DISARMED)
        elif maneuver is TRIP:
            self.afflict(
                table,
                None,
                target,
                table.choose(actor, questions.TRIPPED, questions.TRIPPED.options, target).id,
            )
        elif maneuver is HINDER:
            action = table.choose(actor, questions.HINDERED, questions.HINDERED.options, target)
            self.add_effect(target, action.thing, 1)
            table.tell("C25", "{target} is hindered: d1 to {action}", target, action.id)
        elif maneuver is SUNDER:
            self.damage_item(table, actor, target, False)
        elif maneuver is PUSH:
            self.shift(table, actor, target, 1)
            self.add_effect(actor, terms.PUSHED_OFF)
        elif maneuver is PULL:
            self.pull(table, actor, target)

    def reposition(self, table: Table, actor: Character, target: Character) -> None:
        """C25."""
        target.guarding = NOBODY
        self.remove_effect(target, terms.WELL_PLACED)
        self.add_effect(actor, terms.WELL_PLACED)
        table.tell("C25", "{actor} gets around {target}: a1 on the next attack", actor, target)

    def pull(self, table: Table, actor: Character, target: Character) -> None:
        """C25."""
        self.shift(table, actor, target, -1)
        in_reach = self.distance(actor, target) == ADJACENT
        if (
            in_reach
            and table.choose(actor, questions.GRAPPLE, questions.GRAPPLE.options, target) is questions.YES
        ):
            self.afflict(table, actor, target, terms.GRAPPLED)

    def break_free(self, table: Table, held: Character) -> None:
        """C12. Against a hold that is nobody's, it needs a Hit."""
        grapple = held.effect(terms.GRAPPLED)
        if grapple is None:
            return
        own = self.better_of(held, (BRAWN, AGILITY))
        edge = self.action_edge(held, own, False)
        if grapple.source == NOBODY:
            result = self.test(table, held, questions.ESCAPE_ROLL, own, edge)
        else:
            holder = self.fighters[grapple.source]
            throw = self.prepare(table, held, questions.ESCAPE_ROLL, own, edge)
            hold = self.prepare(table, holder, questions.HOLD_ROLL, BRAWN, self.edge(holder, BRAWN, False))
            result = self.contest(table, throw, hold, self.can_act(holder))
            self.reward(table, held, holder, result)
        if result >= SUCCEEDED:
            self.relieve(table, held, terms.GRAPPLED)
