"""A tiny game for the engine's tests, so that they do not move when a real game's rules do.

Initiative is a d20. An attack hits on d20 + skill of 11 or more, for 1d6 less armor. A target may brace
first, if it has raised a hand, which halves the damage. A hit may daze instead of hurting.
"""

from tiltyard.encounter.encounter import build_encounter
from tiltyard.kit import (
    ACTION,
    ATTACK,
    DESTINATION,
    END,
    MOVE,
    TARGET,
    Gait,
    Game,
    HitPointFighter,
    HitPointSheet,
    HitPointSystem,
    Option,
    Question,
    Record,
    Roll,
    Rule,
    pool,
)
from tiltyard.play import Controls, begin, do

ORDER = Roll("initiative", "for order")
HIT = Roll("hit", "to hit", "T1")
DAMAGE = Roll("damage", "damage", "T2")
STYLE = Question("style", "Style", "T2", [Option("plain"), Option("daze"), Option("wild")], usual=True)
BRACE = Question("brace", "Brace", "T2", [Option("pass"), Option("brace")], window=True)


class ToySheet(HitPointSheet):
    skill: int = 0
    armor: int = 0
    blows: int = 1


class ToyRulings(Record):
    goal: int = 11


class ToyFighter(HitPointFighter):
    pass


class Toy(HitPointSystem):
    game = Game(
        id="toy",
        title="Toy",
        sheet=ToySheet,
        fighter=ToyFighter,
        rulings=ToyRulings,
        rules=[Rule("T1", "written", "Hit on 11.", ruling="goal"), Rule("T2", "written", "1d6 less armor.")],
        questions=[STYLE, BRACE],
        rolls=[ORDER, HIT, DAMAGE],
        board="hexes",
    )

    def initiative(self, table, fighter):
        return table.total(fighter, ORDER, pool(1, 20))

    def act(self, table, fighter):
        actions = [ATTACK, END] if self.map is None else [ATTACK, MOVE, END]
        if not self.has_target(fighter, 1):
            table.bar(actions.pop(0), "nobody in reach")
        action = table.choose(fighter, ACTION, actions)
        if action is MOVE:
            fighter.at = table.place(fighter, DESTINATION, self.reach(fighter, Gait(), 3))
        for _ in range(fighter.sheet.blows if action is ATTACK else 0):
            if self.enemies(fighter):
                self.strike(table, fighter, table.pick(fighter, TARGET, self.targets(table, fighter, 1)))

    def attack(self, table, attacker, target):
        for _ in range(attacker.sheet.blows):
            self.strike(table, attacker, target)
            table.merge("blow")

    def strike(self, table, attacker, target):
        style = table.choose(attacker, STYLE, STYLE.options, target).id
        self.count_attack(table, attacker)
        table.tell("T1", "{attacker} attacks {target}", attacker, target)
        wild = style == "wild"
        if not table.passes(attacker, HIT, pool(1, 20), attacker.sheet.skill - 5 * wild, self.rulings.goal):
            return
        if style == "daze":
            self.add_effect(target, "dazed", 1, anchor=attacker)
            return
        braced = table.choose(target, BRACE, BRACE.options, attacker).id == "brace"
        rolled = table.total(attacker, DAMAGE, pool(1, 6), 3 * wild)
        table.tell("T2", "[target:{target} has {armor} armor]", target, target.sheet.armor)
        self.hurt(table, attacker, target, (rolled - target.sheet.armor) // (2 if braced else 1))

    def conditions(self):
        return ["dazed"]


ADA = {"name": "Ada", "team": "red", "hp": 10, "player": True}
ORCS = {"name": "Orc", "team": "blue", "hp": 5, "count": 2}


def encounter(*fighters, **top):
    return build_encounter(Toy, {"fighters": list(fighters or (ADA, ORCS)), **top})


def table(*fighters, save=None, **top):
    """A live fight with all dice typed, at its first action. The order is as listed."""
    made = encounter(*fighters, **top)
    live = begin(made, save, seed=1, controls=Controls(typed=frozenset(range(len(made.cast)))))
    for score in range(20, 0, -1):
        if live.prompt.key != "initiative":
            break
        live.answer(score)
    return live


def play(live, *lines):
    for line in lines:
        do(live, line)


def hp(live):
    return [fighter.hp for fighter in live.fight.fighters]


def asked(live):
    return live.fight.fighters[live.prompt.owner].name, live.prompt.key


def order(live):
    return [live.fight.fighters[index].name for index in live.fight.order]
