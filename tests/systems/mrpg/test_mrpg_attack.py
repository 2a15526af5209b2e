"""M1 to M17, with scripted dice."""

import pytest
from scripted import Script

HIT = [("attack", 60), ("defense", 10)]
GLANCE, STRIKE, FULL, CRITICAL, SIXES = (("effect", f) for f in ("1 2 3", "4 4 1", "5 2 5", "6 6 5", "6 6 6"))


def blade(**fields):
    """Base 6, and every other part a different size: quality 3, plus 2, extra 7."""
    return {"weapons": [{"name": "Blade", "base": 6, "quality": "fine", "plus": 2, "extra": 7, **fields}]}


def lost(cast, *answers):
    fight, ann, bob = cast
    with Script(fight, *answers) as table:
        fight.attack(table, ann, bob)
    return bob.max_hp - bob.hp


def by_tier(duel, ann, **top):
    return [lost(duel(ann, **top), *HIT, dice) for dice in (GLANCE, STRIKE, FULL, CRITICAL)]


@pytest.mark.parametrize(("typed", "value"), [("60 0", 60), ("6 0", 60), ("00 2", 2), ("00", 0), ("0 0", 0)])
def test_m1_a_percentage_is_a_number_or_two_d10(duel, typed, value):
    assert lost(duel({"attack": 1}), ("attack", typed), ("defense", value), GLANCE) == 6
    assert lost(duel({"attack": 1}), ("attack", typed), ("defense", value + 1)) == 0


def test_m2_attack_roll_then_effect_roll_then_damage(duel):
    assert lost(duel(), *HIT, (*GLANCE, "3d6")) == 6


@pytest.mark.parametrize(("ties", "stops_it"), [("defender", 55), ("attacker", 56)])
def test_m3_the_attack_must_beat_the_defense(duel, ties, stops_it):
    def cast():
        return duel({"attack": 20}, {"defense": 15}, rulings={"ties": ties})

    assert lost(cast(), ("attack", 50), ("defense", stops_it)) == 0
    assert lost(cast(), ("attack", 50), ("defense", stops_it - 1), GLANCE) == 6


@pytest.mark.parametrize(("ties", "stops_it"), [("defender", 50), ("attacker", 51)])
def test_m4_dodge_is_a_second_chance_against_the_same_total(duel, ties, stops_it):
    def cast():
        return duel(bob={"dodge": 10}, rulings={"ties": ties})

    assert lost(cast(), *HIT, ("dodge", stops_it)) == 0
    assert lost(cast(), *HIT, ("dodge", stops_it - 1), GLANCE) == 6
    assert lost(cast(), ("attack", 60), ("defense", 90)) == 0


def test_m4_a_dodge_of_zero_is_still_proficiency(duel):
    assert lost(duel(bob={"dodge": 0}), *HIT, ("dodge", 60)) == 0


def test_m5_a_sneak_attack_goes_straight_to_the_effect_dice(duel):
    assert lost(duel(bob={"defense": 500, "dodge": 500}), ("sneak", "yes"), GLANCE) == 6


def test_m6_a_natural_99_is_vorpal_whatever_the_defense(duel):
    assert lost(duel(bob={"defense": 500, "dodge": 500}), ("attack", 99)) == 100
    assert lost(duel({"attack": 1}), ("attack", 98), ("defense", 0), GLANCE) == 6


def test_m6_must_hit_lets_the_defense_roll_first(duel):
    rulings = {"vorpal_99": "must_hit"}
    assert lost(duel(rulings=rulings), ("attack", 99), ("defense", 99)) == 0
    assert lost(duel(bob={"dodge": 9}, rulings=rulings), ("attack", 99), ("defense", 0), ("dodge", 90)) == 0
    assert lost(duel(rulings=rulings), ("attack", 99), ("defense", 98)) == 100


@pytest.mark.parametrize(("rulings", "times"), [({}, 2), *(({"massive_multiplier": n}, n) for n in (1, 3))])
def test_m7_the_vorpal_resistant_take_massive_damage_and_then_the_bonus(duel, rulings, times):
    cast = duel({**blade(), "sneak_damage": 5}, {"hp": 500, "vorpal_resistant": True}, rulings=rulings)
    assert lost(cast, ("sneak", "yes"), SIXES) == 36 * times + 5


