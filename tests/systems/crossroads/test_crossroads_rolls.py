"""Rolls, Momentum and Fate: C1 to C6 and C26 to C31."""

import pytest

from tiltyard.errors import InputError

PC = {"player": True}
DODGE = ("avoid", "dodge")
PASS_ZERO = ("zero", "momentum")
NO_MANEUVER = ("maneuver", "none")
CAL = {"name": "Cal", "team": "a", "player": True}


def test_c1_adds_the_statistic_and_modifiers(bout):
    fight = bout({"brawn": 2, "modifiers": {"attack": 1}})
    assert fight.attack(DODGE, ("attack", 8, "3d6"), ("dodge", 10, "3d6")).measures["result"] == 1
    assert fight.roll(7, 10, PASS_ZERO).measures["result"] == 0


def test_c2_keeps_the_best_or_the_worst_three(bout):
    rules = bout().fight
    assert rules.dice(1).read("5 4 3 2").total == 12
    assert rules.dice(-2).read("5 4 3 2 1").total == 6


@pytest.mark.parametrize(("edge", "dice"), [("a1", "3d6"), ("a3", "5d6kh3"), ("d3", "6d6kl3")])
def test_c2_cancels_and_then_caps(bout, edge, dice):
    fight = bout()
    fight.gm("position", fight.ann, f"attack {edge}")
    fight.attack(DODGE, ("attack", 3, dice), ("dodge", 8), action="quick_attack")


def test_c2_a_dropped_die_does_not_return_on_a_reroll(bout):
    fight = bout({"fate": 1})
    fight.gm("position", fight.ann, "attack a1")
    # 4 3 3 is kept. Rerolling a 3 into a 1 makes 8: weak, though the dropped 3 would have made 10.
    table = fight.roll("4 3 3 3", 8, ("spend", "fate"), ("reroll", 1), PASS_ZERO)
    assert table.measures["result"] == 0


def test_c3_levels(bout):
    assert [bout().fight.level(total) for total in (7, 8, 10, 11, 13, 14)] == [-1, 0, 0, 1, 1, 2]
    wide = bout(rulings={"bands": [7, 11, 15]}).fight
    assert [wide.level(total) for total in (6, 7, 14, 15)] == [-1, 0, 1, 2]
    with pytest.raises(InputError, match="must rise"):
        bout(rulings={"bands": [8, 8, 14]})


def test_c4_levels_are_compared_and_held_in_range(bout):
    pairs = [(3, 18), (10, 11), (13, 11), (11, 10), (11, 7), (18, 3)]
    assert [bout().fight.result(*pair) for pair in pairs] == [-1, -1, 0, 1, 2, 2]


def test_c4_margin(bout):
    rules = bout(rulings={"opposed": "margin"}).fight
    assert [rules.result(12 + lead, 12) for lead in (-3, -2, 0, 1, 3, 4)] == [-1, 0, 0, 1, 1, 2]


def test_c5_a_static_defender_counts_ten_and_two_less_for_each_repeat(bout):
    fight = bout(None, {"static": True, "agility": 1})
    results = [
        fight.attack(DODGE, ("attack", 11), *more).measures["result"]
        for more in ([PASS_ZERO], [], [NO_MANEUVER])
    ]
    assert results == [0, 1, 2]


def test_c5_a_static_attacker_rolls_only_against_a_static_defender(bout):
    assert bout({"static": True, "brawn": 1}).attack(DODGE, ("dodge", 10)).measures["result"] == 1
    assert bout({"static": True}, {"static": True}).attack(DODGE, ("attack", 7)).measures["result"] == -1


@pytest.mark.parametrize(("at", "dice", "momentum"), [(17, 17, 1), (17, 16, 0), (15, 15, 1), (18, 17, 0)])
def test_c6_a_critical_hit_earns_momentum_only(bout, at, dice, momentum):
    fight = bout(PC | {"brawn": 3}, rulings={"critical_at": at})
    fight.roll(dice, 11)
    assert (fight.ann.momentum, fight.bob.wounds) == (momentum, (1, 0, 0))


def test_c6_needs_the_attack_to_land(bout):
    missed, paid = bout(PC), bout(PC | {"momentum": 2})
    missed.roll(18, 14, ("zero", "reposition"))
    paid.roll(18, 14, ("zero", "pay"))
    assert (missed.ann.momentum, paid.ann.momentum) == (0, 1)


@pytest.mark.parametrize(("ruling", "momentum"), [(False, 0), (True, 2)])
def test_c26_npcs_have_momentum_only_by_ruling(bout, ruling, momentum):
    fight = bout({"momentum": 1}, rulings={"npc_momentum": ruling})
    fight.roll(14, 8, NO_MANEUVER)
    assert fight.ann.momentum == momentum


