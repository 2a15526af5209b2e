"""R1 to R5: order, the two stages of a turn, and the map."""

import shutil
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from scripted import Script, start

from tiltyard.encounter.encounter import build_encounter
from tiltyard.kit import ATTACK
from tiltyard.lab.exact.attack import attack_odds
from tiltyard.play import do, resume
from tiltyard.systems.rollunder import RollUnder

MISS = ("attack", 20)
STRIKE = ("action", "attack")
MOVE = ("action", "move")
CY = {"name": "Cy", "team": "b"}
TWO_BLADES = {"weapons": ["Sword", "Dagger"]}
PISTOL = {"name": "Pistol", "damage": "2d6", "stat": "dexterity", "weight": "light", "range": 4}
FIELD = {"width": 12, "height": 3}


def opened(fight, *answers):
    fight.round, fight.turn, fight.order = 0, -1, ()
    with Script(fight, *answers) as table:
        fight.step(table)
    return [fight.fighters[index].name for index in fight.order]


def rolls(*totals):
    return [("initiative", total, "3d6") for total in totals]


def test_r1_ambushers_choose_their_order_and_the_rest_roll(duel):
    fight, *_ = duel(others=[CY, {"name": "Di", "team": "a"}], ambush="b")
    assert opened(fight, ("ambusher", "Cy"), *rolls(9, 3)) == ["Cy", "Bob", "Di", "Ann"]


def test_r1_gives_no_free_round(duel):
    fight, ann, _ = duel(ambush="b")
    opened(fight, *rolls(10))
    table = Script(fight, ("action", "end")).run()
    fight.step(table)
    assert (fight.round, fight.actor()) == (1, ann)


def test_r2_the_lowest_leads_ties_roll_again_and_the_order_stays(duel):
    fight, *_ = duel(others=[CY])
    assert opened(fight, *rolls(10, 10, 7, 8, 8, 12, 11)) == ["Cy", "Bob", "Ann"]
    Script(fight, *[("action", "end")] * 4).run()
    assert (fight.round, fight.order) == (2, (2, 1, 0))


def test_r3_move_then_attack(duel):
    fight, ann, _ = duel({"at": [0, 0]}, {"at": [6, 0]}, map=FIELD)
    table = Script(fight, MOVE, ("destination", (5, 0)), STRIKE, MISS).run()
    assert table.barred["attack"] == "no enemy is in range"
    assert (ann.at, fight.actor()) == (fight.map.cell(5, 0), None)


def test_r3_attack_then_move(duel):
    fight, ann, _ = duel({"at": [5, 0]}, {"at": [6, 0]}, map=FIELD)
    table = Script(fight, STRIKE, MISS, MOVE, ("destination", (0, 0))).run()
    assert table.offered["action"] == ["move", "end"]
    assert (ann.at, fight.actor()) == (fight.map.cell(0, 0), None)


@pytest.mark.parametrize(
    ("row", "crippled", "farthest"),
    [("........", False, 5), ("........", True, 2), (".~~.....", False, 3), ("..#.....", False, 1)],
)
def test_r3_r9_a_hex_costs_one_speed_and_a_crippled_leg_halves_it(duel, row, crippled, farthest):
    fight, ann, _ = duel({"at": [0, 0]}, {"at": [7, 0]}, map={"rows": [row]})
    if crippled:
        fight.add_effect(ann, "crippled_leg")
    table = Script(fight, MOVE, ("destination", (0, 0))).run()
    assert max(table.offered["destination"].cells()) == fight.map.cell(farthest, 0)


@pytest.mark.parametrize(
    ("row", "column", "reaches"), [("." * 12, 10, True), ("." * 12, 11, False), ("..#...", 4, False)]
)
def test_r3_a_shot_needs_range_and_sight(duel, row, column, reaches):
    fight, *_ = duel({"at": [0, 0], "weapons": ["Bow"]}, {"at": [column, 0]}, map={"rows": [row]})
    assert ("attack" in Script(fight, ("action", "end")).run().offered["action"]) is reaches


def test_r3_the_gm_can_force_an_attack_beyond_reach(duel):
    class Forcing(Script):
        def choose(self, who, question, options, *rest):
            return ATTACK if question.key == "action" else super().choose(who, question, options, *rest)

    fight, _, bob = duel({"at": [0, 0]}, {"at": [9, 0]}, map=FIELD)
    Forcing(fight, ("attack", 12), ("defense", "none"), ("damage", 7)).run()
    assert bob.hp == 93


def test_r4_standing_still_attacks_with_each_weapon_and_forfeits_the_move(duel):
    fight, _, bob, cy = duel({**TWO_BLADES, "at": [1, 0]}, {"at": [2, 0]}, [{**CY, "at": [0, 0]}], map=FIELD)
    hit = [("attack", 12), ("defense", "none")]
    first = [("target", "Bob"), *hit, ("damage", 7, "2d6")]
    Script(fight, STRIKE, *first, ("target", "Cy"), *hit, ("damage", 4, "1d6")).run()
    assert (bob.hp, cy.hp, fight.actor()) == (93, 96, None)


def test_r4_one_attack_keeps_the_move(duel):
    fight, ann, _ = duel({**TWO_BLADES, "at": [1, 0]}, {"at": [2, 0]}, map=FIELD)
    Script(fight, STRIKE, ("weapon", "dagger"), MISS, MOVE, ("destination", (0, 0))).run()
    assert ann.at == fight.map.cell(0, 0)


def test_r4_one_who_moved_picks_one_weapon(duel):
    fight, *_ = duel(TWO_BLADES)
    table = Script(fight, MOVE, STRIKE, MISS).run()
    assert table.offered["weapon"] == ["sword", "dagger"]
    assert "all" in table.barred


