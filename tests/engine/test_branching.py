"""Exact odds against plain enumeration, and the forecasts built on them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from toy import ADA, DAMAGE, HIT, ORCS, ORDER, STYLE, encounter

from tiltyard.engine.questions import CRITICAL, FAILURE, FUMBLE, SUCCESS, Roll
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tactics.forecast import Forecast
from tiltyard.errors import TooLarge
from tiltyard.kit import pool

PLAIN = {"choose": {"style": "plain", "brace": "pass"}}


def odds(fight, rule, **limits):
    table = BranchingTable(fight, True, **limits)
    found = Counter()
    table.explore(fight.snapshot(), rule, lambda result: found.update({result: table.exact_weight()}))
    return dict(found), table.paths


def enumerated(read, *sides):
    faces = list(product(*(range(1, count + 1) for count in sides)))
    return {key: Fraction(n, len(faces)) for key, n in Counter(read(*roll) for roll in faces).items()}


@pytest.fixture
def fight():
    return encounter(**PLAIN).start()


def test_a_check_follows_its_grades_and_not_its_faces(fight):
    ada = fight.fighters[0]
    found, paths = odds(fight, lambda table: table.check(ada, HIT, pool(1, 20), 3, 11, 19, 1))
    twentieths = {FUMBLE: 1, FAILURE: 6, SUCCESS: 11, CRITICAL: 2}
    assert (found, paths) == ({grade: Fraction(n, 20) for grade, n in twentieths.items()}, 4)


def test_a_standing_modifier_moves_the_total_but_no_critical():
    fight = encounter(ADA | {"modifiers": {"Hit": 100}}, ORCS).start()
    under = Roll("hit", "", under=True)
    found, _ = odds(fight, lambda table: table.check(fight.fighters[0], under, pool(2, 6), 0, 9, 3, 12))
    assert found == {CRITICAL: Fraction(3, 36), FAILURE: Fraction(32, 36), FUMBLE: Fraction(1, 36)}


def test_faces_and_grades_match_enumeration(fight):
    ada = fight.fighters[0]
    found, _ = odds(fight, lambda table: table.faces(ada, HIT, pool(2, 6, 1)))
    assert found == enumerated(lambda *faces: tuple(sorted(faces)[1:]), 6, 6, 6)
    found, _ = odds(fight, lambda table: table.grade(ada, HIT, pool(2, 6), 1, (7, 10)))
    assert found == enumerated(lambda a, b: (a + b >= 6) + (a + b >= 9), 6, 6)


def test_merging_gives_the_same_odds_along_fewer_paths():
    fight = encounter(ADA | {"blows": 4}, ORCS, **PLAIN).start()
    ada, orc, _ = fight.fighters

    def attack(table):
        fight.attack(table, ada, orc)
        return orc.hp

    found, paths = odds(fight, attack)
    # A blow is a coin and a d6, here as one d12.
    assert found == enumerated(lambda *blows: max(0, 5 - sum(b for b in blows if b <= 6)), 12, 12, 12, 12)
    assert paths < 7**4 / 5
    assert orc.hp == 5


def test_paths_that_carry_different_values_are_not_merged(fight):
    def rule(table):
        high = table.total(fight.fighters[0], DAMAGE, pool(1, 6)) > 4
        table.merge("here", high)
        return high

    assert odds(fight, rule)[0] == {True: Fraction(1, 3), False: Fraction(2, 3)}


def test_a_roll_off_is_fair(fight):
    found, _ = odds(
        fight, lambda table: tuple(f.index for f in table.roll_off(fight.fighters, ORDER, pool(1, 2)))
    )
    assert list(found.values()) == [Fraction(1, 6)] * 6


def test_a_rule_with_no_last_path_leaves_the_rest_unresolved(fight):
    def until_heads(table):
        while table.lot(2):
            pass

    assert 0 < 1 - odds(fight, until_heads)[0][None] < 1e-30


def test_too_many_paths_are_refused(fight):
    with pytest.raises(TooLarge, match="Simulate"):
        odds(fight, lambda table: sum(table.lot(6) for _ in range(9)), most_paths=1000)


def test_a_forecast_depends_on_sheets_and_effects_and_on_no_other_state(fight):
    def trial(aside, table, attacker, target, variant):
        return target.hp + 10 * target.has("dazed") + variant * table.total(attacker, DAMAGE, pool(1, 6))

    ada, orc, other = fight.fighters
    orc.hp = 1
    fight.add_effect(other, "dazed", 3)
    forecast = Forecast(fight, trial)
    assert [forecast.expect(ada, target, 2) for target in (orc, other, ada)] == [12, 22, 17]
    assert forecast.best(ada, orc, 0, 3) == 2


def test_a_forecast_too_large_to_branch_is_sampled(fight):
    forecast = Forecast(fight, lambda aside, table, *_: sum(table.lot(6) for _ in range(8)))
    assert forecast.expect(*fight.fighters[:2]) == pytest.approx(20, abs=0.6)


@pytest.mark.parametrize(("skill", "style"), [(20, "wild"), (-8, "plain")])
def test_the_default_tactics_take_the_option_that_pays(skill, style):
    fight = encounter(ADA | {"skill": skill}, ORCS | {"hp": 50}).start()
    ada, orc, _ = fight.fighters
    fight.stage_attack(ada)
    assert RollingTable(fight).choose(ada, STYLE, STYLE.options, orc).id == style


@pytest.mark.parametrize(
    ("tactics", "chosen"),
    [
        # All are within one move, and Keen hits nearly twice as often as the others.
        ("nearest", {"Keen"}),
        ("weakest", {"Weak"}),
        ("dangerous", {"Keen"}),
        ("random", {"Near", "Weak", "Keen"}),
    ],
)
def test_targeting(tactics, chosen):
    enemies = [
        {"name": "Keen", "team": "blue", "hp": 9, "at": [5, 0], "skill": 9},
        {"name": "Weak", "team": "blue", "hp": 7, "at": [4, 0]},
        {"name": "Near", "team": "blue", "hp": 9, "at": [2, 0]},
        {"name": "Unseen", "team": "blue", "hp": 1, "at": [1, 0], "skill": 20, "hidden": True},
    ]
    fight = encounter(
        ADA | {"at": [0, 0], "tactics": tactics}, *enemies, map={"width": 6, "height": 1}
    ).start()
    table, ada = RollingTable(fight), fight.fighters[0]
    assert {fight.tactics.target(table, ada, fight.enemies(ada)).name for _ in range(40)} == chosen


def test_an_impatient_table_gives_up_early_only_on_what_is_too_large(fight):
    def follow(dice):
        table = BranchingTable(fight, False, 1000)
        table.impatient = True
        try:
            table.explore(fight.snapshot(), lambda _: [table.lot(10) for _ in range(dice)], lambda _: None)
        except TooLarge:
            return "gave up", table.paths
        return "done", table.paths

    assert follow(3) == ("done", 1000)
    verdict, paths = follow(4)
    assert verdict == "gave up"
    assert paths < 200
