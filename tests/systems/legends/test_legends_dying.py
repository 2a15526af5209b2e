from fractions import Fraction

import pytest
from scripted import Script
from systems.legends.cast import (
    BOLT,
    OPEN,
    STILETTO,
    attack,
    begin,
    foe,
    hero,
    menu,
    odds,
    play,
    spot,
    turn_of,
)

import tiltyard
from tiltyard.engine.outcome import endurance
from tiltyard.errors import InputError


def dying(rows=None, rulings=(), **fields):
    """Ann has just reached 0 hit points. Bo keeps her team in the fight."""
    fight, ann, orc, _ = begin(hero(**fields), foe(), hero(name="Bo"), rows=rows, rulings=dict(rulings))
    hurt(fight, ann, 20)
    return fight, ann, orc


def hurt(fight, fighter, damage):
    fight.hurt(Script(fight), None, fighter, damage)


@pytest.mark.parametrize(("ruling", "stage"), [(True, 4), (False, 1)])
def test_l33_at_zero_a_player_is_dying_and_others_go_by_the_ruling(ruling, stage):
    fight, ann, orc = dying(rulings={"npcs_die_at_zero": ruling})
    hurt(fight, orc, 30)
    assert (ann.stage, ann.is_standing(), orc.stage) == (1, True, stage)


def test_l34_a_save_opens_each_turn_and_passing_never_stabilizes():
    fight, ann, _ = dying()
    for _ in range(5):
        turn_of(fight, ann, ("death_save", 10, "1d20"))
    assert ann.stage == 1
    turn_of(fight, ann, ("death_save", 9))
    assert ann.stage == 2


@pytest.mark.parametrize(("unfavorable", "turns"), [(False, Fraction(20, 3)), (True, Fraction(400, 93))])
def test_l34_known_turns_until_death(unfavorable, turns):
    fight, ann, _ = dying(rulings={"death_saves_unfavorable": unfavorable})
    expected = 0
    for stage in (1, 2, 3):
        ann.stage = stage
        after = odds(fight, lambda table: fight.start_turn(table, ann), lambda: ann.stage)
        assert set(after) == {stage, stage + 1}
        expected += 1 / after[stage + 1]
    assert expected == turns


def test_l35_stage_1_halves_movement_and_bars_special_movement():
    fight, ann, _ = dying(rows=OPEN, fly=9)
    assert fight.most_points(ann) == 2
    assert [pace.id for pace in fight.paces(ann)] == ["walk"]
    assert menu(fight)[1]["jump"] == "the dying cannot jump"


def test_l35_stage_1_makes_every_roll_unfavorable():
    fight, ann, orc = dying(spells=[BOLT])
    attack(fight, ann, orc, ("attack", "20 11", "2d20kl1"), ("damage", 2), ("damage", 8))
    assert orc.hp == 26
    play(
        fight, ("action", "cast"), ("casting", "90 40", "2d100kl1"), ("spell_damage", 12), ("spell_damage", 3)
    )
    assert orc.hp == 23


@pytest.mark.parametrize(
    ("rolls", "damage"), [((1, 6), 4), ((5, 2), 5), ((7, 1), 9), ((12, 11), 13), ((12, 12), 13)]
)
def test_l36_the_worse_accuracy_counts(rolls, damage):
    fight, ann, orc = dying(weapons=[STILETTO])
    choice = [("precision", "damage")] if rolls == (12, 11) else []
    accuracy = [("accuracy", roll) for roll in rolls]
    attack(
        fight, ann, orc, ("aim", "arm"), ("attack", "11 11"), *accuracy, *choice, ("damage", 8), ("damage", 8)
    )
    assert (30 - orc.hp, orc.has("numbed")) == (damage, rolls == (12, 12))


def test_l36_it_never_stacks():
    fight, ann, orc = dying()
    fight.add_effect(ann, "dazed")
    fight.add_effect(ann, "numbed")
    assert odds(fight, lambda table: fight.attack(table, ann, orc), lambda: orc.hp < 30)[True] == Fraction(
        1, 4
    )


def test_l36_for_harm_to_the_roller_the_higher_roll_is_worse():
    fight, ann, _ = begin(hero(state={"effects": ["dazed", "burning"]}), foe())
    turn_of(fight, ann, ("lingering", 1), ("lingering", 4))
    assert ann.hp == 16


def test_l37_each_wound_and_failed_save_is_one_stage():
    fight, ann, orc = dying(armor=3)
    attack(fight, orc, ann, ("attack", 11), ("damage", 1))
    assert ann.stage == 1
    hurt(fight, ann, 500)
    assert ann.stage == 2
    turn_of(fight, ann, ("death_save", 1))
    assert (ann.stage, fight.actor()) == (3, None)
    hurt(fight, ann, 1)
    assert ann.is_dead()


