"""Each way to break a system is caught, and explained in its author's terms."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from textwrap import dedent, indent

import pytest

import tiltyard
from tiltyard.conformance.attacking import check_attack
from tiltyard.conformance.candidate import QUICK, THOROUGH, Candidate
from tiltyard.conformance.report import Broken
from tiltyard.conformance.suite import run_checks
from tiltyard.conformance.tracing import is_rules

SOUND = """\
import enum, random, time
from tiltyard.kit import *

HIT = Roll("hit", "to hit")
SWING = Question("swing", "Swing")
SEEN = []
Mood = enum.IntEnum("Mood", "calm angry")

class Brawler(HitPointFighter):
    pass
{fighter}

class Wits(Tactics):
    pass
{tactics}

class Brawl(HitPointSystem):
    game = Game(
        id="brawl", title="Brawl", sheet=HitPointSheet, fighter=Brawler, tactics=Wits,
        rules=[Rule("B1", "written", "A punch does 1d6.")],
        example=[dict(name="Ann", team="red", hp=12), dict(name="Bo", team="blue", hp=12)],
    )

    def attack(self, table, attacker, target):
        damage = table.total(attacker, HIT, pool(1, 6))
{attack}
        self.hurt(table, attacker, target, damage)
{system}
"""


def written(folder, attack="", fighter="", system="", tactics=""):
    parts = {"fighter": fighter, "system": system, "tactics": tactics}
    parts = {name: indent(dedent(text), " " * 4) for name, text in parts.items()}
    path = folder / "brawl.py"
    path.write_text(SOUND.format(attack=indent(dedent(attack), " " * 8), **parts), encoding="utf-8")
    return path


def state(name, value, declared=None):
    return (
        f"STATE = {declared or (name,)!r}\ndef reset(self):\n    super().reset()\n    self.{name} = {value}"
    )


def broken(check, *words, **parts):
    return check, words, parts


def attack_action(*lines):
    """What play does once Attack is chosen."""
    body = ["target = table.pick(fighter, TARGET, self.enemies(fighter))", *lines]
    return "def attack_someone(self, table, fighter):\n" + indent("\n".join(body), " " * 4)


ATTACKS = "self.attack(table, fighter, target)"
TWIN = "self.hurt(table, fighter, target, table.total(fighter, HIT, pool(1, 8)))"

# A line that ends in "# here" must be quoted, with its number.
BROKEN = {
    "random": broken("repeats", "uses `random`", attack="damage += random.randint(0, 3)  # here"),
    "random, to no effect": broken(
        "repeats", "uses `random`", attack="damage += random.random() > 1  # here"
    ),
    "its own generator": broken(
        "repeats", "uses `random`", attack="damage = random.Random().randint(1, 6)  # here"
    ),
    "the clock": broken("repeats", "uses `time`", attack="damage = hash(str(time.time())) % 6  # here"),
    "a global": broken(
        "repeats", "two ways", "change `SEEN`", attack="SEEN.append(1); damage += len(SEEN) % 7"
    ),
    "a list as state": broken("state", "Brawler.scars holds []", "a tuple", fighter=state("scars", "[]")),
    "a fighter as state": broken(
        "state", "Brawler.foe holds <", "index", fighter=state("foe", -1), attack="attacker.foe = target"
    ),
    "an enum as state": broken("state", "Brawler.mood holds <Mood.calm", fighter=state("mood", "Mood.calm")),
    "state that is never set": broken("state", "`rage`", "`reset`", fighter="STATE = ('rage',)"),
    "reset without super": broken("state", "`hp`", "super().reset()", fighter="def reset(self): pass"),
    "a missing comma": broken("game", '("rage",)', fighter=state("rage", 0, "rage")),
    "carried but not state": broken("game", "`rage` is in Brawler.CARRIED", fighter="CARRIED = ('rage',)"),
    "reset but not declared": broken("state", "`reset` sets Brawler.rage", fighter=state("rage", 0, ("hp",))),
    "undeclared state": broken(
        "state",
        "Brawler.rage was 1, and came back as 0",
        fighter="rage = 0",
        attack="damage += attacker.rage; target.rage += 1",
    ),
    "undeclared state that has yet to matter": broken(
        "state",
        "Brawler.struck was True",
        fighter="struck = False",
        attack="target.struck = True",
    ),
    "undeclared memory of the tactics": broken(
        "state",
        "Wits.turns was 1",
        tactics="""
        turns = 0
        def choose(self, *_):
            self.turns += 1
            return END if self.turns == 2 else ATTACK
        """,
    ),
    "undeclared state of the fight": broken(
        "state",
        "Brawl.heat was 1, and came back as 0",
        system="def reset(self): self.heat = 0",
        attack="damage += self.heat; self.heat += 1",
    ),
    "no harm": broken("ends", "never ends", "Ann (12 of 12)", attack="damage = 0"),
    "an endless turn": broken(
        "ends", "Round 1 never ends", attack="damage = 0", system="def has_actions_left(self, _): return True"
    ),
    "endless rolls": broken(
        "ends", "and goes on", attack="while table.total(attacker, HIT, pool(1, 6)) < 7: pass  # here"
    ),
    "an exception": broken(
        "ends", "AttributeError", "'armor'", attack="damage -= target.sheet.armor  # here"
    ),
    "text for dice": broken("ends", "'2d6'", "parse(", attack="table.total(attacker, HIT, '2d6')  # here"),
    "no options": broken("ends", "nothing to pick from", attack="table.choose(attacker, SWING, [])  # here"),
    "tactics that cheat": broken(
        "ends", "not on offer", tactics="def choose(self, ask, fighter, options): return Option('flee')"
    ),
    "one id twice": broken(
        "saves", "one id twice", attack="table.choose(attacker, SWING, [Option('a'), Option('a')])  # here"
    ),
    "a missing value": broken(
        "events", "no value for {target}", attack="table.tell('', '{who} hits {target}', attacker)  # here"
    ),
    "an event that is never reached": broken(
        "events", "more values", attack="if damage > 6: table.tell('', 'Ouch', damage)  # here"
    ),
    "a format in braces": broken("events", "{n:+}", attack="table.tell('', '{n:+} more', damage)  # here"),
    "a secret of nobody's": broken("events", "for 'foe'", attack="table.tell('', 'Ow[foe: {n}]', 1)  # here"),
    "an unknown rule": broken(
        "events", "'B11'", "Did you mean 'B1'?", attack="table.tell('B11', 'Ow')  # here"
    ),
    "a failing command": broken(
        "commands", "ZeroDivisionError", system="def heal(self, table, target, amount): 1 / 0  # here"
    ),
    "a bad display": broken("commands", "list of Meter", system="def describe(self, fighter): return ['HP']"),
    "rules for the live table alone": broken("live", "table.live", attack="damage += 3 * table.live"),
    "the order of a set": broken(
        "processes",
        "order of a set",
        attack="damage += ord(next(iter(set('abcdefghijklmnopqrstuvwxyz'))) ) - 97",
    ),
    "a display that a save loses": broken(
        "saves",
        "the fighters showed",
        system="def describe(self, fighter): return [Tag(str(getattr(fighter, 'asked', 0)))]",
        attack="if type(table).__name__ == 'LiveTable': attacker.asked = 1",
    ),
    "a twin of attack": broken("attack", "never called `attack`", "call it once", system=attack_action(TWIN)),
    "a twin for one fighter": broken(
        "attack",
        "Bo's Attack action left Ann harmed",
        system=attack_action(f"{ATTACKS} if fighter.name == 'Ann' else {TWIN}"),
    ),
    "a twin in a turn without choices": broken(
        "attack",
        "play never called `attack`",
        system=f"def act(self, table, fighter):\n    [target] = self.enemies(fighter)\n    {TWIN}",
    ),
    "more harm after attack": broken("attack", "on the same dice", system=attack_action(ATTACKS, TWIN)),
    "more harm before attack": broken("attack", "on the same dice", system=attack_action(TWIN, ATTACKS)),
    "two attacks for one": broken("attack", "on the same dice", system=attack_action(ATTACKS, ATTACKS)),
    "a bonus that only play gives": broken(
        "attack",
        "on the same dice",
        fighter="rage: int = each_fight(0)",
        attack="damage += attacker.rage",
        system=attack_action("fighter.rage = 2", ATTACKS, "fighter.rage = 0"),
    ),
    "a roll that cancels the attack": broken(
        "attack",
        "the roll 'hit' outside `attack` decides",
        system=attack_action(f"if not table.passes(target, HIT, pool(1, 6), 0, 4): {ATTACKS}"),
    ),
    "a roll that adds to the attack": broken(
        "attack",
        "on the same dice",
        fighter="rage: int = each_fight(0)",
        attack="damage += attacker.rage",
        system=attack_action(
            "fighter.rage = table.total(fighter, HIT, pool(1, 2))", ATTACKS, "fighter.rage = 0"
        ),
    ),
    "rolls without a limit": broken(
        "odds",
        "sum to 0.",
        "give a limit",
        attack="while not table.passes(attacker, HIT, pool(1, 100), 0, 100): pass\ndamage = 6",
    ),
    "a false merge": broken("odds", "`table.merge` promises", attack="table.merge('blow')  # here"),
    "a number that was not asked for": broken(
        "odds",
        "table.natural",
        attack="table.passes(attacker, HIT, pool(1, 2), 0, 2); damage = table.natural",
    ),
}


def assert_fails(path, report, check, words):
    failure = report.failure
    assert failure is not None
    assert failure.check == check, failure.detail
    for word in words:
        assert word in failure.detail
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.endswith("# here"):
            assert f"brawl.py, line {number}" in failure.detail
            assert line.strip() in failure.detail


@pytest.mark.parametrize(("check", "words", "parts"), BROKEN.values(), ids=BROKEN)
def test_the_fault_is_explained(tmp_path, check, words, parts):
    path = written(tmp_path, **parts)
    effort = replace(QUICK, processes={"processes": 3}.get(check, 0))
    assert_fails(path, run_checks(tiltyard.load_system(path), (), effort, 1), check, words)


def test_a_loop_that_never_asks_the_table_is_stopped(tmp_path):
    path = written(tmp_path, attack="while damage: damage = abs(damage)  # here")
    report = run_checks(tiltyard.load_system(path), (), replace(QUICK, patience=0.5), 1)
    assert_fails(path, report, "ends", ["a loop that never ends"])


def test_a_bonus_that_only_play_gives_is_found_though_it_changes_what_is_asked():
    class Eager(tiltyard.load_system("crossroads")):
        def assail(self, table, attacker, weapons, quick):
            self.add_effect(attacker, "well_placed")
            super().assail(table, attacker, weapons, quick)

    sparring = tiltyard.load(tiltyard.load("sparring").data(), system=Eager)
    with pytest.raises(Broken, match="on the same dice"):
        check_attack(Candidate(Eager, [sparring], THOROUGH, 1))


def turn(*lines):
    body = ["target = self.rivals[fighter.team][0]", *lines]
    return "def act(self, table, fighter):\n" + indent("\n".join(body), " " * 4)


USUAL_TURN = "super().act(table, fighter)"
HONEST = {
    "a merge": {"attack": "table.merge('blow', damage)"},
    "a turn that just attacks twice": {"system": turn(ATTACKS, ATTACKS)},
    "another harmful action": {
        "system": turn(
            "action = table.choose(fighter, ACTION, [ATTACK, Option('cast')])",
            f"{ATTACKS} if action is ATTACK else {TWIN}",
        )
    },
    "a choice of more harm": {
        "system": attack_action(ATTACKS, f"if table.choose(fighter, SWING, [END, MOVE]) is MOVE: {TWIN}")
    },
    "an aura": {"system": turn(USUAL_TURN, f"if table.lot(2): {TWIN}")},
    "a parry that comes first": {
        "system": attack_action("if table.lot(2): self.attack(table, target, fighter)", ATTACKS)
    },
    "a roll that decides nothing": {
        "system": attack_action("table.total(fighter, HIT, pool(1, 6))", ATTACKS)
    },
    "an action that is paid for first": {
        "fighter": "actions: int = each_turn(2)",
        "attack": "damage += attacker.actions",
        "system": attack_action("fighter.actions -= 1", ATTACKS),
    },
}


@pytest.mark.parametrize("parts", HONEST.values(), ids=HONEST)
def test_a_sound_game_passes(tmp_path, parts):
    system = tiltyard.load_system(written(tmp_path, **parts))
    report = run_checks(system, (), replace(QUICK, processes=0, samples=100), 1)
    assert {finding.status for finding in report.findings} == {"passed"}, str(report)


def check(path, *more):
    command = [sys.executable, "-m", "tiltyard", "check", str(path), *more]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


def test_the_command_exits_with_the_cause_and_one_json_document(tmp_path):
    done = check(written(tmp_path, attack="print('debugging'); damage += random.randint(0, 3)"), "--json")
    assert done.returncode == 2
    assert "random.randint(0, 3)" in done.stderr
    assert "Traceback" not in done.stderr
    report = json.loads(done.stdout)
    assert not report["ok"]
    assert [found["check"] for found in report["checks"] if found["status"] == "failed"] == ["repeats"]


def test_the_built_in_games_source_counts_as_rules():
    systems = Path(tiltyard.__file__).parent / "systems"
    assert [is_rules(str(systems / file)) for file in ("mrpg/rules/attack.py", "loading.py")] == [True, False]
