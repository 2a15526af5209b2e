"""Wounds and recovery: C32 to C45."""

import pytest

from tiltyard.errors import InputError

PC = {"player": True}
CAL = {"name": "Cal", "team": "a", "player": True}


def dealing(damage, **more):
    return {"weapons": [{"name": "Blade", "damage": damage, **more}]}


def hurt(*wounds, **state):
    return {"player": True, "state": {"wounds": wounds, "leg_injuries": wounds[1] + wounds[2], **state}}


def test_c32_the_worst_wound_is_marked_first(bout):
    # Were the Minor first, it would take the armor and leave the Major to Injure.
    fight = bout(dealing("1 minor + 1 major"), {"armor": [0, 1, 0]})
    fight.hit()
    assert (fight.bob.wounds, fight.bob.is_injured()) == ((1, 0, 0), False)


def test_c32_unreadable_damage_is_refused(bout):
    with pytest.raises(InputError, match="Cannot read the damage '2d6'"):
        bout(dealing("2d6"))


def test_c33_the_known_overflow(bout):
    fight = bout(dealing("3 minor + 1 major"), {"armor": [1, 0, 0]})
    bob = fight.bob
    fight.hit(("use_armor", "yes"), ("injure", "leg"))
    assert (bob.wounds, bob.armor_marked, bob.leg_injuries) == ((2, 1, 0), (1, 0, 0), 1)
    fight.gm("damage", bob, "1 minor")
    assert (bob.wounds, bob.leg_injuries) == ((3, 1, 0), 1)
    fight.gm("damage", bob, "1 minor")
    assert (bob.wounds, bob.leg_injuries) == ((3, 2, 0), 2)


@pytest.mark.parametrize(
    ("damage", "armor", "answers", "wounds", "marked"),
    [
        ("1 minor", [1, 1, 0], [("use_armor", "yes")], (0, 0, 0), (1, 0, 0)),
        ("1 minor", [0, 1, 1], [("use_armor", "yes")], (0, 0, 0), (0, 1, 0)),
        ("1 minor", [1, 0, 0], [("use_armor", "no")], (1, 0, 0), (0, 0, 0)),
        ("1 major", [3, 0, 0], [], (0, 1, 0), (0, 0, 0)),
    ],
)
def test_c34_armor(bout, damage, armor, answers, wounds, marked):
    fight = bout(dealing(damage), {"armor": armor})
    fight.hit(*answers)
    assert (fight.bob.wounds, fight.bob.armor_marked) == (wounds, marked)


@pytest.mark.parametrize(("part", "kind"), [("leg", "dodge"), ("arm", "parry")])
@pytest.mark.parametrize(
    ("ruling", "dice", "least"), [("statistic", "3d6", 13), ("disadvantage", "5d6kl3", 11)]
)
def test_c35_injuries_add_up(bout, part, kind, ruling, dice, least):
    for rolled, avoided in ((least, True), (least - 1, False)):
        fight = bout(dealing("2 major"), rulings={"injury": ruling})
        fight.hit(("injure", part), ("injure", part))
        fight.bob.dodges = 0
        assert ("C19" in fight.attack(("avoid", kind), ("attack", 3), (kind, rolled, dice)).told) == avoided


@pytest.mark.parametrize(
    ("damage", "bob", "down"),
    [
        ("2 minor", {"health": [1, 1, 0]}, True),
        ("1 mortal", {"health": [3, 2, 0]}, True),
        ("1 mortal", {}, False),
        ("1 major", {"agility": -3}, True),
        ("1 major", {"agility": -2}, False),
    ],
)
def test_c36_out_of_action(bout, damage, bob, down):
    fight = bout(dealing(damage), bob)
    fight.roll(14, 10 - bob.get("agility", 0) + 1)
    assert fight.bob.is_down() == down


@pytest.mark.parametrize(
    ("trait", "damage", "wounds"),
    [
        ("resistances", "1 minor", (0, 0, 0)),
        ("resistances", "1 minor + 2 major", (2, 1, 0)),
        ("weaknesses", "2 minor", (1, 1, 0)),
        ("weaknesses", "1 mortal", (1, 0, 1)),
    ],
)
def test_c37_resistance_and_weakness(bout, trait, damage, wounds):
    fight = bout(dealing(damage, damage_type="Fire"), {trait: ["fire"]})
    fight.hit()
    assert fight.bob.wounds == wounds


