"""The fifth layer: what each of the seven maneuvers does, once it is earned."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, CLOSE, NOBODY, VERY_FAR, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED
from tiltyard.systems.crossroads.rules.questions import YES, ask
from tiltyard.systems.crossroads.rules.recovery import Recovery


@mypyc_attr(allow_interpreted_subclasses=True)
class Maneuvers(Recovery):
    def maneuvers(self, actor: Character, target: Character) -> list[Option]:
        """C25: those of the seven maneuvers that would change something."""
        options: list[Option] = [] if target.has(conditions.PRONE) else [questions.TRIP]
        if self.parrying_weapon(target) is not UNARMED:
            options.append(questions.DISARM)
        options.append(questions.HINDER)
        if self.breakables(target):
            options.append(questions.SUNDER)
        if self.distance(actor, target) < VERY_FAR:
            options.append(questions.PUSH)
        return [*options, questions.PULL, questions.REPOSITION]

    def carry_out(self, table: Table, actor: Character, target: Character, maneuver: Option) -> None:
        """C25: a Trip leaves the target Prone or slowed, Hinder gives d1 on one action, Sunder Damages an
        item or armor, and a Push moves it a band away and gives a1 for a Disengage through the next turn."""
        if maneuver is not questions.NO_MANEUVER:
            table.tell("C25", "{actor}'s maneuver: {maneuver}", actor, maneuver.label)
        if maneuver is questions.REPOSITION:
            self.reposition(table, actor, target)
        elif maneuver is questions.DISARM:
            self.afflict(table, actor, target, conditions.DISARMED)
        elif maneuver is questions.TRIP:
            self.afflict(table, None, target, ask(table, actor, questions.TRIPPED, target).id)
        elif maneuver is questions.HINDER:
            action = ask(table, actor, questions.HINDERED, target)
            self.add_effect(target, "hindered_" + action.id, 1)
            table.tell("C25", "{target} is hindered: disadvantage to {action}", target, action.id)
        elif maneuver is questions.SUNDER:
            self.damage_item(table, actor, target, False)
        elif maneuver is questions.PUSH:
            self.shift(table, actor, target, 1)
            self.add_effect(actor, conditions.PUSHED_OFF, 1)
        elif maneuver is questions.PULL:
            self.pull(table, actor, target)

    def repositions(self, actor: Character, target: Character) -> list[Option]:
        """What a Reposition could change. An ally of the target stands for putting the target in its way."""
        ways = [questions.UNBLOCK] if target.guarding != NOBODY and target.obstructs == NOBODY else []
        if conditions.positions(actor, -1) or conditions.positions(target, 1):
            ways.append(questions.REGAIN)
        allies = [ally for ally in self.enemies(actor) if ally.team == target.team and ally is not target]
        return ways + [
            ally.as_place
            for ally in allies
            if ally.index != target.obstructs and not ally.has(conditions.GRAPPLED)
        ]

    def reposition(self, table: Table, actor: Character, target: Character) -> None:
        """C23, C25, C50: the actor ends the target's block, or its own worse position, or gets the target
        between itself and one of the target's allies, who is then no nearer than close."""
        ways = self.repositions(actor, target)
        if not ways:
            table.tell("C25", "{actor} gets around {target}, and gains nothing by it", actor, target)
            return
        way = ways[0]
        if len(ways) > 1:
            table.hint("Naming an ally of {target}'s puts {target} in its way.", target)
            way = table.choose(actor, questions.REPOSITIONED, ways, target)
        if way is questions.UNBLOCK:
            target.step_aside()
            table.tell("C25", "{actor} gets {target} out of the way", actor, target)
        elif way is questions.REGAIN:
            for fighter, sign in ((actor, -1), (target, 1)):
                for name in conditions.positions(fighter, sign):
                    self.remove_effect(fighter, name)
            table.tell("C23", "{actor} gets around {target}, and is no longer worse placed", actor, target)
        else:
            ally: Character = way.thing
            target.guarding, target.obstructs = self.place_of(actor), ally.index
            if self.distance(actor, ally) == ADJACENT:
                self.set_band(self.place_of(actor), way.number, CLOSE)
            table.tell("C25", "{actor} puts {target} in {ally}'s way", actor, target, ally)

    def pull(self, table: Table, actor: Character, target: Character) -> None:
        """C25: the target comes a band closer, and once adjacent may be Grappled."""
        self.shift(table, actor, target, -1)
        if self.distance(actor, target) == ADJACENT and ask(table, actor, questions.GRAPPLE, target) is YES:
            self.afflict(table, actor, target, conditions.GRAPPLED)

    def shift(self, table: Table, actor: Character, target: Character, change: int) -> None:
        """C25, C49: a Push or a Pull moves the target a band from or toward the actor."""
        band = max(ADJACENT, min(VERY_FAR, self.distance(actor, target) + change))
        if band != self.distance(actor, target):
            self.relocate(table, target, self.bands_after(target, self.place_of(actor), band, 1))
            words = "The range from {target} to {actor} is now {band}"
            table.tell("C25", words, target, actor, terms.band_words(band))
