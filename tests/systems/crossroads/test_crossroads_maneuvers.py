"""Reposition, Sunder, Push, and a declared maneuver's result of 0 (C25)."""

import pytest

PC = {"player": True}
THUG = {"name": "Thug", "team": "b"}
DODGE = ("avoid", "dodge")


def declare(fight, maneuver, *answers, rolls=(11, 8)):
    opening = [("action", "maneuver"), ("target", "Bob"), ("maneuver", maneuver), ("pace", "quick")]
    return fight.step(*opening, ("maneuver", rolls[0]), ("resist", rolls[1]), *answers)


@pytest.mark.parametrize("band", ["adjacent", "close"])
def test_c25_a_bandit_repositioned_into_a_thugs_way_bars_its_charge(bout, band):
    fight = bout(None, None, THUG, ranges=[{"between": ["Ann", "Bob"], "band": "adjacent"},
                                           {"between": ["Ann", "Thug"], "band": band}])  # fmt: skip
    (thug,) = fight.others
    declare(fight, "reposition")
    fight.turn_of(thug)
    assert (fight.band(fight.ann, thug), "charge" in fight.offered()) == ("close", False)
    table = fight.step(("action", "move"), ("heading", "toward"), ("destination", "ann"))
    assert table.barred["charge"] == "an ally is in the way"
    assert (fight.band(fight.ann, thug), fight.bob.guarding, fight.bob.obstructs) == ("adjacent", -1, -1)


def test_c25_the_way_is_clear_once_the_bandit_falls(bout):
    fight = bout(None, None, THUG)
    declare(fight, "reposition")
    fight.gm("slay", fight.bob)
    fight.turn_of(fight.others[0])
    assert "charge" in fight.offered()


def test_c25_reposition_ends_a_worse_position_and_gives_no_better_one(bout):
    fight = bout(None, None, THUG)
    fight.gm("position", fight.ann, "attack d1")
    fight.gm("position", fight.ann, "dodge a1")
    fight.gm("position", fight.bob, "avoidance a2")
    assert declare(fight, "reposition", ("reposition", "position")).offered["reposition"] == [
        "position",
        "thug",
    ]
    fight.attack(DODGE, ("attack", 3, "3d6"), ("dodge", 8, "3d6"))
    assert fight.ann.has("position_dodge")


def test_c25_reposition_ends_a_block(bout):
    fight = bout(None, {"state": {"guarding": 2}}, THUG)
    declare(fight, "reposition", ("reposition", "unblock"))
    assert fight.bob.guarding == -1


@pytest.mark.parametrize(
    ("chooser", "choice", "prone", "momentum"),
    [
        ("ann", "pay", True, 0),
        ("ann", "momentum", False, 3),
        ("bob", "pay", False, 0),
        ("bob", "momentum", True, 3),
    ],
)
def test_c25_a_declared_maneuvers_zero_is_bargained_over(bout, chooser, choice, prone, momentum):
    fight = bout(**{chooser: PC | {"momentum": 2}})
    table = declare(fight, "trip", ("zero", choice), rolls=(9, 9))
    assert (fight.bob.has("prone"), getattr(fight, chooser).momentum) == (prone, momentum)
    assert ("maneuver" in table.offered["zero"], table.measures["works"]) == (False, prone)


def test_c25_sunder_marks_the_lightest_free_armor_box(bout):
    fight = bout(None, {"armor": [1, 1, 0], "weapons": ["Claws"]})
    declare(fight, "sunder")
    assert fight.bob.armor_marked == (1, 0, 0)
    fight.turn_of(fight.ann)
    declare(fight, "sunder")
    fight.turn_of(fight.ann)
    assert (fight.bob.armor_marked, "sunder" in declare(fight, "trip").offered["maneuver"]) == (
        (1, 1, 0),
        False,
    )


def test_c25_a_bow_can_neither_pull_nor_reposition(bout):
    fight = bout({"weapons": ["Longbow"]}, apart="close")
    tables = [
        fight.roll(14, 8, ("maneuver", "none")),
        fight.roll(9, 9, ("zero", "maneuver"), ("maneuver", "trip"), ("maneuver", 3), ("resist", 8)),
    ]
    for table in tables:
        assert set(table.offered["maneuver"]) - {"none"} == {"trip", "disarm", "hinder", "sunder", "push"}
    assert "reposition" not in tables[1].offered["zero"]


def test_c25_a_pushs_advantage_lapses_with_the_pushers_next_turn(bout):
    fight = bout()
    declare(fight, "push")
    fight.turn_of(fight.bob)
    fight.turn_of(fight.ann)
    assert fight.ann.has("pushed_off")
    fight.turn_of(fight.bob)
    assert not fight.ann.has("pushed_off")
