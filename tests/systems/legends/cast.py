"""Small casts for the rule tests."""

from collections import Counter

from scripted import Script, start

from tiltyard.engine.fighter import BEGUN
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.systems.legends import Legends

SWORD = {"name": "Blade", "damage": "1d8+2"}
STILETTO = {"name": "Stiletto", "damage": "1d8+2", "precise": True, "extra": 3}
SHORTBOW = {"name": "Shortbow", "damage": "1d6", "range": 5}
BOLT = {"name": "Bolt", "school": "flame", "difficulty": 40, "damage": "2d6"}
OPEN = ["." * 14] * 5


def hero(**fields):
    return {"name": "Ann", "team": "heroes", "player": True, "hp": 20, "weapons": [SWORD], **fields}


def foe(**fields):
    return {"name": "Orc", "team": "orcs", "hp": 30, "weapons": [SWORD], **fields}


def begin(*fighters, rows=None, **top):
    """A fight on the first fighter's turn, and then its fighters."""
    fight = start(Legends, list(fighters), **({"map": {"rows": rows}} if rows else {}), **top)
    fight.fighters[0].progress = BEGUN
    return fight, *fight.fighters


def play(fight, *answers, tactics=False):
    return Script(fight, *answers, tactics=tactics).run()


def attack(fight, attacker, target, *answers):
    with Script(fight, *answers) as table:
        fight.attack(table, attacker, target)
    return table


def turn_of(fight, fighter, *answers):
    """Let turns go by unused until the fighter's has started."""
    with Script(fight, *answers) as table:
        while True:
            if fight.actor() is not None:
                fight.end_turn(table, fight.actor())
            was = fighter.progress, fight.round
            fight.step(table)
            if was[1] == fight.round and fighter.progress != was[0]:
                return table


def menu(fight):
    """The actor's legal actions, and the reasons against the others."""
    table = Script(fight)
    actions = fight.actions(fight.actor())
    fight.explain_actions(table, fight.actor(), actions)
    return [action.id for action in actions], table.barred


def spot(fight, fighter):
    return fight.map.column(fighter.at), fight.map.row(fighter.at)


def odds(fight, rule, read):
    """The exact distribution of `read()` after the rule."""
    table = BranchingTable(fight, exact=True)
    found = Counter()
    table.explore(fight.snapshot(), rule, lambda _: found.update({read(): table.exact_weight()}))
    return found
