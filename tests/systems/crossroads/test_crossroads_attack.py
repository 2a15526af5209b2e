"""Attack, Avoidance and maneuvers: C9, C11 and C15 to C25."""

import pytest

PC = {"player": True}
DODGE = ("avoid", "dodge")
NO_MANEUVER = ("maneuver", "none")
BOW = {"weapons": ["Shortbow"]}


def free(fight, maneuver, *answers):
    return fight.hit(("on_hit", "maneuver"), ("maneuver", maneuver), *answers)


@pytest.mark.parametrize(("ruling", "dice"), [(1, "4d6kl3"), (0, "3d6"), (2, "5d6kl3"), (3, "6d6kl3")])
def test_c9_a_quick_attack_is_at_disadvantage(bout, ruling, dice):
    fight = bout(rulings={"quick_disadvantage": ruling})
    fight.attack(DODGE, ("attack", 11, dice), ("dodge", 8), action="quick_attack")
    assert fight.bob.wounds == (1, 0, 0)


def test_c11_a_spell_from_the_encounter_is_cast_as_a_quick_attack(bout):
    frost = {"name": "Frost", "range": "far", "damage": "1 major", "inflicts": ["slowed"], "uses": 1}
    fight = bout({"willpower": 3, "spells": ["Frost"]}, apart="far", spells=[frost])
    fight.step(("action", "cast"), DODGE, ("attack", 8, "4d6kl3"), ("dodge", 8))
    assert (fight.bob.wounds, fight.bob.has("slowed"), fight.ann.actions) == ((0, 1, 0), True, 1)
    assert "cast" not in fight.offered()


def test_c11_a_stance_holds_until_the_next_turn(bout):
    fight = bout({"stances": ["Reckless", "Heavy"]})
    fight.attack(("stance", "heavy"), DODGE, ("attack", 11, "4d6kl3"), ("dodge", 8))
    assert fight.bob.wounds == (2, 0, 0)
    fight.turn_of(fight.ann)
    fight.attack(("stance", "reckless"), DODGE, ("attack", 3, "4d6kh3"), ("dodge", 8))
    fight.ann, fight.bob = fight.bob, fight.ann
    fight.attack(DODGE, ("attack", 3), ("dodge", 8, "4d6kl3"))


@pytest.mark.parametrize(
    ("weapon", "style", "statistic"),
    [
        ("Sword", "strength", "brawn"),
        ("Sword", "speed", "agility"),
        ("Sword", "skill", "dexterity"),
        ("Longbow", "precision", "perception"),
        ("Longbow", "prowess", "dexterity"),
        ("Longbow", "power", "brawn"),
    ],
)
def test_c15_each_style_has_its_statistic(bout, weapon, style, statistic):
    table = bout({statistic: 3, "weapons": [weapon]}).attack(
        ("style", style), DODGE, ("attack", 8), ("dodge", 8)
    )
    assert (table.measures["result"], table.offered["style"][0]) == (1, style)


def test_c15_power_needs_a_weapon_that_allows_it(bout):
    assert bout(BOW).hit().offered["style"] == ["precision", "prowess"]


def test_c16_what_can_be_used_to_avoid(bout):
    assert bout(None, {"shield": True}).hit().offered["avoid"] == ["dodge", "parry", "block", "none"]
    assert bout(BOW).hit().offered["avoid"] == ["dodge", "none"]
    assert bout(None, {"weapons": ["Claws"]}).hit().offered["avoid"] == ["dodge", "none"]


@pytest.mark.parametrize(
    ("kind", "statistic"), [("dodge", "agility"), ("parry", "dexterity"), ("block", "brawn")]
)
def test_c16_each_avoidance_has_its_statistic(bout, kind, statistic):
    table = bout(None, {statistic: 3, "shield": True}).attack(("avoid", kind), ("attack", 10), (kind, 8))
    assert table.measures["result"] == -1


def test_c17_no_roll_is_a_miss(bout):
    assert bout().attack(("avoid", "none"), ("attack", 8)).measures["result"] == 1
    fight = bout(rulings={"opposed": "margin"})
    fight.give(fight.bob, "unaware")
    assert fight.attack(("attack", 11), NO_MANEUVER).measures["result"] == 2
    assert not fight.bob.has("unaware")


@pytest.mark.parametrize(
    ("third", "dice"), [("dodge", ["3d6", "4d6kl3", "5d6kl3"]), ("parry", ["3d6", "4d6kl3", "3d6"])]
)
def test_c18_repeats_count_by_kind_until_the_defenders_turn(bout, third, dice):
    fight = bout()
    for kind, pool in zip(["dodge", "dodge", third], dice, strict=True):
        fight.attack(("avoid", kind), ("attack", 3), (kind, 8, pool))
    fight.turn_of(fight.bob)
    fight.attack(DODGE, ("attack", 3), ("dodge", 8, "3d6"))


