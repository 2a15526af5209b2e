import pytest
from scripted import Script
from systems.legends.cast import (
    BOLT,
    OPEN,
    SHORTBOW,
    STILETTO,
    SWORD,
    begin,
    foe,
    hero,
    menu,
    play,
    spot,
    turn_of,
)

from tiltyard.encounter.encounter import build_encounter
from tiltyard.systems.legends import Legends

RIVER = ["..~~....."]
MOVE, END, RUSH, JUMP, ATTACK = (("action", name) for name in ("move", "end", "rush", "jump", "attack"))


def to(column, row=0):
    return "destination", (column, row)


def opened(fighters, rolls, ties=(), **rulings):
    fight = build_encounter(Legends, {"fighters": fighters, "rulings": rulings}).start()
    play(fight, *[("initiative", roll) for roll in rolls], *[("tie_break", roll) for roll in ties])
    return fight


def order(fight):
    return [fight.fighters[index].name for index in fight.order]


def test_l1_l3_initiative_is_rolled_once_and_everyone_has_a_turn_a_round():
    fight = opened([hero(), foe(count=2)], [10, 15, 3])
    turns = []
    with Script(fight, *[END] * 6) as table:
        while table.answers:
            fight.step(table)
            if fight.actor():
                turns.append((fight.round, fight.actor().name))
    assert turns == [(number, name) for number in (1, 2) for name in ("Orc 1", "Ann", "Orc 2")]


def test_l2_initiative_adds_both_stats_and_no_training():
    fight = opened(
        [hero(fortitude=2, ingenuity=3, training={"fortitude": 9, "ingenuity": 9}), foe()], [10, 16]
    )
    assert fight.fighters[0].initiative == 15
    assert order(fight) == ["Orc", "Ann"]


@pytest.mark.parametrize(
    ("ruling", "ties", "expected"),
    [
        ("modifier", [4, 4, 3, 9], ["Orc 2", "Orc 1", "Ann"]),
        ("roll_off", [10, 20, 1], ["Orc 1", "Ann", "Orc 2"]),
        ("players_first", [3, 9], ["Ann", "Orc 2", "Orc 1"]),
    ],
)
def test_l4_ties(ruling, ties, expected):
    assert (
        order(opened([hero(), foe(count=2, fortitude=2)], [12, 10, 10], ties, initiative_ties=ruling))
        == expected
    )


def test_l5_one_action_one_extra_action_and_split_movement_in_any_order():
    fight, ann, _ = begin(
        hero(at=[0, 0], spells=[BOLT], extra_actions=["Potion", "Brace"]), foe(at=[3, 0]), rows=OPEN
    )
    play(fight, MOVE, to(2), ATTACK, ("attack", 1), MOVE, to(1))
    assert menu(fight)[0] == ["extra", "move", "end"]
    play(fight, ("action", "extra"), ("extra_action", "potion"), ("healing", 4))
    actions, barred = menu(fight)
    assert actions == ["move", "end"]
    assert barred["cast"] == barred["rush"] == "its action is spent"
    play(fight, MOVE, to(1, 2))
    assert fight.actor() is None
    assert spot(fight, ann) == (1, 2)


def test_l6_an_extra_action_rolls_its_stat_with_training_and_runs_out():
    shove = {
        "name": "Shove",
        "uses": 2,
        "stat": "fortitude",
        "number": 12,
        "damage": "1d4",
        "status": "hobbled",
    }
    fight, ann, orc = begin(hero(fortitude=1, training={"fortitude": 2}, extra_actions=[shove]), foe(armor=1))
    play(fight, ("action", "extra"), ("extra_action", "shove"), ("extra_action", 8))
    assert (orc.hp, orc.effects) == (30, ())
    turn_of(fight, ann)
    play(fight, ("action", "extra"), ("extra_action", "shove"), ("extra_action", 9), ("damage", 4))
    assert orc.hp == 27
    assert orc.has("hobbled")
    turn_of(fight, ann)
    assert "extra" not in menu(fight)[0]


def test_l7_points_are_a_pool_that_does_not_carry_over():
    fight, ann, _ = begin(hero(at=[0, 0]), foe(at=[13, 4]), rows=OPEN)
    reach = play(fight, MOVE, to(2)).offered["destination"]
    assert reach.why_not(fight.map.cell(7, 0)) == "7 points needed, 5 left"
    assert fight.most_points(ann) == 3
    turn_of(fight, ann)
    assert fight.most_points(ann) == 5


def test_l8_walls_and_enemies_block_and_allies_can_be_passed():
    fight, *_ = begin(hero(at=[0, 0]), hero(name="Bo", at=[1, 0]), foe(at=[3, 0]), rows=["......"])
    assert play(fight, MOVE, to(2)).offered["destination"].cells() == [0, 2]
    fight, *_ = begin(hero(at=[0, 0], weapons=[SHORTBOW]), foe(at=[3, 0]), rows=["..#.."])
    assert menu(fight)[1]["attack"] == "no enemy is in range (Orc: a wall is in the way)"


def test_l9_points_spent_at_one_speed_count_against_all():
    fight, *_ = begin(hero(at=[0, 0], speed=4, fly=7), foe(at=[9, 0]), rows=["...__....."])
    play(fight, MOVE, ("gait", "walk"), to(2))
    assert play(fight, MOVE, ("gait", "fly"), to(5)).offered["destination"].points == 5
    assert play(fight, MOVE, to(6)).offered["gait"] == ["fly"]