def test_c26_stops_at_six_and_clears_after_the_fight(bout):
    fight = bout(PC | {"momentum": 6})
    fight.roll("6 5 3", 8, NO_MANEUVER)
    assert fight.ann.momentum == 6
    fight.gm("slay", fight.bob)
    assert fight.ann.momentum == 0


@pytest.mark.parametrize(("threat", "momentum"), [(1, 2), (3, 4)])
def test_c27_a_critical_success_that_fells(bout, threat, momentum):
    fight = bout(PC, {"health": [1, 0, 0], "threat": threat})
    fight.roll(17, 11)
    assert fight.ann.momentum == momentum


@pytest.mark.parametrize(("use", "momentum"), [("yes", 1), ("no", 0)])
def test_c27_the_path_of_bashing(bout, use, momentum):
    fight = bout(PC | {"paths": ["Path of Bashing"]}, {"armor": [1, 0, 0]})
    fight.hit(("use_armor", use))
    assert fight.ann.momentum == momentum


def test_c28_a_failure_costs_one_and_falling_costs_all(bout):
    fight = bout(PC | {"momentum": 2}, PC | {"momentum": 2, "health": [1, 0, 0]})
    fight.roll(7, 8)
    assert fight.ann.momentum == 1
    fight.hit()
    assert fight.bob.momentum == 0


def test_c29_prices(bout):
    one, reroll, boost = (bout(PC | {"momentum": 5}) for _ in range(3))
    one.roll("4 3 3", 8, ("spend", "plus_one"))
    reroll.roll("4 3 1", 8, ("spend", "reroll"), ("reroll", 4))
    boost.attack(("boost", "momentum"), DODGE, ("attack", 11, "4d6kh3"), ("dodge", 8))
    assert [(f.ann.momentum, f.bob.wounds[0]) for f in (one, reroll, boost)] == [(2, 1), (1, 1), (0, 1)]


def test_c29_refreshing_fate_and_sharing_take_no_action(bout):
    fight = bout(PC | {"momentum": 6, "fate": 1, "state": {"fate": 0}}, None, CAL)
    fight.step(("action", "refresh"))
    assert (fight.ann.fate, fight.ann.momentum) == (1, 0)
    fight.ann.momentum = 4
    fight.step(("action", "share"), ("gift", 3))
    assert (fight.ann.momentum, fight.others[0].momentum, fight.ann.actions) == (0, 3, 2)


def test_c30_an_allys_momentum_pays_for_the_point_that_is_short(bout):
    fight = bout(PC | {"perception": 1, "weapons": ["Shortbow"]}, None, CAL | {"momentum": 4})
    table = fight.roll("4 3 2", 9, ("spend", "share"), ("gift", 3), ("spend", "plus_one"))
    assert (table.measures["result"], fight.ann.momentum, fight.others[0].momentum) == (1, 0, 0)


def test_c30_an_ally_who_declines_is_not_asked_again(bout):
    fight = bout(PC, None, CAL | {"momentum": 4})
    fight.roll(10, 9, ("spend", "share"), ("gift", 0), PASS_ZERO)
    assert fight.others[0].momentum == 4


def test_c30_sharing_on_an_enemys_turn(bout):
    fight = bout(None, PC | {"momentum": 3}, CAL | {"team": "b"})
    fight.step(("interject", "share"), ("gift", 2))
    assert (fight.bob.momentum, fight.others[0].momentum) == (0, 2)


def test_c30_the_actor_settles_first_and_does_not_reopen(bout):
    fight = bout(PC | {"momentum": 6}, PC | {"momentum": 3})
    table = fight.roll("5 4 4", 10, ("spend", "accept"), ("spend", "plus_one"), PASS_ZERO)
    assert (table.measures["result"], fight.bob.momentum) == (0, 0)


def test_c30_does_not_stop_when_nothing_could_help(bout):
    assert "spend" not in bout(PC | {"momentum": 2}).roll(10, 8, PASS_ZERO).offered
    assert "spend" not in bout(PC | {"momentum": 3}).roll(9, 8, PASS_ZERO).offered


def test_c31_fate_buys_advantage_or_a_reroll_for_either_side(bout):
    fight = bout({"fate": 1}, {"fate": 2})
    before = [
        ("boost", "fate"),
        ("avoid", "fate"),
        DODGE,
        ("attack", 11, "4d6kh3"),
        ("dodge", "1 1 4 4", "4d6kh3"),
    ]
    table = fight.attack(*before, ("spend", "fate"), ("reroll", 6))
    assert (table.measures["result"], fight.ann.fate, fight.bob.fate) == (-1, 0, 0)