@pytest.mark.parametrize(("attack", "dodge", "avoided"), [(10, 11, True), (7, 10, False), (13, 14, True)])
def test_c19_a_successful_avoidance_needs_a_hit_and_a_failure(bout, attack, dodge, avoided):
    fight = bout(None, PC | {"paths": ["Path of the Willow"]})
    fight.roll(attack, dodge)
    assert (fight.bob.momentum, len(fight.fight.queue), fight.ann.has("prone")) == (avoided,) * 3


COUNTERS = {
    ("dodge", "strength"): 1, ("dodge", "precision"): 1, ("parry", "speed"): 1, ("block", "skill"): 1,
    ("block", "prowess"): 1, ("dodge", "skill"): -1, ("parry", "strength"): -1, ("block", "speed"): -1,
    ("dodge", "speed"): 0, ("parry", "skill"): 0, ("block", "strength"): 0, ("block", "power"): 0,
}  # fmt: skip


@pytest.mark.parametrize(("kind", "style"), COUNTERS)
@pytest.mark.parametrize("ruling", [False, True])
def test_c20_counters(bout, kind, style, ruling):
    weapon = "Dagger" if style in ("strength", "speed", "skill") else "Longbow"
    least = 11 - (COUNTERS[kind, style] if ruling else 0)
    for rolled, result in ((least, 1), (least - 1, 2)):
        fight = bout({"weapons": [weapon]}, {"shield": True}, rulings={"counters": ruling})
        answers = [("style", style), ("avoid", kind), ("attack", 14), (kind, rolled)]
        assert fight.attack(*answers, *[NO_MANEUVER] * (result - 1)).measures["result"] == result


def test_c21_a_success_gives_one_and_a_great_success_both(bout):
    either, both = bout(), bout()
    free(either, "trip")
    both.roll(14, 8, ("maneuver", "trip"))
    assert [(f.bob.wounds[0], f.bob.has("prone")) for f in (either, both)] == [(0, True), (1, True)]


@pytest.mark.parametrize(
    ("chooser", "choice", "wounds", "momentum"),
    [("ann", "pay", 1, 0), ("ann", "momentum", 0, 3), ("bob", "pay", 0, 0), ("bob", "momentum", 1, 3)],
)
def test_c22_a_zero_is_bought_or_sold(bout, chooser, choice, wounds, momentum):
    fight = bout(**{chooser: PC | {"momentum": 2}})
    fight.roll(12, 12, ("zero", choice))
    assert (fight.bob.wounds[0], getattr(fight, chooser).momentum, fight.fight.queue) == (
        wounds,
        momentum,
        (),
    )


def test_c22_between_player_characters_the_attacker_chooses(bout):
    fight = bout(PC, PC | {"momentum": 2})
    table = fight.roll(9, 9, ("zero", "reposition"))
    assert "pay" not in table.offered["zero"]
    assert {"pay", "price"} <= set(table.barred)
    assert (fight.ann.momentum, fight.bob.wounds, "C25" in table.told) == (0, (0, 0, 0), True)


def test_c22_a_harder_maneuver_is_rolled_for_or_only_unsettles(bout):
    fight = bout()
    fight.roll(9, 9, ("zero", "maneuver"), ("maneuver", "trip"), ("maneuver", 11), ("resist", 8))
    assert fight.bob.has("prone")
    fight = bout()
    fight.roll(9, 9, ("zero", "unsettle"))
    fight.turn_of(fight.bob)
    fight.step(("action", "attack"), DODGE, ("attack", 3, "4d6kl3"), ("dodge", 8))


def test_c23_position_bears_on_one_side_only(bout):
    fight = bout()
    fight.gm("position", fight.ann, "attack a1")
    fight.attack(DODGE, ("attack", 3, "4d6kh3"), ("dodge", 8, "3d6"))
    fight.gm("position", fight.ann, "clear")
    fight.gm("position", fight.bob, "avoidance d1")
    fight.attack(("avoid", "parry"), ("attack", 3, "3d6"), ("parry", 8, "4d6kl3"))


def test_c24_obscured_and_unseen(bout):
    fight = bout({"hidden": True})
    fight.gm("position", fight.bob, "obscured d2")
    fight.attack(DODGE, ("attack", 3, "5d6kl3"), ("dodge", 8, "4d6kl3"))
    fight.gm("position", fight.bob, "parry a1")
    fight.attack(("avoid", "parry"), ("attack", 3), ("parry", 8, "4d6kh3"))


