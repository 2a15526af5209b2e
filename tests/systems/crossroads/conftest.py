import pytest
from scripted import Script, start

from tiltyard.systems.crossroads import Crossroads


class Legs(Script):
    """Injures the leg, unless the script says otherwise."""

    def choose(self, who, question, options, *context):
        if question.key == "injure" and not self._is_next("injure"):
            return options[0]
        return super().choose(who, question, options, *context)


class Bout:
    """Ann, whose turn it is, against Bob. Each has a sword of 1 Minor, and all statistics at 0."""

    def __init__(self, ann=None, bob=None, *more, apart=None, **top):
        sword = {"weapons": [{"name": "Blade"}]}
        cast = [
            {"name": "Ann", "team": "a", **(ann or {})},
            {"name": "Bob", "team": "b", **(bob or {})},
            *more,
        ]
        if apart:
            top["ranges"] = [{"between": ["a", "b"], "band": apart}, *top.get("ranges", [])]
        self.fight = start(Crossroads, [sword | sheet for sheet in cast], **top)
        self.ann, self.bob, *self.others = self.fight.fighters
        self.ann.progress = 1

    def script(self, rule, *answers, tactics=False):
        with Legs(self.fight, *answers, tactics=tactics) as table:
            rule(table)
        return table

    def attack(self, *answers, action="attack", tactics=False):
        def rule(table):
            self.fight.attack(table, self.ann, self.bob)

        return self.script(rule, ("action", action), *answers, tactics=tactics)

    def roll(self, attack, dodge, *answers):
        return self.attack(("avoid", "dodge"), ("attack", attack), ("dodge", dodge), *answers)

    def hit(self, *answers):
        """A plain Success."""
        return self.roll(11, 8, *answers)

    def step(self, *answers, tactics=False):
        return self.script(self.fight.step, *answers, tactics=tactics)

    def gm(self, name, fighter, *arguments, answers=()):
        command = next(command for command in self.fight.commands() if command.name == name)

        def rule(table):
            command.run(table, fighter, *arguments)
            self.fight.settle(table)

        return self.script(rule, *answers)

    def give(self, fighter, condition, turns=-1, answers=()):
        self.script(lambda table: self.fight.inflict(table, fighter, condition, turns), *answers)

    def turn_of(self, fighter, *answers):
        """End the present turn, and start this fighter's."""
        if self.fight.actor():
            self.script(lambda table: self.fight.end_turn(table, self.fight.actor()))
        fighter.progress = 0
        self.fight.order = (fighter.index, *[n for n in self.fight.order if n != fighter.index])
        return self.script(self.fight.next_turn, *answers)

    def offered(self):
        """The actions open to the fighter whose turn it is."""
        return [option.id for option in self.fight.actions(Script(self.fight), self.fight.actor())]

    def band(self, one, other):
        return ["adjacent", "close", "far", "very_far"][self.fight.distance(one, other)]


@pytest.fixture
def bout():
    return Bout