@pytest.mark.parametrize(
    ("sheet", "attacks"),
    [
        ({"weapons": ["Dagger", "Dagger"]}, 2),
        ({"weapons": ["Sword", "Dagger", "Foil"]}, 2),
        ({"weapons": ["Sword", "Dagger", "Foil"], "hands": 3}, 3),
        ({"weapons": ["Sword", "Dagger"], "hands": 1}, 1),
        ({"weapons": ["Sword", "Huge axe"]}, 1),
        ({"weapons": ["Sword", "Bow", "Dagger"]}, 2),
        ({"weapons": ["Sword", {"name": "Dagger", "range": 4}]}, 2),
        ({"weapons": [PISTOL, PISTOL]}, 2),
        ({**TWO_BLADES, "shield": 1}, 1),
        ({"weapons": ["Sword", "Dagger", "Foil"], "hands": 3, "shield": 1}, 2),
        ({"weapons": ["Sword"], "hands": 1, "shield": 1}, 1),
        ({"weapons": ["Sword", {"name": "Dagger", "magical": True}]}, 2),
        ({"weapons": ["Sword", {"name": "Zap", "damage": 3, "stat": "wit", "magical": True}], "wit": 9}, 1),
    ],
)
def test_r4_only_light_or_medium_weapons_attack_together_one_a_free_hand(duel, sheet, attacks):
    fight, *_ = duel(sheet)
    assert Script(fight, STRIKE, *[MISS] * attacks).run().attack_rolls == attacks


@pytest.mark.parametrize(
    ("weapons", "column", "offered"),
    [
        (["Sword", "Dagger", "Bow"], 1, ["all", "sword", "dagger", "bow"]),
        (["Huge axe", "Dagger", "Dagger"], 1, ["huge_axe", "all", "dagger"]),
        (["Sword", "Dagger", "Bow"], 5, ["bow"]),
    ],
)
def test_r4_the_usual_attack_is_with_the_first_listed_weapon_that_reaches(duel, weapons, column, offered):
    fight, *_ = duel({"weapons": weapons, "at": [0, 0]}, {"at": [column, 0]}, map=FIELD)
    assert Script(fight, STRIKE, ("weapon", offered[-1]), MISS).run().offered["weapon"] == offered


def test_r4_a_shield_takes_a_hand_unless_ruled_otherwise(duel):
    sheet = {**TWO_BLADES, "shield": 1}
    assert Script(duel(sheet)[0], STRIKE, MISS).run().barred["all"] == "its shield takes a hand"
    fight, *_ = duel(sheet, rulings={"shield_takes_hand": False})
    assert Script(fight, STRIKE, MISS, MISS).run().attack_rolls == 2


def test_r4_a_fight_saved_when_a_shield_took_no_hand_finishes_its_second_attack(tmp_path):
    saved = shutil.copy(Path(__file__).with_name("sword-dagger-and-shield.fight"), tmp_path)
    with closing(resume(Path(saved))) as live:
        do(live, "21")
        rolls = [line.text for line in live.log() if line.text.startswith("Ann rolls to hit")]
    assert ["20" in rolls[0], "21" in rolls[1]] == [True, True]


def test_r4_each_weapon_attacks_within_its_own_range(duel):
    gunner = {"weapons": ["Dagger", PISTOL], "at": [1, 0]}
    fight, _, bob, cy = duel(gunner, {"at": [5, 0]}, [{**CY, "at": [0, 0]}], map=FIELD)
    hit = [("attack", 12), ("defense", "none")]
    table = Script(
        fight, STRIKE, ("target", "Bob"), *hit, ("damage", 7, "2d6"), *hit, ("damage", 4, "1d6")
    ).run()
    assert (bob.hp, cy.hp, table.offered["target"]) == (93, 96, ["Cy"])
    fight, *_ = duel(gunner, {"at": [5, 0]}, map=FIELD)
    assert Script(fight, STRIKE, MISS).run().offered["weapon"] == ["pistol"]


def test_r5_a_mobile_fighter_does_both_in_either_order(duel):
    ninja = {**TWO_BLADES, "mobile": True, "at": [1, 0]}
    fight, *_ = duel(ninja, {"at": [4, 0]}, map=FIELD)
    assert Script(fight, MOVE, ("destination", (3, 0)), STRIKE, MISS, MISS).run().attack_rolls == 2
    fight, ann, _ = duel(ninja, {"at": [2, 0]}, map=FIELD)
    Script(fight, STRIKE, MISS, MISS, MOVE, ("destination", (0, 0))).run()
    assert ann.at == fight.map.cell(0, 0)


def test_play_goes_through_attack_and_the_stage_is_spent_outside_it():
    class Pacifist(RollUnder):
        def attack(self, table, attacker, target):
            pass

    plain = {"hp": 9, "strength": 14, "dexterity": 14, **TWO_BLADES}
    fight = start(Pacifist, [{**plain, "name": name, "team": name} for name in "ab"])
    assert Script(fight, STRIKE).run().attack_rolls == 0
    assert fight.actor() is None


def test_r4_the_odds_on_a_hidden_target_count_every_weapon():
    plain = {"hp": 9, "strength": 14, "dexterity": 14, "weapons": [{"name": "Sword", "damage": 1}] * 2}
    cast = [{**plain, "name": "Ann", "team": "a"}, {**plain, "name": "Bob", "team": "b", "hidden": True}]
    encounter = build_encounter(RollUnder, {"fighters": cast, "choose": {"aim": "none", "defense": "none"}})
    assert attack_odds(encounter, "Ann", "Bob").measures["damage"][2] == Fraction(721, 1296) ** 2
