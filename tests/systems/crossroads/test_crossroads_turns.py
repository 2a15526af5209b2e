"""Turns, Reactions, distance and the end: C7 to C14 and C47 to C56."""

import pytest

PC = {"player": True}
CAL = {"name": "Cal", "team": "a"}
DAN = {"name": "Dan", "team": "b"}
DODGE = ("avoid", "dodge")
MISSES = [DODGE, ("attack", 3), ("dodge", 8)]
HITS = [DODGE, ("attack", 11), ("dodge", 8)]
AVOIDED = [DODGE, ("attack", 8), ("dodge", 11)]
GREAT = [DODGE, ("attack", 14), ("dodge", 8), ("maneuver", "none")]
QUICK = ("action", "quick_attack")
AWAY = [("action", "move"), ("heading", "away")]


def test_c7_a_lot_or_the_encounter_picks_the_first_team(bout):
    drawn, named = bout(None, None, CAL), bout(None, None, CAL, first="a")
    drawn.script(drawn.fight.set_order, ("lot", 1))
    named.script(named.fight.set_order)
    assert (drawn.fight.order, named.fight.order) == ((1, 0, 2), (0, 2, 1))
    named.gm("first", named.bob)
    assert named.fight.order == (1, 0, 2)


def test_c7_a_team_orders_itself_anew_each_round(bout):
    fight = bout(None, None, CAL, first="a")
    fight.fight.round, fight.fight.turn = 0, -1
    turns = []
    for answers in ([], [("next", "Cal")], [], [], [], [("next", "Ann")]):
        fight.step(*answers)
        if fight.fight.actor():
            turns.append(fight.fight.actor().name)
            fight.step(("action", "end"))
    assert turns == ["Cal", "Ann", "Bob", "Ann"]


def test_c7_a_latecomer_joins_its_team(bout):
    fight = bout(None, None, CAL | {"arrives": 2}, first="a")
    fight.script(fight.fight.set_order)
    fight.script(fight.fight.end_round)
    assert fight.fight.order == (0, 2, 1)


def test_c8_two_actions(bout):
    fight = bout()
    fight.step(QUICK, *MISSES)
    assert {"attack", "quick_attack", "run", "move"} & set(fight.offered()) == {"quick_attack", "move"}
    fight = bout()
    fight.step(("action", "attack"), *MISSES)
    assert fight.fight.actor() is None


def test_c8_reload(bout):
    fight = bout({"weapons": ["Crossbow"]}, apart="far")
    fight.step(QUICK, *MISSES)
    assert "quick_attack" not in fight.offered()
    fight.step(("action", "reload"))
    fight.turn_of(fight.ann)
    assert "attack" in fight.offered()


def test_c10_a_charge_closes_one_band_and_attacks_in_full(bout):
    assert [("charge" in bout(apart=band).offered()) for band in ("adjacent", "far")] == [False, False]
    fight = bout(apart="close")
    fight.step(("action", "charge"), DODGE, ("attack", 11, "3d6"), ("dodge", 8))
    assert (fight.band(fight.ann, fight.bob), fight.bob.wounds, fight.ann.actions) == (
        "adjacent",
        (1, 0, 0),
        0,
    )


def test_c12_assist_helps_one_roll(bout):
    fight = bout(None, None, CAL)
    fight.step(("action", "assist"))
    fight.turn_of(fight.others[0])
    fight.step(QUICK, DODGE, ("attack", 3, "3d6"), ("dodge", 8))
    fight.step(QUICK, DODGE, ("attack", 3, "4d6kl3"), ("dodge", 8))


def test_c12_standing_and_picking_up_cost_an_action_each(bout):
    fight = bout({"state": {"effects": ["prone", "disarmed"]}})
    fight.step(("action", "stand"))
    fight.step(("action", "pick_up"))
    assert (fight.ann.effects, fight.fight.actor()) == ((), None)


