from fractions import Fraction

import pytest
from scripted import Script, start
from systems.legends.cast import (
    OPEN,
    SHORTBOW,
    STILETTO,
    SWORD,
    attack,
    begin,
    foe,
    hero,
    menu,
    odds,
    play,
    turn_of,
)

from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.errors import InputError
from tiltyard.systems.legends import Legends

ATTACK = ("action", "attack")
MISS = ("attack", 1)


def aimed(accuracy, *rest, part="head", roll=11, weapon=STILETTO, armor=0, **top):
    fight, ann, orc = begin(hero(weapons=[weapon]), foe(armor=armor), **top)
    attack(fight, ann, orc, ("aim", part), ("attack", roll), ("accuracy", accuracy), *rest)
    return fight, orc


def test_l17_each_equipped_weapon_picks_its_own_target_in_range():
    spare = {"name": "Spare", "damage": "9d9", "equipped": False}
    fight, _, near, far = begin(
        hero(at=[0, 0], weapons=[SWORD, spare, SHORTBOW]),
        foe(at=[1, 0]),
        foe(name="Imp", at=[4, 0]),
        rows=OPEN,
    )
    play(
        fight,
        ATTACK,
        ("target", "Orc"),
        ("attack", 11),
        ("damage", 3),
        ("target", "Imp"),
        ("attack", 11),
        ("damage", 2),
    )
    assert (near.hp, far.hp) == (25, 28)


def test_l17_a_weapon_with_nobody_in_range_sits_out():
    fight, *_ = begin(hero(at=[0, 0], weapons=[SWORD, SHORTBOW]), foe(at=[4, 0]), rows=OPEN)
    assert play(fight, ATTACK, ("attack", 11), ("damage", 2, "1d6")).attack_rolls == 1


@pytest.mark.parametrize(("arms", "rolls"), [("equipped", 1), ("natural", 2)])
def test_l17_natural_weapons_and_equipped_ones_never_mix(arms, rolls):
    claw = {"name": "Claw", "damage": "1d4", "natural": True}
    fight, ann, orc = begin(hero(weapons=[claw, SWORD, claw]), foe())
    assert attack(fight, ann, orc, ("arms", arms), *[MISS] * rolls).attack_rolls == rolls


@pytest.mark.parametrize(
    ("shape", "hit"),
    [
        ("line", {"Orc", "Bo", "Far"}),
        ("cone", {"Orc", "Bo", "Far", "Side"}),
        ("burst", {"Orc", "Bo", "Side"}),
    ],
)
def test_l18_a_shape_rolls_against_all_that_it_covers(shape, hit):
    breath = {"name": "Breath", "damage": "3", "range": 4, "shape": shape}
    others = [
        foe(at=[2, 2]),
        hero(name="Bo", at=[1, 2]),
        foe(name="Far", at=[4, 2]),
        foe(name="Side", at=[2, 1]),
    ]
    fight, *all_of_them = begin(
        hero(at=[0, 2], weapons=[breath]), *others, foe(name="Off", at=[0, 0]), rows=OPEN
    )
    play(fight, ATTACK, ("target", "Orc"), *[("attack", 11)] * len(hit))
    assert {each.name for each in all_of_them if each.hp < each.max_hp} == hit


def test_l19_the_weapon_sets_the_number_to_hit_whatever_the_armor():
    fight, ann, orc = begin(hero(weapons=[{**SWORD, "to_hit": 3, "target": 14}]), foe(armor=2))
    assert odds(fight, lambda table: fight.attack(table, ann, orc), lambda: orc.hp < 30)[True] == Fraction(
        1, 2
    )
    attack(fight, ann, orc, ("attack", 10))
    attack(fight, ann, orc, ("attack", 11), ("damage", 8))
    assert orc.hp == 22


@pytest.mark.parametrize(("armor", "left"), [(0, 25), (2, 27), (9, 30)])
def test_l20_armor_comes_off_down_to_nothing(armor, left):
    fight, ann, orc = begin(hero(), foe(armor=armor))
    attack(fight, ann, orc, ("attack", 11), ("damage", 3))
    assert orc.hp == left


def test_l21_only_a_precise_weapon_aims_and_only_a_hit_rolls_accuracy():
    fight, ann, orc = begin(hero(weapons=[STILETTO]), foe())
    assert attack(fight, ann, orc, ("aim", "leg"), MISS).offered["aim"] == ["none", "head", "arm", "leg"]
    assert attack(fight, orc, ann, MISS).offered["aim"] == ["none"]


@pytest.mark.parametrize(
    ("floor", "armor", "accuracy", "damage"),
    [
        ("before_armor", 0, 2, 3),
        ("before_armor", 0, 6, 1),
        ("before_armor", 2, 6, 0),
        ("before_armor", 2, 1, 2),
        ("after_armor", 2, 6, 1),
        ("after_armor", 9, 1, 1),
        ("after_armor", 2, 1, 2),
    ],
)
def test_l22_a_graze(floor, armor, accuracy, damage):
    _, orc = aimed(accuracy, ("damage", 3), armor=armor, rulings={"graze_floor": floor})
    assert (30 - orc.hp, orc.effects) == (damage, ())


@pytest.mark.parametrize(
    ("accuracy", "choice", "damage", "dazed"),
    [(7, "damage", 8, False), (11, "status", 5, True), (12, None, 8, True)],
)
def test_l23_a_precise_hit(accuracy, choice, damage, dazed):
    _, orc = aimed(accuracy, *([("precision", choice)] if choice else []), ("damage", 3))
    assert (30 - orc.hp, orc.has("dazed")) == (damage, dazed)


