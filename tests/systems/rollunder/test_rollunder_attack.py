"""R6 to R20, with scripted dice."""

import pytest
from scripted import Script

TAKE = ("defense", "none")
DODGE = ("defense", "dodge")
BLOCK = ("defense", "block")
HIT = ("attack", 12)
FIRE = {
    "stats": {"will": 17},
    "weapons": [{"name": "Fire", "damage": "2d6", "stat": "will", "magical": True}],
}


def lost(cast, *answers):
    fight, ann, bob = cast
    before = bob.hp
    with Script(fight, *answers) as table:
        fight.attack(table, ann, bob)
    return before - bob.hp


def test_r6_hits_at_the_statistic_and_misses_above(duel):
    assert lost(duel(), ("attack", 14, "4d6"), TAKE, ("damage", 7, "2d6")) == 7
    assert lost(duel(), ("attack", 15)) == 0


def test_r6_uses_the_statistic_of_the_weapon_or_spell(duel):
    assert lost(duel({"dexterity": 16, "weapons": ["Dagger"]}), ("attack", 16), TAKE, ("damage", 3)) == 3
    assert lost(duel({"dexterity": 16}), ("attack", 16)) == 0
    assert lost(duel(FIRE), ("attack", 17), TAKE, ("damage", 5)) == 5


def test_r6_must_roll_under_holds_for_attacks_and_defenses(duel):
    strict = {"must_roll_under": True}
    assert lost(duel(rulings=strict), ("attack", 14)) == 0
    assert lost(duel(rulings=strict), ("attack", 13), DODGE, ("dodge", 14), ("damage", 7)) == 7
    assert lost(duel(rulings=strict), ("attack", 13), DODGE, ("dodge", 13)) == 0


@pytest.mark.parametrize(("difficulty", "dice"), [("easy", 3), ("normal", 4), ("hard", 5)])
def test_r7_r13_difficulty_sets_the_dice_and_the_defense_rolls_one_more(duel, difficulty, dice):
    attack = [("difficulty", difficulty), ("attack", 12, f"{dice}d6")]
    assert lost(duel(), *attack, DODGE, ("dodge", 14, f"{dice + 1}d6")) == 0


@pytest.mark.parametrize("aim", ["vital", "arm", "leg"])
def test_r8_aiming_adds_a_die_that_the_defense_copies(duel, aim):
    assert lost(duel(), ("aim", aim), ("attack", 12, "5d6"), DODGE, ("dodge", 14, "6d6")) == 0


def test_r9_a_crippled_arm_adds_an_attack_die_that_the_defense_ignores(duel):
    fight, ann, bob = duel()
    for _ in range(2):
        assert lost((fight, ann, bob), ("aim", "arm"), HIT, TAKE, ("damage", 7, "2d6")) == 7
    assert lost((fight, bob, ann), ("attack", 12, "5d6"), DODGE, ("dodge", 14, "5d6")) == 0


def test_r9_a_crippled_leg_adds_a_die_to_dodges_but_not_blocks(duel):
    cast = duel(bob={"shield": 1})
    for _ in range(2):
        lost(cast, ("aim", "leg"), HIT, TAKE, ("damage", 7, "2d6"))
    assert lost(cast, HIT, DODGE, ("dodge", 14, "6d6")) == 0
    assert lost(cast, HIT, BLOCK, ("block", 14, "5d6"), ("damage", 7)) == 5


@pytest.mark.parametrize(("rolled", "crippled"), [(4, False), (5, True)])
def test_r9_crippling_needs_a_point_of_damage(duel, rolled, crippled):
    cast = duel(bob={"armor": 4})
    lost(cast, ("aim", "arm"), HIT, TAKE, ("damage", rolled))
    assert cast[2].has("crippled_arm") is crippled


def test_r9_lasts_the_fight(duel):
    fight, _, bob = duel()
    Script(fight, ("action", "attack"), ("aim", "arm"), HIT, TAKE, ("damage", 7)).run()
    Script(fight, *[("action", "end")] * 9).run()
    assert fight.round > 4
    assert bob.has("crippled_arm")


@pytest.mark.parametrize("margin", range(5))
def test_r10_criticals_lie_within_the_margin_whatever_the_statistic(duel, margin):
    rulings = {"critical_margin": margin}
    weak, strong = {"strength": 1}, {"strength": 40}
    assert lost(duel(weak, rulings=rulings), ("attack", 4 + margin), TAKE, ("damage", 9, "4d6")) == 9
    assert lost(duel(weak, rulings=rulings), ("attack", 5 + margin)) == 0
    assert lost(duel(strong, rulings=rulings), ("attack", 24 - margin)) == 0
    assert lost(duel(strong, rulings=rulings), ("attack", 23 - margin), TAKE, ("damage", 9, "2d6")) == 9


def test_r10_holds_for_defenses(duel):
    assert lost(duel(bob={"dexterity": 1}), HIT, DODGE, ("dodge", 7)) == 0
    assert lost(duel(bob={"strength": 1, "shield": 2}), HIT, BLOCK, ("block", 7), ("damage", 9)) == 5
    assert lost(duel(bob={"strength": 40, "shield": 2}), HIT, BLOCK, ("block", 28), ("damage", 9, "2d6")) == 7