def test_c38_non_lethal_damage_knocks_out_and_wears_off(bout):
    fight = bout(dealing("2 minor", non_lethal=True), {"health": [1, 1, 1]})
    fight.hit()
    assert fight.bob.wounds == (1, 1, 0)
    fight.gm("damage", fight.bob, "1 mortal")
    assert (fight.bob.out, fight.bob.wounds, fight.bob.leg_injuries) == ("unconscious", (0, 0, 1), 1)


def test_c38_the_undead_ignore_it(bout):
    fight = bout(dealing("2 minor", non_lethal=True), {"traits": ["undead"]})
    fight.hit()
    assert fight.bob.wounds == (0, 0, 0)


@pytest.mark.parametrize(
    ("sheet", "answers", "out"),
    [
        ({}, [], "dead"),
        (PC, [], "unconscious"),
        ({"traits": ["important"]}, [], "unconscious"),
        ({"traits": ["construct"]}, [], "destroyed"),
        ({"traits": ["unkillable"]}, [("unkillable", "falls")], "fallen"),
        ({"traits": ["unkillable"]}, [("unkillable", "fights_on")], ""),
    ],
)
def test_c39_what_becomes_of_the_fallen(bout, sheet, answers, out):
    fight = bout(None, sheet | {"health": [1, 0, 0]})
    fight.hit(*answers)
    assert fight.bob.out == out


@pytest.mark.parametrize(("damage", "out"), [("6 minor", "unconscious"), ("7 minor", "dead")])
def test_c40_too_many_wounds_kill_outright(bout, damage, out):
    fight = bout(dealing(damage), PC)
    fight.hit()
    assert fight.bob.out == out


def test_c40_the_gm_declares_and_overrules_death(bout):
    fight = bout(None, hurt(3, 2, 1))
    seen = []
    for command in ("slay", "spare", "revive"):
        fight.gm(command, fight.bob)
        seen.append(fight.bob.out)
    assert (seen, fight.bob.vigor()) == (["dead", "unconscious", ""], 1)


@pytest.mark.parametrize(("second", "wounds", "injuries"), [("minor", (1, 1, 0), 1), ("major", (3, 0, 0), 0)])
def test_c41_the_known_two_points(bout, second, wounds, injuries):
    fight = bout(hurt(3, 1, 0))
    fight.gm("heal", fight.ann, 2, answers=[("heal", "minor"), ("heal", second)])
    assert (fight.ann.wounds, fight.ann.leg_injuries) == (wounds, injuries)


@pytest.mark.parametrize(("rolled", "minors"), [(6, 3), (7, 2), (10, 1), (13, 0)])
def test_c42_a_kit_heals_by_the_level(bout, rolled, minors):
    fight = bout(hurt(3, 0, 0) | {"knowledge": 1, "items": ["Healing Kit"]})
    fight.step(("action", "use"), ("kit", rolled, "3d6"))
    assert (fight.ann.wounds[0], fight.ann.actions) == (minors, 1)


def test_c42_a_kit_is_better_on_another_and_in_bed_and_helps_once_a_day(bout):
    fight = bout({"items": ["Healing Kit"]}, None, CAL | hurt(3, 0, 0))
    cal = fight.others[0]
    fight.gm("aid", fight.ann, answers=[("patient", "Cal"), ("kit", 8, "4d6kh3")])
    fight.gm("aid", fight.ann, answers=[("patient", "Cal")])
    assert cal.wounds == (2, 0, 0)
    fight.gm("bedrest", cal, 1)
    fight.gm("aid", fight.ann, answers=[("patient", "Cal"), ("kit", 8, "5d6kh3")])
    assert cal.wounds == (0, 0, 0)


def test_c42_an_armor_kit(bout):
    fight = bout({"armor": [2, 1, 0], "items": ["Armor Kit"], "state": {"armor_marked": [2, 1, 0]}})
    fight.step(("action", "use"))
    assert fight.ann.armor_marked == (1, 0, 0)


def test_c43_magic_only_lightens_and_wears_off(bout):
    fight = bout(hurt(1, 1, 0, effects=["weakened"]) | {"spells": [{"name": "Soothe", "turns": 1}]})
    ann = fight.ann
    fight.step(("action", "cast"))
    assert (ann.wounds, ann.leg_injuries, ann.has("weakened")) == ((2, 0, 0), 0, False)
    fight.turn_of(ann)
    fight.turn_of(fight.bob)
    assert (ann.wounds, ann.leg_injuries) == ((1, 1, 0), 1)