def test_c12_breaking_free_needs_a_success(bout):
    fight = bout({"agility": 2}, {"brawn": 1})
    fight.give(fight.ann, "grappled")
    fight.step(("action", "break_free"), ("break_free", 9), ("hold", 10))
    assert fight.ann.has("grappled")
    fight.step(("action", "break_free"), ("break_free", 9), ("hold", 9))
    assert not fight.ann.has("grappled")


def test_c13_a_reaction_is_owed_and_the_debt_stops_at_two(bout):
    fight = bout()
    fight.step(QUICK, *AVOIDED)
    assert "attack" in fight.step(("reaction", "quick_attack"), *MISSES).offered["reaction"]
    fight.step(QUICK, *AVOIDED)
    assert "attack" not in fight.step(("reaction", "pass")).offered["reaction"]
    fight.turn_of(fight.bob)
    assert (fight.bob.actions, fight.bob.owed) == (1, 0)


def test_c13_a_double_reaction_takes_the_whole_turn(bout):
    fight = bout()
    fight.step(QUICK, *AVOIDED)
    fight.step(("reaction", "attack"), *MISSES)
    fight.step(QUICK, *AVOIDED)
    assert fight.fight.queue == ()
    fight.turn_of(fight.bob)
    assert fight.fight.actor() is None


@pytest.mark.parametrize("outcome", [AVOIDED, GREAT])
def test_c13_a_reaction_opens_no_other(bout, outcome):
    fight = bout()
    fight.step(QUICK, *AVOIDED)
    fight.step(("reaction", "quick_attack"), *outcome)
    assert (fight.fight.queue, fight.bob.reaction) == ((), False)


@pytest.mark.parametrize(("action", "owed"), [("quick_attack", 0), ("attack", 1)])
def test_c13_ready_has_paid_for_one_action(bout, action, owed):
    fight = bout()
    fight.step(("action", "ready"), ("trigger", "attacks"))
    fight.turn_of(fight.bob)
    fight.step(QUICK, *MISSES)
    fight.step(("reaction", action), *HITS)
    assert (fight.ann.owed, fight.ann.readied, fight.bob.wounds) == (owed, "", (1, 0, 0))


def test_c14_ready_waits_for_its_own_trigger(bout):
    fight = bout()
    fight.step(("action", "ready"), ("trigger", "signal"))
    fight.turn_of(fight.bob)
    fight.step(QUICK, *MISSES)
    assert fight.fight.queue == ()
    fight.gm("trigger", fight.ann, answers=[("reaction", "quick_attack"), *HITS])
    assert fight.bob.wounds == (1, 0, 0)


def test_c14_ready_meets_a_charge_before_its_attack(bout):
    fight = bout(None, {"health": [1, 0, 0]}, apart="close")
    fight.step(("action", "ready"), ("trigger", "moves"))
    fight.turn_of(fight.bob)
    fight.step(("action", "charge"), ("reaction", "quick_attack"), *HITS)
    assert (fight.bob.out, fight.ann.wounds) == ("dead", (0, 0, 0))


def test_c50_stopping_between_brings_both_sides_companions_near(bout):
    fight = bout(None, None, CAL, DAN, apart="far")
    fight.step(("action", "move"), ("heading", "between"), ("ward", "cal"), ("facing", "bob"))
    assert {fight.band(fight.ann, other) for other in (fight.bob, *fight.others)} == {"close"}


def test_c14_a_great_success_keeps_a_reaction_until_the_next_turn(bout):
    used, lapsed = bout(), bout()
    for fight in (used, lapsed):
        fight.step(("action", "attack"), *GREAT)
        fight.turn_of(fight.bob)
    used.step(("interject", "react"), ("reaction", "quick_attack"), *HITS)
    assert (used.ann.reaction, used.ann.owed, used.bob.actions) == (False, 1, 2)
    lapsed.turn_of(lapsed.ann)
    assert not lapsed.ann.reaction


@pytest.mark.parametrize(("means", "left"), [("react", (0, 1)), ("fate", (3, 0))])
def test_c14_a_reaction_can_be_bought(bout, means, left):
    fight = bout(None, PC | {"momentum": 3, "fate": 1})
    fight.step(("interject", means), ("reaction", "move"), ("heading", "away"))
    assert ((fight.bob.momentum, fight.bob.fate), fight.bob.owed) == (left, 1)


