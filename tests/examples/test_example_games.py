"""The games under examples/, through the public API alone."""

import ast
import json
from fractions import Fraction
from math import comb

import pytest

import tiltyard
from tiltyard import kit


def pair(system, one, other, **more):
    fighters = [{"name": "Ann", "team": "red", **one}, {"name": "Bo", "team": "blue", **other}]
    return tiltyard.load({"fighters": fighters, **more}, system=system)


def statuses(report):
    return {finding.status for finding in report.findings}


def test_they_import_only_what_is_public(examples):
    for path in examples.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("tiltyard.") for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("tiltyard"):
                names = {alias.name for alias in node.names}
                assert node.module in ("tiltyard", "tiltyard.systems.rollunder")
                assert names <= {"kit", *__import__(node.module, fromlist=["__all__"]).__all__}
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "kit":
                assert node.attr in kit.__all__


# Embers


@pytest.fixture
def embers(examples):
    return tiltyard.load_system(examples / "embers" / "embers.py")


def test_embers_conforms(embers):
    report = tiltyard.check_system(embers, quick=True)
    assert statuses(report) == {"passed"}, str(report)
    assert "The last lantern" in report.encounters


def test_one_exploding_die_against_no_guard(embers):
    wounds = tiltyard.attack_odds(pair(embers, {"strike": 1}, {"strike": 1, "guard": 0}), "Ann", "Bo")
    # One success is a 5, or a 6 and then a failure. Each further one takes another 6 first.
    one = Fraction(1, 6) + Fraction(1, 6) * Fraction(4, 6)
    assert [wounds.measures["damage"][n] for n in range(3)] == [Fraction(4, 6), one, one / 6]


def test_without_explosions_a_pool_is_binomial(embers):
    encounter = pair(embers, {"strike": 3}, {"strike": 1, "guard": 0}, rulings={"explode": False})
    assert tiltyard.attack_odds(encounter, "Ann", "Bo").measures["damage"] == {
        n: comb(3, n) * Fraction(1, 3) ** n * Fraction(2, 3) ** (3 - n) for n in range(4)
    }


def test_embers_add_dice_and_wounds_take_them_away(embers):
    encounter = pair(embers, {"strike": 2, "embers": 2}, {"strike": 3, "guard": 1})
    with tiltyard.begin(encounter, typed=["all"]) as fight:
        for line in ("5 5", "1 1 1", "attack bo 1"):
            fight.do(line)
        assert fight.prompt.dice == "3d6!cs>=5"
        for line in ("5 6 5 1", "5", "attack ann"):
            fight.do(line)
        assert fight.prompt.dice == "2d6!cs>=5"
        ann, bo = (fighter["displays"] for fighter in fight.view()["fighters"])
        assert (ann[1]["value"], bo[0]["marked"]) == (1, 2)


# Clockwork


def test_clockwork_conforms(clockwork, examples):
    belfry = tiltyard.load(examples / "clockwork" / "belfry.toml")
    report = tiltyard.check_system(tiltyard.load_system(clockwork), [belfry], quick=True)
    assert statuses(report) == {"passed"}, str(report)


def test_a_quick_weapon_strikes_more_often(clockwork):
    untouchable = {"hp": 9, "guard": 99}
    encounter = pair(clockwork, {**untouchable, "ticks": 3}, {**untouchable, "ticks": 7})
    with tiltyard.begin(encounter, typed=["all"], tactics=["all"]) as fight:
        fight.answer(1)
        fight.answer(2)
        while fight.round < 3:
            fight.answer()
        attacks = [line.text.split()[2:4] for line in fight.log() if line.text.startswith("On tick")]
    ticks = {name: [int(tick[:-1]) for tick, who in attacks if who == name] for name in ("Ann", "Bo")}
    assert ticks["Ann"][:7] == [tick % 10 for tick in range(1, 20, 3)]
    assert ticks["Bo"][:3] == [tick % 10 for tick in range(2, 20, 7)]


def test_a_move_costs_a_tick_a_hex(clockwork):
    ann, bo = {"hp": 9, "at": [0, 0]}, {"hp": 9, "at": [7, 0]}
    with tiltyard.begin(pair(clockwork, ann, bo, map={"width": 8, "height": 1}), typed=["all"]) as fight:
        for line in ("1", "2", "move 3,0"):
            fight.do(line)
        # One tick has passed, from Ann's to Bo's.
        assert fight.prompt.fighter == "Bo"
        assert fight.view()["fighters"][0]["displays"][-1]["label"] == "acts in 2"


def test_a_plug_in_needs_no_trust(clockwork, examples, run):
    said = run("play", examples / "clockwork" / "belfry.toml", "--auto", "--seed", 1, "--json")
    assert json.loads(said)["over"]


# A house rule


def test_a_house_rule_overrides_one_named_rule_on_either_build(examples):
    sheet = {
        "strength": 10,
        "dexterity": 10,
        "hp": 30,
        "weapons": [{"name": "Club", "damage": "1d6", "stat": "strength"}],
    }
    original = pair("rollunder", sheet, {**sheet, "armor": 20}, choose={"aim": "none", "defense": "none"})
    changed = tiltyard.load(original.data(), system=examples / "telling_blows.py")
    assert tiltyard.attack_odds(original, "Ann", "Bo").measures["damage"] == {0: 1}
    # Only a critical gets through: 6 or less on four dice, and then 2d6.
    assert tiltyard.attack_odds(changed, "Ann", "Bo").mean("damage") == Fraction(1 + 4 + 10, 6**4) * 7


def test_the_lab_compares_a_house_rule_with_the_original(examples):
    systems = ["rollunder", str(examples / "telling_blows.py")]
    swept = tiltyard.sweep(
        tiltyard.load("ninja"), {"system": systems}, fights=60, seed=1, workers=1, trust=True
    )
    assert [cell.values["system"] for cell in swept.cells] == systems
    assert swept.cells[0].tally != swept.cells[1].tally