@pytest.mark.parametrize(
    ("aim", "roll", "dice"),
    [("none", 6, "4d6+3"), ("vital", 8, "4d6+3"), ("vital", 7, "8d6+3"), ("leg", 7, "4d6+3")],
)
def test_r11_criticals_and_vital_shots_double_the_dice_but_not_the_modifier(duel, aim, roll, dice):
    cast = duel({"weapons": [{"name": "Sword", "damage": "2d6+3"}]})
    assert lost(cast, ("aim", aim), ("attack", roll), TAKE, ("damage", 10, dice)) == 13


def test_r12_every_hit_allows_a_defense(duel):
    cast = duel({"weapons": ["Sword", "Dagger"]}, {"shield": 2})
    assert lost(cast, HIT, DODGE, ("dodge", 14), HIT, BLOCK, ("block", 14), ("damage", 6)) == 2


def test_r13_plus_one_keeps_the_dice_and_adds_to_the_total(duel):
    rulings = {"defense_roll": "plus_one"}
    assert lost(duel(rulings=rulings), HIT, DODGE, ("dodge", 13, "4d6")) == 0
    assert lost(duel(rulings=rulings), HIT, DODGE, ("dodge", 14), ("damage", 7)) == 7


def test_r13_plus_one_leaves_criticals_to_the_dice(duel):
    rulings = {"defense_roll": "plus_one"}
    assert lost(duel(bob={"dexterity": 1}, rulings=rulings), HIT, DODGE, ("dodge", 6)) == 0
    assert lost(duel(rulings=rulings), HIT, DODGE, ("dodge", 21), ("damage", 7, "2d6")) == 7
    assert lost(duel(rulings=rulings), HIT, DODGE, ("dodge", 22), ("damage", 7, "4d6")) == 7


def test_r14_a_block_under_strength_doubles_the_shield(duel):
    bob = {"shield": 3, "strength": 16}
    assert lost(duel(bob=bob), HIT, BLOCK, ("block", 16, "5d6"), ("damage", 10)) == 4
    assert lost(duel(bob=bob), HIT, BLOCK, ("block", 17), ("damage", 10)) == 7
    assert lost(duel(bob=bob), HIT, TAKE, ("damage", 10)) == 7


@pytest.mark.parametrize(
    ("ann", "bob", "offered"),
    [
        ({}, {}, ["none", "dodge"]),
        ({}, {"shield": 1}, ["none", "block", "dodge"]),
        ({}, {"shield": 1, "armor": "plate"}, ["none", "block"]),
        ({}, {"heavy_armor": True}, ["none"]),
        (FIRE, {"shield": 1}, ["none", "dodge"]),
    ],
)
def test_r14_r15_r19_which_defenses_are_offered(duel, ann, bob, offered):
    fight, attacker, target = duel(ann, bob)
    with Script(fight, HIT, TAKE, ("damage", 7)) as table:
        fight.attack(table, attacker, target)
    assert table.offered["defense"] == offered
    assert {*offered, *table.barred} == {"none", "block", "dodge"}


def test_r15_a_dodge_under_dexterity_avoids_everything(duel):
    assert lost(duel(bob={"dexterity": 17}), ("attack", 4), DODGE, ("dodge", 17)) == 0
    assert lost(duel(bob={"dexterity": 17}), HIT, DODGE, ("dodge", 18), ("damage", 7, "2d6")) == 7


def test_r16_a_fumbled_dodge_doubles_the_dice_again(duel):
    assert lost(duel(), HIT, DODGE, ("dodge", 28), ("damage", 9, "4d6")) == 9
    critical_vital = [("aim", "vital"), ("attack", 5)]
    assert lost(duel(), *critical_vital, DODGE, ("dodge", 34), ("damage", 50, "16d6")) == 50


@pytest.mark.parametrize(("rolled", "damage"), [(9, 4), (5, 0), (2, 0)])
def test_r17_armor_and_shield_reduce_damage_down_to_nothing(duel, rolled, damage):
    assert lost(duel(bob={"armor": 3, "shield": 2}), HIT, TAKE, ("damage", rolled)) == damage


@pytest.mark.parametrize(("armor", "remains"), [(4, 2), (5, 2), (1, 0)])
def test_r18_piercing_ignores_the_larger_half_of_armor(duel, armor, remains):
    assert lost(duel({"weapons": ["Spear"]}, {"armor": armor}), HIT, TAKE, ("damage", 10)) == 10 - remains


@pytest.mark.parametrize(("pierce_shield", "absorbed"), [(False, 2 + 6), (True, 5)])
def test_r18_pierce_shield_halves_both_after_the_block(duel, pierce_shield, absorbed):
    cast = duel({"weapons": ["Spear"]}, {"armor": 5, "shield": 3}, rulings={"pierce_shield": pierce_shield})
    assert lost(cast, HIT, BLOCK, ("block", 14), ("damage", 12)) == 12 - absorbed


def test_r19_magic_meets_only_magic_resistance(duel):
    bob = {"armor": 4, "shield": 3, "magic_resistance": 2}
    assert lost(duel(FIRE, bob), HIT, TAKE, ("damage", 10)) == 8
    assert lost(duel(FIRE, bob), HIT, DODGE, ("dodge", 14)) == 0
    assert lost(duel(bob=bob), HIT, TAKE, ("damage", 10)) == 3


def test_r20_the_last_team_standing_wins(duel):
    fight, _, bob = duel(bob={"hp": 5})
    Script(fight, ("action", "attack"), HIT, TAKE, ("damage", 12)).run()
    assert (bob.hp, fight.over, fight.winner) == (0, True, "a")


def test_a_fighter_with_no_weapon_does_nothing(duel):
    assert lost(duel({"weapons": []})) == 0
