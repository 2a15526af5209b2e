"""The tactics make the choices that a sensible person would."""

import pytest
from scripted import Script

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.play import begin, do
from tiltyard.systems.rollunder import RollUnder
from tiltyard.systems.rollunder.tactics.usual import RollUnderTactics

FIELD = {"width": 14, "height": 3}
KNIFER = {"dexterity": 18, "weapons": ["Dagger"]}
AXEMAN = {"weapons": ["Huge axe"]}


class Watched(RollUnderTactics):
    def __init__(self, fight):
        super().__init__(fight)
        self.chosen = {}

    def choose(self, ask, fighter, options):
        option = super().choose(ask, fighter, options)
        self.chosen.setdefault(ask.question.key, option.id)
        return option


def choice(cast, key):
    fight, ann, bob = cast
    fight.tactics = Watched(fight)
    fight.attack(RollingTable(fight, seed=1), ann, bob)
    return fight.tactics.chosen[key]


@pytest.mark.parametrize(
    ("ann", "bob", "aim"),
    [
        # Five dice come in under 20 about three times in four, for twice the damage.
        ({"strength": 20}, {"weapons": []}, "vital"),
        # Under 10, a fifth die turns one hit in six into one in thirty.
        ({"strength": 10}, {"hp": 20}, "none"),
        # Any hit will do.
        ({"strength": 18}, {"hp": 2}, "none"),
        # A dagger cannot end this soon, and the axe is what hurts.
        (KNIFER, AXEMAN, "arm"),
    ],
)
def test_aims_when_it_pays(duel, ann, bob, aim):
    assert choice(duel(ann, bob), "aim") == aim


def test_one_arm_in_a_crowd_is_not_worth_the_time(duel):
    axeman = {**AXEMAN, "hp": 20}
    assert choice(duel(KNIFER, axeman), "aim") == "arm"
    fight, ann, bob, *_ = duel(KNIFER, axeman, [{**axeman, "name": "Cy", "team": "b", "count": 9}])
    assert choice((fight, ann, bob), "aim") == "vital"


def test_against_a_deadline_it_does_not_go_for_the_arm(duel):
    assert choice(duel(KNIFER, AXEMAN, objectives=[{"team": "b", "hold_out": 6}]), "aim") != "arm"


def test_does_not_cripple_an_arm_twice(duel):
    cast = duel(KNIFER, AXEMAN)
    cast[0].add_effect(cast[2], "crippled_arm")
    assert choice(cast, "aim") != "arm"


@pytest.mark.parametrize(
    ("bob", "defense"),
    [
        ({"strength": 18, "dexterity": 8, "shield": 3}, "block"),
        ({"strength": 8, "dexterity": 18, "shield": 1}, "dodge"),
    ],
)
def test_picks_the_better_defense(duel, bob, defense):
    fight, attacker, target = duel(bob=bob)
    rolls = [("aim", "none"), ("attack", 12), (defense, 25), ("damage", 10)]
    with Script(fight, *rolls, tactics=True) as table:
        fight.attack(table, attacker, target)
    assert target.hp == 90 + bob["shield"]


def test_takes_a_hit_that_only_a_fumbled_dodge_could_make_hurt(duel):
    fight, ann, bob = duel({"weapons": ["Dagger"]}, {"armor": 6})
    with Script(fight, ("aim", "none"), ("attack", 12), ("damage", 6), tactics=True) as table:
        fight.attack(table, ann, bob)
    assert bob.hp == 100


@pytest.mark.parametrize(("bob", "weapon"), [({"armor": 10}, "spark"), ({"magic_resistance": 10}, "sword")])
def test_picks_the_weapon_that_gets_through(duel, bob, weapon):
    spark = {"name": "Spark", "damage": "2d6", "stat": "will", "magical": True}
    assert choice(duel({"weapons": ["Sword", spark], "will": 14}, bob), "weapon") == weapon


def test_goes_for_the_dangerous_enemy_and_copes_with_an_unarmed_one(duel):
    ogre = {"name": "Ogre", "team": "b", "weapons": ["Huge axe"]}
    fight, ann, *enemies = duel({"tactics": "dangerous"}, {"weapons": [], "hp": 5}, [ogre])
    assert fight.tactics.target(RollingTable(fight), ann, enemies).name == "Ogre"


def turn(fight):
    table = RollingTable(fight, seed=1)
    while fight.actor() is not None and not fight.over:
        fight.step(table)
    return table


def test_closes_in_and_attacks(duel):
    fight, ann, bob = duel({"at": [0, 1]}, {"at": [5, 1]}, map=FIELD)
    assert turn(fight).attack_rolls == 1
    assert fight.distance(ann, bob) == 1