def test_c47_landmarks_have_ranges_too(bout):
    fight = bout(
        apart="very_far",
        landmarks=["Old well"],
        ranges=[{"between": ["Bob", "Old well"], "band": "adjacent"}],
    )
    fight.step(("action", "run"), ("destination", "old_well"))
    assert (fight.fight.range_to(fight.ann, 0), fight.band(fight.ann, fight.bob)) == (0, "close")


@pytest.mark.parametrize(
    ("answers", "band"),
    [
        ([("action", "move")], "close"),
        ([("action", "run")], "adjacent"),
        ([("action", "run"), ("stride", "one")], "close"),
        (AWAY, "very_far"),
    ],
)
def test_c48_move_and_run(bout, answers, band):
    fight = bout(apart="far")
    fight.step(*answers)
    assert fight.band(fight.ann, fight.bob) == band


@pytest.fixture
def glade(bout):
    """A dwarf (Ann) is far from an orc (Bob) and an elf (Cal), who are close to each other."""
    ranges = [{"between": ["Ann", "Cal"], "band": "far"}, {"between": ["Bob", "Cal"], "band": "close"}]
    return bout(None, None, CAL, apart="far", ranges=ranges)


@pytest.mark.parametrize(("goal", "bands"), [("cal", ["close", "adjacent"]), ("bob", ["adjacent", "close"])])
def test_c49_other_ranges_follow(glade, goal, bands):
    glade.step(("action", "run"), ("destination", goal))
    assert [glade.band(glade.ann, other) for other in (glade.bob, glade.others[0])] == bands


def test_c50_an_enemy_meets_the_blocker_until_it_is_got_around(glade):
    elf = glade.others[0]
    glade.step(("action", "run"), ("heading", "between"), ("ward", "cal"))
    assert [glade.band(glade.ann, other) for other in (glade.bob, elf)] == ["close", "close"]
    glade.turn_of(glade.bob)
    glade.step(("action", "charge"), ("target", "Cal"), *HITS)
    assert (glade.ann.wounds, elf.wounds, glade.band(glade.bob, elf)) == ((1, 0, 0), (0, 0, 0), "close")
    glade.turn_of(glade.bob)
    assert "charge" not in glade.offered()
    glade.script(lambda table: glade.fight.reposition(table, glade.bob, glade.ann))
    assert "charge" in glade.offered()


@pytest.mark.parametrize(("choice", "band", "wounds"), [("damage", "close", 1), ("stop", "adjacent", 0)])
def test_c51_a_disengage_opens_a_quick_attack(bout, choice, band, wounds):
    fight = bout()
    strike = [("opportunity", "quick_attack"), DODGE, ("attack", 11, "4d6kl3"), ("dodge", 8)]
    fight.step(*AWAY, *strike, ("on_hit", choice))
    assert (fight.band(fight.ann, fight.bob), fight.ann.wounds[0]) == (band, wounds)
    assert (fight.ann.actions, fight.bob.owed) == (1, 1)


def test_c51_an_enemy_with_no_action_to_owe_cannot_strike(bout):
    fight = bout(None, {"state": {"owed": 2}})
    assert "opportunity" not in fight.step(*AWAY).offered


def test_c51_the_gm_can_have_anything_provoke(bout):
    fight = bout()
    fight.gm("provoke", fight.ann, answers=[("opportunity", "quick_attack"), *HITS])
    assert fight.ann.wounds == (1, 0, 0)


@pytest.mark.parametrize(("band", "dice"), [("close", "3d6"), ("far", "4d6kl3"), ("very_far", "5d6kl3")])
def test_c52_past_its_range(bout, band, dice):
    bout({"weapons": ["Sling"]}, apart=band).attack(DODGE, ("attack", 3, dice), ("dodge", 8))


def test_c52_the_gm_adds_disadvantage_for_one_shot(bout):
    fight = bout({"weapons": ["Sling"]})
    fight.gm("position", fight.ann, "next d1")
    for dice in ("4d6kl3", "3d6"):
        fight.attack(DODGE, ("attack", 3, dice), ("dodge", 8))


