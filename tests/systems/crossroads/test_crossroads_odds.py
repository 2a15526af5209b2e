"""Exact odds against a count of every face, and the tactics' habits."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.files import load_encounter
from tiltyard.lab import attack_odds
from tiltyard.systems.crossroads import Crossroads

PC = {"player": True}
CAL = {"name": "Cal", "team": "a", "player": True}
DODGE = ("avoid", "dodge")
MISSES = [("attack", 3), ("dodge", 8)]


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


def test_tactics_vary_their_avoidance(bout):
    fight = bout(None, {"shield": True, "brawn": 1})
    for kind in ("block", "dodge", "parry", "block"):
        fight.attack(("attack", 3), (kind, 8), tactics=True)


@pytest.mark.parametrize(
    ("momentum", "faces", "wounds", "left"),
    [(4, "4 3 3", 1, 2), (5, "3 2 2", 1, 0), (4, "4 4 3", 1, 4), (4, "3 2 2", 0, 3)],
)
def test_tactics_pay_the_least_that_lands_the_blow(bout, momentum, faces, wounds, left):
    fight = bout(PC | {"momentum": momentum})
    fight.attack(DODGE, ("attack", faces), ("dodge", 8), tactics=True)
    assert (fight.bob.wounds[0], fight.ann.momentum) == (wounds, left)


def test_tactics_share_what_is_lacking(bout):
    fight = bout(PC | {"momentum": 1}, None, CAL | {"momentum": 3})
    fight.attack(DODGE, ("attack", 10), ("dodge", 8), tactics=True)
    assert (fight.ann.momentum, fight.others[0].momentum, fight.bob.wounds[0]) == (0, 1, 1)


def test_tactics_strike_back_after_an_avoidance(bout):
    fight = bout()
    fight.roll(8, 11)
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.bob.owed == 1


@pytest.mark.parametrize(("ruling", "actions"), [(1, 1), (3, 0)])
def test_tactics_attack_quickly_only_if_it_pays(bout, ruling, actions):
    fight = bout(rulings={"quick_disadvantage": ruling})
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.ann.actions == actions


def test_tactics_keep_an_archer_away_and_a_shield_in_front(bout):
    archer = bout({"weapons": ["Longbow"]}, apart="close")
    archer.step(tactics=True)
    assert archer.band(archer.ann, archer.bob) == "far"
    guard = bout({"shield": True}, None, CAL | {"weapons": ["Longbow"]}, apart="far")
    guard.step(tactics=True)
    guard.step(tactics=True)
    assert (guard.ann.guarding, guard.ann.readied) == (guard.others[0].index, "moves")


def test_tactics_stop_backing_off_when_the_spells_run_out(bout):
    fight = bout(
        {"weapons": [], "spells": ["Sunlance"], "state": {"spent": ["sunlance"] * 3}}, apart="adjacent"
    )
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.band(fight.ann, fight.bob) == "adjacent"


def test_tactics_use_a_kit_on_the_fallen(bout):
    fight = bout(
        {"items": ["Healing Kit"]}, None, CAL | {"state": {"wounds": [3, 2, 1], "out": "unconscious"}}
    )
    fight.step(("kit", 11), tactics=True)
    assert fight.others[0].is_standing()


def test_tactics_make_do_against_the_undead(bout):
    undead = {"traits": ["undead"]}
    torch = bout({"weapons": ["Cudgel", "Torch"]}, undead)
    torch.attack(DODGE, ("attack", 11), ("dodge", 8), tactics=True)
    assert torch.bob.wounds == (1, 0, 0)
    helper = bout({"weapons": ["Cudgel"]}, undead, CAL)
    helper.step(("maneuver", "trip"), ("maneuver", 11), ("resist", 8), tactics=True)
    assert helper.bob.has("prone")
    alone = bout({"weapons": ["Cudgel"]}, undead)
    alone.step(("opportunity", "pass"), tactics=True)
    assert alone.fight.ending == "flight"


@pytest.mark.parametrize("sample", ["sparring", "goblins", "inn", "crypt"])
def test_every_team_of_a_sample_can_win_and_no_fight_stalls(sample):
    fight = load_encounter(sample).start()
    fresh, table, winners = fight.snapshot(), RollingTable(fight), set()
    for number in range(30):
        fight.restore(fresh)
        table.reseed(1, number)
        table.play_out(60)
        assert fight.over
        winners.add(fight.winner)
    assert winners >= set(fight.teams)


def test_a_blow_that_armor_takes_is_harm():
    found = odds({}, {"armor": [2, 0, 0]}, choose={"avoid": "none", "zero": "momentum"})
    assert (found["wounds"], found["absorbed"]) == ({0: 1}, {0: Fraction(35, 216), 2: Fraction(181, 216)})
    fight = build_encounter(
        Crossroads, {"fighters": [CAL | {"armor": [2, 1, 0]}, {"name": "Bob", "team": "b"}]}
    ).start()
    assert endurance(fight, fight.fighters[0]) == 9


@pytest.mark.parametrize(("style", "wounds"), [("precision", 1), ("strength", 2)])
def test_a_pinned_style_picks_a_weapon_that_allows_it(style, wounds):
    for weapons in (["Sword", "Shortbow"], ["Shortbow", "Sword"]):
        ann = {"weapons": weapons, "perception": 3 * (style == "strength"), "choose": {"style": style}}
        assert set(odds(ann, {})["wounds"]) == {0, wounds}