def test_charges_with_a_great_axe_when_it_could_throw_a_pebble(duel):
    weapons = [{"name": "Pebble", "damage": 1, "stat": "dexterity", "range": 9}, "Huge axe"]
    fight, ann, bob = duel({"at": [0, 1], "weapons": weapons}, {"at": [5, 1]}, map=FIELD)
    fight.tactics = Watched(fight)
    turn(fight)
    assert (fight.distance(ann, bob), fight.tactics.chosen["weapon"]) == (1, "huge_axe")


def test_one_who_must_hold_out_lets_the_enemy_come(duel):
    fight, ann, bob = duel(
        {"at": [0, 1]}, {"at": [13, 1]}, map=FIELD, objectives=[{"team": "a", "hold_out": 3}]
    )
    turn(fight)
    assert fight.distance(ann, bob) == 13


def test_one_who_must_hold_out_stays_hidden(duel):
    fight, ann, _ = duel({"hidden": True}, objectives=[{"team": "a", "hold_out": 3}])
    assert (turn(fight).attack_rolls, ann.hidden) == (0, True)


def test_goes_for_the_captain_whose_fall_ends_the_fight(duel):
    thug = {"name": "Thug", "team": "b", "hp": 20, "count": 3}
    fight, ann, *enemies = duel({}, {"hp": 30}, [thug], objectives=[{"team": "a", "fell": "Bob"}])
    assert fight.tactics.target(RollingTable(fight), ann, enemies).name == "Bob"


def test_steps_past_a_henchman_to_reach_the_captain(duel):
    thug = {"name": "Thug", "team": "b", "at": [2, 1]}
    goal = [{"team": "a", "fell": "Bob"}]
    fight, ann, bob, _ = duel({"at": [1, 1]}, {"at": [4, 1], "hp": 20}, [thug], map=FIELD, objectives=goal)
    assert (turn(fight).attack_rolls, fight.distance(ann, bob)) == (1, 1)


def test_an_archer_shoots_and_backs_off(duel):
    fight, ann, bob = duel({"at": [6, 1], "weapons": ["Bow"]}, {"at": [8, 1]}, map=FIELD)
    assert turn(fight).attack_rolls == 1
    assert fight.distance(ann, bob) == 2 + ann.speed


@pytest.mark.parametrize("weapons", ["[]", "[Axe]"])
def test_copes_with_weapons_changed_in_mid_attack(weapons):
    plain = {"hp": 100, "strength": 14, "dexterity": 14}
    ann = {**plain, "name": "Ann", "team": "a", "weapons": ["Sword", "Dagger"]}
    bob = {**plain, "name": "Bob", "team": "b"}
    live = begin(build_encounter(RollUnder, {"fighters": [ann, bob], "ambush": "a"}), seed=1)
    for line in ("dice Ann typed", "attack bob", "10", f"set Ann weapons {weapons}", "dice Ann rolled"):
        do(live, line)
    for _ in range(2):
        live.auto()
    assert any(line.text.startswith("Bob rolls to dodge") for line in live.log())
    assert any(line.text.startswith("Ann attacks Bob with Dagger") for line in live.log())


def test_a_knifer_goes_for_the_arm_of_a_brute_before_a_weakling(duel):
    """By damage alone the weakling comes first. But one cut spoils the axe for the rest of the fight."""
    weakling = {"name": "Cy", "team": "b", "hp": 12}
    fight, ann, bob, _ = duel(KNIFER, {**AXEMAN, "hp": 50}, [weakling])
    assert fight.tactics.target(RollingTable(fight), ann, fight.enemies(ann)) is bob


def test_a_shooter_backs_out_of_its_own_range_since_it_can_step_in_again(duel):
    pistol = {"name": "Pistol", "damage": "2d6", "stat": "dexterity", "range": 4}
    fight, ann, bob = duel({"weapons": [pistol], "at": [9, 1]}, {"at": [12, 1]}, map=FIELD)
    turn(fight)
    assert fight.distance(ann, bob) == 8


def test_any_wound_that_fells_is_worth_a_whole_blow(duel):
    """With 3 or 5 hit points left, one bolt of 3d6 is nearly sure to do, so both kills spare the same."""
    ann = {"weapons": [{"name": "Bolt", "damage": "3d6", "stat": "strength"}]}
    worths = []
    for hp in (3, 5):
        fight, me, bob = duel(ann, {"state": {"hp": hp}})
        worths.append(fight.tactics.grip_worth(me, bob, me.grips[0]))
    assert worths[0] == pytest.approx(worths[1], rel=0.03)