@pytest.mark.parametrize("first", [hero, foe])
def test_l9_nobody_flies_under_a_low_roof(first):
    fight, *_ = begin(first(at=[0, 0], fly=6), hero(name="Bo", team="third", at=[6, 0]), rows=["..==..."])
    assert play(fight, MOVE, ("gait", "fly"), to(1)).offered["destination"].cells() == [0, 1]
    play(fight, MOVE, ("gait", "walk"), to(2))
    assert play(fight, MOVE, to(3)).offered["gait"] == ["walk"]


def test_l9_a_fish_has_no_walking_speed():
    fight, *_ = begin(foe(at=[2, 0], speed=0, swim=6), hero(at=[4, 0]), rows=RIVER)
    assert play(fight, MOVE, to(3)).offered["destination"].cells() == [2, 3]
    assert "attack" in menu(fight)[0]


@pytest.mark.parametrize(
    ("rows", "speeds", "cost"),
    [(RIVER, {}, 5), (["..^^....."], {}, 5), (RIVER, {"swim": 5}, 3), (["..^^....."], {"climb": 5}, 3)],
)
def test_l10_swimming_and_climbing_cost_double_without_the_speed(rows, speeds, cost):
    fight, ann, _ = begin(hero(at=[1, 0], **speeds), foe(at=[8, 0]), rows=rows)
    play(fight, MOVE, to(4))
    assert ann.spent == cost


@pytest.mark.parametrize(("roll", "column", "points"), [(7, 2, 2), (6, 1, 0)])
def test_l10_the_gm_may_ask_for_a_fortitude_roll(roll, column, points):
    fight, ann, _ = begin(hero(at=[0, 0], fortitude=2, training={"fortitude": 1}), foe(at=[8, 0]), rows=RIVER)
    play(fight, MOVE, to(2), ("strain", "roll"), ("strain", roll))
    assert (spot(fight, ann), fight.most_points(ann)) == ((column, 0), points)


def test_l11_no_action_without_footing():
    fight, *_ = begin(hero(at=[3, 0], spells=[BOLT], extra_actions=["Potion"]), foe(at=[5, 0]), rows=RIVER)
    actions, barred = menu(fight)
    assert actions == ["move", "end"]
    assert barred["cast"] == "it must reach firm footing first"
    play(fight, MOVE, to(4))
    assert {"attack", "cast", "extra", "rush"} <= set(menu(fight)[0])


def test_l12_a_jump_is_half_the_speed_and_all_of_the_movement():
    fight, *_ = begin(hero(at=[1, 0]), foe(at=[5, 0]), rows=["..__...."])
    assert play(fight, JUMP, to(4)).offered["destination"].points == 3
    assert menu(fight)[0] == ["attack", "end"]
    fight, *_ = begin(hero(at=[0, 0]), foe(at=[5, 0]), rows=["..__...."])
    play(fight, MOVE, to(1))
    assert "jump" not in menu(fight)[0]


def test_l13_a_rush_doubles_the_points_and_ends_with_one_melee_attack():
    fight, _, orc = begin(hero(at=[0, 0], weapons=[SWORD, STILETTO, SHORTBOW]), foe(at=[8, 0]), rows=OPEN)
    play(fight, MOVE, to(3))
    assert play(fight, RUSH, to(6)).offered["destination"].points == 7
    assert "attack" not in menu(fight)[0]
    table = play(fight, MOVE, to(7), ATTACK, ("weapon", "blade"), ("attack", 11), ("damage", 4))
    assert table.offered["weapon"] == ["blade", "stiletto"]
    assert (orc.hp, table.attack_rolls, fight.actor()) == (24, 1, None)


def test_l14_a_rush_attack_is_never_aimed():
    fight, *_ = begin(hero(at=[0, 0], weapons=[STILETTO]), foe(at=[8, 0]), rows=OPEN)
    table = play(fight, RUSH, to(7), ATTACK, ("attack", 20), ("damage", 1))
    assert table.offered["aim"] == ["none"]
    assert table.barred["head"] == "a Rush attack is never aimed"


@pytest.mark.parametrize("run", [4, 10])
def test_l15_a_rusher_may_jump_at_any_point_and_then_only_attack(run):
    fight, *_ = begin(hero(at=[0, 0]), foe(at=[run + 4, 0]), rows=["." * (run + 1) + "__..."])
    play(fight, RUSH, to(run), JUMP, to(run + 3))
    assert menu(fight)[0] == ["attack", "end"]


def test_l16_with_no_map_all_are_in_reach_unless_the_gm_says_not():
    fight, _, orc = begin(hero(), foe())
    assert menu(fight)[0] == ["attack", "rush", "end"]
    fight.inflict(Script(fight), orc, "out_of_reach")
    assert menu(fight)[0] == ["rush", "end"]
    play(fight, RUSH, ("attack", 11), ("damage", 1))
    assert orc.hp == 27


def test_l16_a_bow_reaches_one_who_is_out_of_reach():
    fight, _, orc = begin(hero(weapons=[SWORD, SHORTBOW]), foe())
    fight.inflict(Script(fight), orc, "out_of_reach")
    assert play(fight, ATTACK, ("attack", 11), ("damage", 2, "1d6")).attack_rolls == 1