def test_c53_three_teams_fight_until_one_is_left(bout):
    fight = bout(None, None, {"name": "Eve", "team": "c"})
    fight.gm("slay", fight.bob)
    assert not fight.fight.over
    fight.step(("action", "surrender"), ("accept_surrender", "yes"))
    assert (fight.fight.winner, fight.fight.ending) == ("c", "submission and surrender")


def test_c54_a_surrender_must_be_accepted(bout):
    fight = bout(None, None, CAL)
    fight.step(("action", "surrender"), ("accept_surrender", "no"))
    assert not fight.fight.over
    fight.step(("action", "surrender"), ("accept_surrender", "yes"))
    assert (fight.fight.winner, fight.fight.ending, fight.others[0].left) == ("b", "surrender", "surrendered")


def test_c54_flight_needs_a_disengage(bout):
    fight = bout(None, None, CAL)
    fight.gm("slay", fight.others[0])
    fight.step(("action", "flee"), ("opportunity", "quick_attack"), *HITS, ("on_hit", "stop"))
    assert not fight.fight.over
    fight.step(("action", "flee"), ("opportunity", "pass"))
    assert (fight.fight.winner, fight.fight.ending) == ("b", "flight")


def test_c54_capture_needs_no_expiry_and_no_escape(bout):
    fight = bout()
    fight.give(fight.bob, "stunned", 5)
    fight.gm("lasting", fight.bob, "grappled")
    assert not fight.fight.over
    fight.gm("lasting", fight.bob, "bound")
    assert (fight.fight.winner, fight.fight.ending) == ("a", "capture")


@pytest.mark.parametrize(
    ("leader", "injured", "sheet", "ruling", "breaks"),
    [
        (True, 0, {}, True, True),
        (False, 1, {}, True, True),
        (False, 0, {}, True, False),
        (True, 1, PC, True, False),
        (True, 1, {}, False, False),
    ],
)
def test_c55_morale_breaks_at_two_troubles(bout, leader, injured, sheet, ruling, breaks):
    bob = sheet | {"state": {"leg_injuries": injured}}
    fight = bout(None, bob, DAN | {"leader": leader}, CAL, rulings={"morale": ruling})
    fight.gm("slay", fight.others[0])
    assert ("C55" in fight.turn_of(fight.bob).told) == breaks
    if breaks:
        fight.step(tactics=True)
        assert (fight.fight.winner, fight.fight.ending) == ("a", "surrender")


def test_c56_the_unconscious_are_left_alone_and_a_fallen_party_is_captured(bout):
    fight = bout(None, PC, DAN | PC)
    fight.give(fight.bob, "unconscious")
    assert fight.step(QUICK, *MISSES).offered["target"] == ["Dan"]
    assert "C56" in fight.gm("damage", fight.others[0], "2 mortal").told
    assert fight.fight.ending == "submission"


@pytest.mark.parametrize(
    ("trigger", "action", "weapon", "springs"),
    [
        ("casts", "attack", "firebolt", 1),
        ("casts", "cast", "firebolt", 1),
        ("casts", "attack", "blade", 0),
        ("casts", "use", "fire_flask", 0),
        ("attacks", "cast", "firebolt", 1),
        ("attacks", "attack", "firebolt", 1),
        ("attacks", "use", "fire_flask", 1),
    ],
)
def test_c14_a_hostile_spell_is_both_an_attack_and_a_casting(bout, trigger, action, weapon, springs):
    fight = bout({"spells": ["Firebolt"], "items": ["Fire flask"]}, {"state": {"readied": trigger}})
    fight.step(("action", action), ("weapon", weapon), *MISSES)
    assert len(fight.fight.queue) == springs


def test_c14_running_in_fear_is_a_move_to_be_ready_for(bout):
    fight = bout(None, {"state": {"readied": "moves"}}, apart="close")
    fight.give(fight.ann, "feared")
    fight.step()
    assert (fight.band(fight.ann, fight.bob), len(fight.fight.queue)) == ("very_far", 1)
