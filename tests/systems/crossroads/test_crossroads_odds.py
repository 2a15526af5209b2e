"""Exact odds against a count of every face."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.outcome import endurance
from tiltyard.lab import attack_odds
from tiltyard.systems.crossroads import Crossroads

PC = {"player": True}
CAL = {"name": "Cal", "team": "a", "player": True}


def level(total):
    return -1 + (total >= 8) + (total >= 11) + (total >= 14)


def totals(dice):
    return Counter(sum(sorted(faces)[:3]) for faces in product(range(1, 7), repeat=dice))


def odds(ann, bob, **top):
    cast = [{"name": "Ann", "team": "a", "weapons": ["Sword"], **ann}, {"name": "Bob", "team": "b", **bob}]
    return attack_odds(build_encounter(Crossroads, {"fighters": cast, **top}), "Ann", "Bob").measures


@pytest.mark.parametrize("opposed", ["levels", "margin"])
@pytest.mark.parametrize(("action", "dice"), [("attack", 3), ("quick_attack", 4)])
@pytest.mark.parametrize("player", [False, True])
def test_c4_exact_odds_of_an_attack(opposed, action, dice, player):
    expected = Counter()
    for (attack, ways), (dodge, others) in product(totals(dice).items(), totals(3).items()):
        by_levels = max(-1, min(2, level(attack + 2) - level(dodge + 1)))
        result = by_levels if opposed == "levels" else level(10 + attack + 2 - dodge - 1)
        expected[result] += Fraction(ways * others, 6 ** (dice + 3))
    pins = {"action": action, "avoid": "dodge"}
    found = odds({"brawn": 2, "player": player}, {"agility": 1}, choose=pins, rulings={"opposed": opposed})
    assert found["result"] == expected
    assert found["wounds"] == {0: expected[-1] + expected[0], 2: expected[1] + expected[2]}


def test_c30_exact_odds_with_momentum_to_spend():
    # Against a static weak roll, 3 Momentum lift a 7 to a result of 0, and a 10 to a Success.
    pins = {"avoid": "dodge", "spend": "plus_one", "zero": "momentum"}
    found = odds(PC | {"momentum": 3}, {"static": True}, choose=pins)
    three = totals(3)
    assert found["result"][0] == Fraction(three[7] + three[8] + three[9], 216)
    assert found["wounds"][2] == Fraction(sum(three[total] for total in range(10, 19)), 216)


def test_the_wounds_measure_counts_boxes_and_not_the_fall():
    found = odds({"weapons": ["Mace"]}, {"health": [3, 0, 0]}, choose={"avoid": "none", "zero": "momentum"})
    assert (found["wounds"], found["down"][1]) == ({0: 1}, Fraction(181, 216))


def test_a_blow_that_armor_takes_is_harm():
    found = odds({}, {"armor": [2, 0, 0]}, choose={"avoid": "none", "zero": "momentum"})
    assert (found["wounds"], found["harm"]) == ({0: 1}, {0: Fraction(35, 216), 2: Fraction(181, 216)})
    fight = build_encounter(
        Crossroads, {"fighters": [CAL | {"armor": [2, 1, 0]}, {"name": "Bob", "team": "b"}]}
    ).start()
    assert endurance(fight, fight.fighters[0]) == 9


@pytest.mark.parametrize(("style", "wounds"), [("precision", 1), ("strength", 2)])
def test_a_pinned_style_picks_a_weapon_that_allows_it(style, wounds):
    for weapons in (["Sword", "Shortbow"], ["Shortbow", "Sword"]):
        ann = {"weapons": weapons, "perception": 3 * (style == "strength"), "choose": {"style": style}}
        assert set(odds(ann, {})["wounds"]) == {0, wounds}