def test_c44_a_potion_wakes_and_gives_boxes_for_a_while(bout):
    fight = bout({"items": ["Vigor potion"]}, None, CAL | hurt(3, 2, 1, out="unconscious"))
    cal = fight.others[0]
    fight.step(("action", "use"), ("patient", "Cal"), ("wake", "yes"))
    fight.gm("damage", cal, "1 minor")
    assert (cal.is_standing(), cal.temporary) == (True, (1, 0, 0))
    fight.gm("wearoff", cal)
    assert (cal.out, cal.temporary) == ("unconscious", (0, 0, 0))


def test_c44_a_potion_stops_bleeding(bout):
    fight = bout({"items": ["Clotting potion"], "state": {"effects": ["bleeding"]}})
    fight.step(("action", "use"))
    assert (fight.ann.effects, "use" in fight.offered()) == ((), False)


@pytest.mark.parametrize(("command", "minors"), [("bedrest", 1), ("nurse", 0)])
def test_c45_a_day_in_bed(bout, command, minors):
    fight = bout(hurt(3, 0, 0, non_lethal=[1, 0, 0], out="unconscious"), None, CAL)
    fight.gm(command, fight.ann, 1)
    assert (fight.ann.wounds, fight.ann.out) == ((minors, 0, 0), "")


@pytest.mark.parametrize(
    "state", [{"wounds": [1, 0]}, {"wounds": [4, 0, 0]}, {"momentum": 9}, {"temporary": -1}]
)
def test_a_sheet_cannot_bring_impossible_state(bout, state):
    with pytest.raises(InputError, match="Ann"):
        bout({"state": state})


def test_a_value_set_by_hand_is_checked_and_followed_through(bout):
    fight = bout()
    fight.bob.wounds = (3, 2, 1)
    fight.script(lambda table: fight.fight.reconcile(table, fight.bob))
    assert fight.bob.out == "dead"
    fight.ann.wounds = (3, 2)
    with pytest.raises(InputError, match="three counts"):
        fight.script(lambda table: fight.fight.reconcile(table, fight.ann))


@pytest.mark.parametrize(
    ("text", "wounds"),
    [
        ("2", (2, 0, 0)),
        ("2 minor 1 major", (2, 1, 0)),
        ("1 minor fire", (0, 1, 0)),
        ("1 Major, direct", (0, 1, 0)),
    ],
)
def test_the_gm_types_damage_loosely(bout, text, wounds):
    fight = bout({"weaknesses": ["fire"], "armor": [0, 1, 0] if "direct" in text else [0, 0, 0]})
    fight.gm("damage", fight.ann, text)
    assert fight.ann.wounds == wounds


@pytest.mark.parametrize(("injuries", "out"), [(1, ""), (2, "unconscious")])
def test_c36_holds_for_what_a_fighter_brings_to_the_fight(bout, injuries, out):
    fight = bout(hurt(0, injuries, 0) | {"agility": -2}, first="a")
    fight.script(fight.fight.open)
    assert fight.ann.out == out


def test_c39_nothing_makes_a_construct_unconscious(bout):
    fight = bout(
        {"weapons": [{"name": "Sap", "damage": "none", "inflicts": ["unconscious"]}]},
        {"traits": ["construct"]},
    )
    fight.hit()
    fight.give(fight.bob, "unconscious", 2)
    assert (fight.bob.out, fight.bob.effects) == ("", ())
    fight.gm("slay", fight.bob)
    with pytest.raises(InputError, match="construct"):
        fight.gm("spare", fight.bob)
    fight.bob.out = "unconscious"
    with pytest.raises(InputError, match="construct"):
        fight.script(lambda table: fight.fight.reconcile(table, fight.bob))


@pytest.mark.parametrize(
    ("damage", "out"),
    [("7 minor", "dead"), ("6 mortal", "dead"), ("3 mortal + 1 major", "dead"), ("5 major", "unconscious")],
)
def test_c40_a_hit_kills_if_it_outnumbers_or_outweighs_the_boxes(bout, damage, out):
    fight = bout(None, {"player": True})
    fight.gm("damage", fight.bob, damage)
    assert fight.bob.out == out


def test_c42_stopping_bleeding_is_the_kits_help_for_the_day(bout):
    fight = bout({"items": ["Healing Kit"]})
    fight.give(fight.ann, "bleeding")
    assert fight.gm("aid", fight.ann, answers=[("kit", 3)]).measures["works"] == 1
    assert not fight.ann.has("bleeding")
    fight.give(fight.ann, "bleeding")
    assert fight.gm("aid", fight.ann).measures["works"] == 0
    assert fight.ann.has("bleeding")