@pytest.mark.parametrize(("weapon", "lames"), [("Bow", True), ("Sword", False)])
def test_a_brute_who_would_chase_an_archer_is_lamed(duel, weapon, lames):
    knight = {"strength": 15, "weapons": ["Longsword"], "at": [5, 1]}
    brute = {"hp": 90, "dexterity": 8, "weapons": ["Huge axe"], "at": [6, 1]}
    cast = duel(knight, brute, [{"name": "Cy", "team": "a", "weapons": [weapon], "at": [0, 1]}], map=FIELD)[
        :3
    ]
    cast[0].add_effect(cast[2], "crippled_arm")
    assert (choice(cast, "aim") == "leg") is lames


@pytest.mark.parametrize(("weapons", "lames"), [(["Bow"], True), (["Huge axe", "Bow"], False)])
def test_a_brute_is_lamed_for_an_archer_but_not_for_a_brawler_who_has_a_bow(duel, weapons, lames):
    knight = {"strength": 15, "weapons": ["Longsword"], "at": [5, 1]}
    brute = {"hp": 90, "dexterity": 8, "weapons": ["Huge axe"], "at": [6, 1]}
    friend = {"name": "Cy", "team": "a", "strength": 17, "weapons": weapons, "at": [0, 1]}
    cast = duel(knight, brute, [friend], map=FIELD)[:3]
    cast[0].add_effect(cast[2], "crippled_arm")
    assert (choice(cast, "aim") == "leg") is lames


def test_a_faster_brawler_who_cannot_strike_yet_stops_out_of_its_enemys_reach(duel):
    """Bob can strike from 5 hexes off, and Ann from 7."""
    fight, ann, bob = duel({"at": [0, 1], "speed": 6}, {"at": [9, 1], "speed": 4}, map=FIELD)
    turn(fight)
    assert fight.distance(ann, bob) == 6


@pytest.mark.parametrize(("weapon", "lames"), [("Sword", True), ("Bow", False)])
def test_archers_lame_one_of_several_brawlers_unless_another_enemy_shoots(duel, weapon, lames):
    archer = {"dexterity": 16, "weapons": ["Bow"], "at": [0, 1]}
    brute = {"hp": 90, "dexterity": 8, "weapons": ["Huge axe"], "at": [6, 1]}
    other = {"name": "Cy", "team": "b", "hp": 300, "weapons": [weapon], "at": [9, 1]}
    cast = duel(archer, brute, [other], map=FIELD)[:3]
    cast[0].add_effect(cast[2], "crippled_arm")
    assert (choice(cast, "aim") == "leg") is lames


@pytest.mark.parametrize(("objectives", "closes"), [([], False), ([{"team": "b", "hold_out": 4}], True)])
def test_an_axeman_with_a_poor_bow_does_not_wait_for_one_who_need_only_hold_out(duel, objectives, closes):
    ann = {"strength": 17, "dexterity": 10, "weapons": ["Axe", "Bow"], "at": [0, 1], "speed": 4}
    fight, ann, bob = duel(ann, {"hp": 200, "at": [7, 1]}, map=FIELD, objectives=objectives)
    turn(fight)
    assert (fight.distance(ann, bob) < 7) is closes


@pytest.mark.parametrize(("objectives", "lames"), [([], True), ([{"team": "b", "hold_out": 20}], False)])
def test_one_who_need_only_hold_out_chases_nobody_and_is_not_lamed(duel, objectives, lames):
    archer = {"dexterity": 16, "weapons": ["Bow"], "at": [0, 1]}
    brute = {"hp": 90, "dexterity": 8, "weapons": ["Huge axe"], "at": [6, 1]}
    cast = duel(archer, brute, map=FIELD, objectives=objectives)
    cast[0].add_effect(cast[2], "crippled_arm")
    assert (choice(cast, "aim") == "leg") is lames


@pytest.mark.parametrize(("column", "backs_off"), [(9, True), (11, False)])
def test_a_frail_captain_fires_one_pistol_and_backs_off_if_standing_would_cost_it_a_blow(
    duel, column, backs_off
):
    """Bob can strike from 4 hexes off, and Ann stands 3 or 5 from him."""
    pistol = {"name": "Pistol", "damage": "2d6", "stat": "dexterity", "weight": "light", "range": 5}
    ann = {"hp": 8, "dexterity": 16, "weapons": [pistol, pistol], "at": [6, 1]}
    bob = {"hp": 40, "strength": 17, "speed": 3, "at": [column, 1]}
    fight, ann, bob = duel(ann, bob, map=FIELD, objectives=[{"team": "b", "fell": "Ann"}])
    start = ann.at
    turn(fight)
    assert (ann.at != start) is backs_off