def test_l24_the_head_makes_all_rolls_unfavorable_through_the_next_turn():
    fight, orc = aimed(12, ("damage", 1))
    turn_of(fight, orc)
    play(fight, ATTACK, ("attack", "12 19", "2d20kl1"), ("damage", 7), ("damage", 2))
    assert fight.fighters[0].hp == 16
    assert orc.effects == ()


def test_l24_an_arm_hinders_only_the_roll_to_hit():
    fight, orc = aimed(12, ("damage", 1), part="arm")
    attack(fight, orc, fight.fighters[0], ("attack", "12 19", "2d20kl1"), ("damage", 7))
    assert fight.fighters[0].hp == 11


def test_l24_a_leg_halves_movement():
    fight, orc = aimed(12, ("damage", 1), part="leg", rows=OPEN)
    turn_of(fight, orc)
    assert fight.most_points(orc) == 2
    turn_of(fight, orc)
    assert fight.most_points(orc) == 5


def test_l24_a_weapon_can_cause_a_status_from_the_encounter():
    bleeding = {"name": "Open wound", "damage": "1d4", "turns": 2, "to_hit": -2, "stops_actions": True}
    fight, orc = aimed(
        12, ("damage", 1), weapon={**STILETTO, "effects": {"head": "open wound"}}, statuses=[bleeding]
    )
    turn_of(fight, orc, ("lingering", 3))
    assert menu(fight)[0] == ["end"]
    turn_of(fight, orc, ("lingering", 4))
    turn_of(fight, orc)
    assert orc.hp == 30 - 6 - 3 - 4


def test_l24_an_unknown_status_is_refused():
    with pytest.raises(InputError, match=r"dazd.*dazed"):
        begin(hero(weapons=[{**STILETTO, "effects": {"head": "dazd"}}]), foe())


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_l24_a_status_ends_on_time_after_its_cause_has_died_and_the_order_changed(order):
    fight, ann, orc, _ = begin(hero(weapons=[STILETTO]), foe(), hero(name="Bo"))
    play(fight, ATTACK, ("aim", "head"), ("attack", 11), ("accuracy", 12), ("damage", 1))
    fight.hurt(Script(fight), None, ann, 99)
    fight.order = order
    turn_of(fight, orc)
    assert orc.has("dazed")
    play(fight, ("action", "end"))
    assert not orc.has("dazed")


def test_l25_a_natural_20_always_hits_for_11_to_18():
    fight, ann, orc = begin(hero(weapons=[{**SWORD, "target": 40}]), foe())
    found = odds(fight, lambda table: fight.attack(table, ann, orc), lambda: 30 - orc.hp)
    assert found == {0: Fraction(19, 20), **dict.fromkeys(range(11, 19), Fraction(1, 160))}


def test_l25_a_natural_1_can_hit():
    fight, ann, orc = begin(hero(weapons=[{**SWORD, "to_hit": 10}]), foe())
    attack(fight, ann, orc, ("attack", 1), ("damage", 1))
    assert orc.hp == 27


@pytest.mark.parametrize(
    ("answers", "damage"),
    [
        ([("critical_accuracy", "take"), ("precision", "damage")], 8 + 5 + 3),
        ([("critical_accuracy", "roll"), ("accuracy", 4)], 8 + 5 - 4),
        ([("critical_accuracy", "roll"), ("accuracy", 12)], 8 + 5 + 3),
    ],
)
def test_l26_an_aimed_critical_may_skip_the_accuracy_roll(answers, damage):
    fight, ann, orc = begin(hero(weapons=[STILETTO]), foe())
    attack(fight, ann, orc, ("aim", "arm"), ("attack", 20), *answers, ("damage", 3))
    assert 30 - orc.hp == damage


@pytest.mark.parametrize(("aim", "mean"), [("head", Fraction(155, 24)), ("none", Fraction(13, 2))])
def test_known_mean_of_an_ordinary_hit(aim, mean):
    def mean_damage(target):
        pins = {"aim": aim, "precision": "damage"}
        fight, ann, orc = begin(hero(weapons=[{**STILETTO, "target": target}]), foe(), choose=pins)
        found = odds(fight, lambda table: fight.attack(table, ann, orc), lambda: 30 - orc.hp)
        return sum(damage * chance for damage, chance in found.items())

    # One more face of the d20 hits at 19 than at 20, and that hit is an ordinary one.
    assert (mean_damage(19) - mean_damage(20)) * 20 == mean


def test_exact_odds_of_two_aimed_weapons_are_the_sum_of_two_single_ones():
    def damage(count):
        pins = {"aim": "leg", "precision": "damage", "critical_accuracy": "roll"}
        fight, ann, orc = begin(hero(weapons=[STILETTO] * count), foe(hp=99), choose=pins)
        return odds(fight, lambda table: fight.attack(table, ann, orc), lambda: 99 - orc.hp)

    one, two = damage(1), damage(2)
    assert two == {total: sum(one[part] * one[total - part] for part in range(total + 1)) for total in two}


class Peace(Legends):
    def attack(self, table, attacker, target):
        pass


@pytest.mark.parametrize("top", [{}, {"map": {"rows": OPEN}}], ids=["no map", "a rush on a map"])
def test_play_goes_through_attack(top):
    fight = start(Peace, [hero(weapons=[SWORD, SWORD]), foe(speed=8)], **top)
    table = RollingTable(fight)
    table.play_out(5)
    assert (fight.round, table.attack_rolls, [each.hp for each in fight.fighters]) == (6, 0, [20, 30])


def test_odds_against_a_hidden_target_count_every_weapon():
    fight, ann, orc = begin(hero(weapons=[SWORD, SWORD]), foe(hidden=True))
    assert attack(fight, ann, orc, MISS, MISS).attack_rolls == 2