@pytest.mark.parametrize(
    ("faces", "damage"),
    [("4 5 6", 6), ("1 1 6", 6), ("3 3 3", 6), ("6 4 4", 9), ("4 4 4", 9), ("5 5 5", 18), ("6 1 6", 36)],
)
def test_m8_the_matching_face_decides(duel, faces, damage):
    assert lost(duel(blade()), *HIT, ("effect", faces)) == damage


def test_m9_three_sixes_kill(duel):
    assert lost(duel(bob={"hp": 5000}), *HIT, SIXES) == 5000


@pytest.mark.parametrize(("quality", "adds"), [("poor", -1), ("simple", 0), ("fine", 3), ("very_fine", 5)])
def test_m10_m11_quality_counts_on_a_strike_and_never_on_a_glancing_blow(duel, quality, adds):
    assert by_tier(duel, blade(quality=quality))[:2] == [6, 6 + adds]


def test_m12_m13_m14_each_tier_adds_more(duel):
    assert by_tier(duel, blade()) == [6, 9, 18, 36]
    assert by_tier(duel, blade(multiplier=3)) == [6, 9, 18, 54]
    assert by_tier(duel, blade(), rulings={"plus_on_strike": True}) == [6, 11, 18, 36]


def test_a_simple_plus_three_longsword(duel):
    assert by_tier(duel, {"weapons": [{"name": "Longsword", "base": 6, "plus": 3}]}) == [6, 6, 9, 18]


@pytest.mark.parametrize(("dice", "weapon"), [(GLANCE, 6), (CRITICAL, 36)])
def test_m15_bonus_damage_comes_last_on_every_hit(duel, dice, weapon):
    smite = {"name": "Smite", "special_attack": True, "bonus_damage": "1d4"}
    cast = duel({**blade(), "sneak_damage": 5, "abilities": [smite]})
    cast[0].add_effect(cast[1], "flaming")
    assert lost(cast, ("ability", "smite"), ("sneak", "yes"), dice, ("bonus_damage", 2)) == weapon + 5 + 3 + 2


def test_m15_sneak_damage_needs_a_sneak_attack(duel):
    assert lost(duel({"sneak_damage": 5}), *HIT, GLANCE) == 6


@pytest.mark.parametrize("plus_on_strike", [False, True])
def test_m16_weapon_finesse_adds_the_plus_once_to_the_low_tiers(duel, plus_on_strike):
    ann = {**blade(), "facets": ["weapon_finesse"]}
    assert by_tier(duel, ann, rulings={"plus_on_strike": plus_on_strike}) == [8, 11, 18, 36]


@pytest.mark.parametrize(
    ("facet", "damage"),
    [
        ({"faces": {"5": "critical", "4": "glancing"}}, [6, 6, 36, 36]),
        ({"faces": {"6": "vorpal"}}, [6, 9, 18, 100]),
        ({"no_match": "strike"}, [9, 9, 18, 36]),
        ({"damage": {"glancing": 1, "critical": 10}}, [7, 9, 18, 46]),
        ({"multiplier": 1}, [6, 9, 18, 54]),
    ],
)
def test_m17_facets_change_tiers_and_damage(duel, facet, damage):
    assert by_tier(duel, {**blade(), "facets": [{"name": "Knack", **facet}]}) == damage


def test_m17_facets_change_roll_bonuses(duel):
    def cast():
        knack = {"name": "Knack", "attack": 10, "defense": 20, "dodge": 30}
        return duel({"facets": ["Knack"]}, {"facets": ["Knack"], "dodge": 0}, facets=[knack])

    assert lost(cast(), ("attack", 50), ("defense", 40)) == 0
    assert lost(cast(), ("attack", 50), ("defense", 39), ("dodge", 30)) == 0
    assert lost(cast(), ("attack", 50), ("defense", 39), ("dodge", 29), GLANCE) == 6


def test_m24_damage_is_never_below_zero(duel):
    assert lost(duel({"weapons": [{"name": "Twig", "base": 0, "quality": "poor"}]}), *HIT, STRIKE) == 0


def test_the_log_shows_the_arithmetic(duel):
    class Reading(Script):
        def tell(self, rule, template, *values):
            self.told += values

    fight, ann, bob = duel({**blade(quality="poor"), "facets": ["Executioner"]}, {"vorpal_resistant": True})
    with Reading(fight, ("attack", 99)) as table:
        fight.attack(table, ann, bob)
    assert "(6 base - 1 quality + 2 plus + 7 extra) × 3 × 2 = 84 damage" in table.told