def test_l38_healing_stops_the_saves_until_new_damage():
    fight, ann, orc = dying()
    fight.heal(Script(fight), ann, 6)
    turn_of(fight, ann)
    attack(fight, ann, orc, ("attack", "1 20", "2d20kl1"))
    assert (ann.hp, ann.stage, ann.stable) == (6, 1, True)
    hurt(fight, ann, 2)
    assert (ann.hp, ann.stage, ann.stable) == (4, 2, False)
    turn_of(fight, ann, ("death_save", 3))
    hurt(fight, ann, 1)
    fight.heal(Script(fight), ann, 6)
    assert (ann.hp, ann.is_dead()) == (0, True)


def test_l39_recovery_takes_healing_and_then_rest():
    fight, ann, _ = dying()
    table = Script(fight)
    fight.rest(table, ann)
    assert (ann.hp, ann.stage) == (0, 1)
    fight.heal(table, ann, 1)
    fight.rest(table, ann)
    assert (ann.hp, ann.stage, ann.stable) == (20, 0, False)


@pytest.mark.parametrize(
    ("ruling", "damage", "dead"),
    [("whole_hit", 20, False), ("whole_hit", 21, True), ("overflow", 25, False), ("overflow", 26, True)],
)
def test_l40_a_huge_hit_kills_at_once(ruling, damage, dead):
    fight, ann, _ = begin(hero(state={"hp": 5}), foe(), rulings={"instant_death": ruling})
    hurt(fight, ann, damage)
    assert ann.stage == (4 if dead else 1)


def test_l41_a_team_fights_on_until_stage_2():
    fight, ann, _ = begin(hero(), foe())
    hurt(fight, ann, 20)
    fight.settle(Script(fight))
    assert not fight.over
    hurt(fight, ann, 1)
    fight.settle(Script(fight))
    assert fight.winner == "orcs"


def test_the_gm_s_edits_are_followed_through():
    fight, ann, orc = begin(hero(), foe())
    table = Script(fight)
    for fighter in (ann, orc):
        fighter.hp = 0
        fight.reconcile(table, fighter)
    assert (ann.stage, orc.is_dead()) == (1, True)
    orc.hp = 7
    fight.reconcile(table, orc)
    assert (orc.hp, orc.is_standing()) == (7, True)
    fight.revive(table, ann)
    assert (ann.hp, ann.stage) == (1, 0)
    ann.stage = 5
    with pytest.raises(InputError, match="stage"):
        fight.reconcile(table, ann)


def test_one_who_starts_at_zero_starts_dying():
    _, ann, _ = begin(hero(state={"hp": 0}), foe())
    assert ann.stage == 1


CHASM = ["..___..", "..___..", "..___.."]


@pytest.mark.parametrize(
    ("terrain", "speeds", "lands"),
    [("_", {"fly": 6}, 1), ("~", {"fly": 6}, 1), ("~", {"swim": 6}, 1), ("^", {"climb": 6}, 1), ("~", {}, 2)],
)
def test_l35_who_cannot_stay_where_it_is_comes_down_on_the_nearest_ground(terrain, speeds, lands):
    fight, ann, _ = begin(hero(at=[0, 0], **speeds), foe(at=[6, 0]), rows=[f"..{terrain * 3}.."])
    ann.at, table = 2, Script(fight)
    fight.hurt(table, None, ann, 20)
    assert (ann.stage, spot(fight, ann)) == (1, (lands, 0))
    assert table.told.count("L35") == (2 if lands == 1 else 1)


def test_l35_the_ground_must_be_free():
    fight, ann, _ = begin(hero(at=[0, 0], fly=6), foe(at=[1, 0]), rows=["..___."])
    ann.at = 2
    fight.hurt(Script(fight), None, ann, 20)
    assert spot(fight, ann) == (0, 0)


@pytest.mark.parametrize("edit", ["damage Ann 20", "set Ann hp 0", "set Ann stage 2"])
def test_l35_a_flyer_comes_down_however_the_gm_fells_it(edit):
    cast = [hero(at=[1, 1], fly=6, ingenuity=50), foe(at=[6, 1])]
    fight = tiltyard.begin(tiltyard.load({"system": "legends", "fighters": cast, "map": {"rows": CHASM}}))
    fight.do("move 2,1")
    fight.do(edit)
    assert any("Ann cannot stay there, and comes down at 1,1" in line.text for line in fight.log())


@pytest.mark.parametrize("state", [{"hp": 0, "stage": 1}, {"hp": 0, "stage": 3}])
def test_l37_a_hit_on_the_dying_is_harm_in_the_odds(state):
    encounter = tiltyard.load({"system": "legends", "fighters": [hero(state=state), foe(ingenuity=50)]})
    assert tiltyard.attack_odds(encounter, "Orc", "Ann").measures["stages_lost"] == {0: 0.5, 1: 0.5}


@pytest.mark.parametrize(
    ("player", "ruling", "harm"), [(True, True, 23), (False, True, 20), (False, False, 23)]
)
def test_l37_each_stage_of_dying_counts_as_harm(player, ruling, harm):
    fight, ann, _ = begin(hero(player=player), foe(), rulings={"npcs_die_at_zero": ruling})
    left = [endurance(fight, ann)]
    while not ann.is_dead():
        fight.hurt(Script(fight), None, ann, 20)
        left.append(endurance(fight, ann))
    assert left == [harm, *range(harm - 20, -1, -1)]