@pytest.mark.parametrize(
    ("maneuver", "actor", "target"),
    [
        ("reposition", "agility", "dexterity"),
        ("reposition", "dexterity", "agility"),
        ("disarm", "dexterity", "dexterity"),
        ("trip", "dexterity", "agility"),
        ("trip", "agility", "agility"),
        ("hinder", "dexterity", "agility"),
        ("sunder", "brawn", "agility"),
        ("push", "brawn", "brawn"),
        ("pull", "brawn", "agility"),
    ],
)
def test_c25_a_declared_maneuver_needs_a_success(bout, maneuver, actor, target):
    for resisted, works in ((8, True), (9, False)):
        fight = bout({actor: 3}, {target: 2})
        fight.gm("position", fight.bob, "attack a1")
        before = fight.bob.effects
        rolls = [("maneuver", 8, "3d6"), ("resist", resisted), *([] if works else [("zero", "momentum")])]
        fight.step(("action", "maneuver"), ("maneuver", maneuver), *rolls)
        changed = bool(fight.ann.effects or fight.bob.effects != before or fight.bob.damaged)
        assert (changed, fight.bob.wounds, fight.ann.actions) == (works, (0, 0, 0), 0)


def test_c25_a_quick_disarm_that_fails_may_cost_the_actors_weapon(bout):
    fight = bout()
    answers = [("maneuver", "disarm"), ("pace", "quick"), ("maneuver", 3, "4d6kl3"), ("resist", 8)]
    fight.step(("action", "maneuver"), *answers, ("fumble", "yes"))
    assert (fight.ann.has("disarmed"), fight.ann.actions) == (True, 1)


def test_c25_a_trip_may_only_slow(bout):
    fight = bout()
    free(fight, "trip", ("tripped", "slowed"))
    fight.turn_of(fight.bob)
    assert {"move", "run"} & set(fight.offered()) == {"move"}


def test_c25_hinder(bout):
    fight = bout()
    free(fight, "hinder", ("hinder", "parry"))
    fight.attack(("avoid", "parry"), ("attack", 3, "3d6"), ("parry", 8, "4d6kl3"))


def test_c25_sunder_damages_and_then_breaks(bout):
    fight = bout(None, {"shield": True})
    free(fight, "sunder", ("item", "shield"))
    fight.attack(("avoid", "block"), ("attack", 3), ("block", 8, "4d6kl3"))
    free(fight, "sunder", ("item", "shield"))
    assert "block" not in fight.hit().offered["avoid"]


def test_c25_push_and_pull(bout):
    fight = bout({"weapons": [{"name": "Pike", "damage": "1 minor"}]}, apart="close")
    free(fight, "pull", ("grapple", "no"))
    assert (fight.band(fight.ann, fight.bob), fight.bob.has("grappled")) == ("adjacent", False)
    free(fight, "push")
    assert fight.band(fight.ann, fight.bob) == "close"
    free(fight, "pull", ("grapple", "yes"))
    assert (fight.band(fight.ann, fight.bob), fight.bob.has("grappled")) == ("adjacent", True)


def test_c25_a_push_helps_the_next_disengage(bout):
    fight = bout(None, None, {"name": "Dan", "team": "b"})
    free(fight, "push")
    strike = [("opportunity", "quick_attack"), DODGE, ("attack", 3), ("dodge", 8, "4d6kh3")]
    fight.step(("action", "move"), ("heading", "away"), ("destination", "dan"), *strike)
    assert not fight.ann.has("pushed_off")


@pytest.mark.parametrize("ann", [{"hidden": True}, {"state": {"effects": ["unseen"]}}])
def test_c24_bears_on_a_declared_maneuver(bout, ann):
    fight = bout(ann)
    fight.gm("position", fight.bob, "obscured d2")
    fight.step(
        ("action", "maneuver"), ("maneuver", "trip"), ("maneuver", 3, "5d6kl3"), ("resist", 8, "4d6kl3")
    )


def test_c25_a_sunder_does_not_see_into_the_pack(bout):
    fight = bout(None, {"items": ["Antidote", "Healing Kit", "Bolas"], "state": {"spent": ["bolas"]}})
    assert free(fight, "sunder", ("item", "blade")).offered["item"] == ["blade", "carried"]
    fight.bob.dodges = 0
    table = free(fight, "sunder", ("item", "carried"), ("item", "healing_kit"))
    assert (table.offered["item"], fight.bob.damaged) == (
        ["antidote", "healing_kit"],
        ("blade", "healing_kit"),
    )


def test_c46_the_disoriented_maneuver_at_disadvantage_and_resist_as_usual(bout):
    dazed = {"state": {"effects": ["disoriented"]}}
    fight = bout(dazed, dazed, rulings={"quick_disadvantage": 0})
    fight.step(("action", "maneuver"), ("maneuver", "trip"), ("maneuver", 3, "4d6kl3"), ("resist", 8, "3d6"))
