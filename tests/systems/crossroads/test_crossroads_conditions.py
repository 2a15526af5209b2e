"""The nineteen conditions: C46."""

from typing import get_args

import pytest

from tiltyard.systems.crossroads.catalog import Condition
from tiltyard.systems.crossroads.rules import conditions, terms

DODGE = ("avoid", "dodge")
MAGE = {"spells": ["Firebolt"], "weapons": ["Dagger"]}


def suffering(*conditions):
    return {"state": {"effects": list(conditions)}}


def test_c46_there_are_nineteen_and_content_can_name_them_all():
    assert conditions.CONDITIONS.index("poisoned") + 1 == 19
    assert list(get_args(Condition)) == conditions.CONDITIONS


@pytest.mark.parametrize(
    ("ann", "bob", "attack", "dodge"),
    [
        (suffering("blind"), {}, "4d6kl3", "3d6"),
        ({}, suffering("blind"), "3d6", "4d6kl3"),
        ({}, suffering("deafened"), "3d6", "3d6"),
        (suffering("unseen"), suffering("deafened"), "3d6", "5d6kl3"),
        (suffering("disoriented"), suffering("disoriented"), "4d6kl3", "3d6"),
        (suffering("prone"), suffering("prone"), "4d6kl3", "4d6kl3"),
        ({"weapons": ["Sling"]}, suffering("prone"), "4d6kl3", "3d6"),
        (suffering("empowered"), {}, "3d6", "3d6"),
        ({"state": {"damaged": ["blade"]}}, {}, "4d6kl3", "3d6"),
        ({"state": {"effects": ["poisoned"], "poison": "grave_rot"}}, {}, "4d6kl3", "3d6"),
    ],
)
def test_c46_conditions_that_change_the_dice(bout, ann, bob, attack, dodge):
    bout(ann, bob).attack(DODGE, ("attack", 3, attack), ("dodge", 8, dodge))


def test_c46_deafened_hampers_a_test_of_hearing(bout):
    fight = bout(suffering("deafened"))
    fight.gm("test", fight.ann, "perception hearing", answers=[("test", 9, "4d6kl3")])
    fight.gm("test", fight.ann, "perception sight", answers=[("test", 9, "3d6")])


def test_c46_empowered_and_silenced(bout):
    bout(MAGE | suffering("empowered")).attack(
        ("weapon", "firebolt"), DODGE, ("attack", 3, "4d6kh3"), ("dodge", 8)
    )
    silenced = bout(MAGE | suffering("silenced"))
    assert "cast" not in silenced.offered()
    assert silenced.hit().offered["weapon"] == ["dagger"]


@pytest.mark.parametrize(
    ("condition", "actions", "avoids"),
    [
        ("bound", set(), ["none"]),
        ("arms_bound", {"move", "flee"}, ["dodge", "none"]),
        ("legs_bound", {"attack"}, ["parry", "none"]),
        ("grappled", {"break_free"}, ["parry", "none"]),
    ],
)
def test_c46_bound_and_grappled(bout, condition, actions, avoids):
    assert {"attack", "move", "flee", "break_free"} & set(bout(suffering(condition)).offered()) == actions
    table = bout(None, suffering(condition)).attack(("avoid", "none"), ("attack", 8))
    assert table.offered["avoid"] == avoids


def test_c46_a_grapple_ends_when_the_holder_falls(bout):
    fight = bout(None, None, {"name": "Dan", "team": "b"})
    fight.give(fight.ann, "grappled", answers=[("holder", "Bob")])
    fight.gm("slay", fight.bob)
    assert not fight.ann.has("grappled")


@pytest.mark.parametrize("condition", ["broken", "disarmed"])
def test_c46_with_no_weapon_a_hit_is_one_non_lethal_minor(bout, condition):
    fight = bout({"weapons": ["Greataxe"]})
    fight.give(fight.ann, condition)
    fight.hit()
    assert fight.bob.wounds == fight.bob.non_lethal == (1, 0, 0)


@pytest.mark.parametrize(("condition", "actions"), [("disoriented", 1), ("staggered", 1), ("stunned", 0)])
def test_c46_shortened_turns_last_through_one_turn(bout, condition, actions):
    fight = bout()
    fight.give(fight.bob, condition)
    fight.turn_of(fight.bob)
    assert fight.bob.actions == actions
    fight.turn_of(fight.bob)
    assert fight.bob.actions == 2


def test_c46_the_stunned_cannot_avoid(bout):
    assert bout(None, suffering("stunned")).attack(("attack", 8)).measures["result"] == 1


def test_c46_the_feared_drop_their_weapons_and_run(bout):
    fight = bout()
    fight.give(fight.ann, "feared")
    fight.step(("opportunity", "pass"))
    assert (fight.ann.has("disarmed"), fight.band(fight.ann, fight.bob)) == (True, "far")


def test_c46_unconscious_and_injured(bout):
    fight = bout()
    fight.give(fight.bob, "injured", answers=[("injure", "arm")])
    fight.give(fight.bob, "unconscious")
    assert (fight.fight.statistic(fight.bob, terms.DEXTERITY), fight.bob.is_down()) == (-1, True)
    for condition in ("injured", "unconscious"):
        fight.script(lambda table, condition=condition: fight.fight.cure(table, fight.bob, condition))
    assert (fight.bob.is_injured(), fight.bob.is_down()) == (False, False)


def test_c46_a_cure_cannot_wake_one_whose_boxes_are_all_marked(bout):
    fight = bout(None, {"player": True, "state": {"wounds": [3, 2, 1], "out": "unconscious"}})
    fight.script(lambda table: fight.fight.cure(table, fight.bob, "unconscious"))
    assert fight.bob.is_down()


def test_c46_fatigued_and_weakened_add_up(bout):
    fight = bout(suffering("fatigued", "weakened"), {"knowledge": -3})
    assert [fight.fight.statistic(fight.ann, statistic) for statistic in range(6)] == [-2] * 6
    fight.give(fight.bob, "fatigued")
    assert fight.bob.is_down()


def test_c46_bleeding_goes_past_armor_each_turn(bout):
    fight = bout(None, {"armor": [3, 0, 0]})
    fight.give(fight.bob, "bleeding")
    fight.turn_of(fight.bob)
    fight.turn_of(fight.bob)
    assert (fight.bob.wounds, fight.bob.armor_marked) == ((2, 0, 0), (0, 0, 0))


def test_c46_a_poison_from_the_encounter_works_until_cured(bout):
    poison = {"name": "Wasp", "damage": "1 minor", "lowers": ["brawn"]}
    fight = bout(
        {"weapons": [{"name": "Dagger", "poison": "Wasp"}]}, {"items": ["Antidote"]}, poisons=[poison]
    )
    fight.hit()
    fight.turn_of(fight.bob)
    assert (fight.bob.wounds, fight.fight.statistic(fight.bob, terms.BRAWN)) == ((2, 0, 0), -1)
    fight.step(("action", "use"))
    fight.turn_of(fight.bob)
    assert (fight.bob.wounds, fight.fight.statistic(fight.bob, terms.BRAWN)) == ((2, 0, 0), 0)
