"""The known answers, and whole attacks against a count of every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tiltyard.engine.tables.branching import BranchingTable

BLADE = {"weapons": [{"name": "Blade", "base": 6, "quality": "fine", "plus": 2}]}
EFFECT_ROLLS = {6: 168, 9: 16, 11: 16, 22: 15, 100: 1}


def damage_odds(cast, most_paths=0):
    fight, ann, bob = cast
    table = BranchingTable(fight, exact=True, most_paths=most_paths)
    odds = Counter()
    table.explore(
        fight.snapshot(),
        lambda table: fight.attack(table, ann, bob),
        lambda _: odds.update({bob.max_hp - bob.hp: table.exact_weight()}),
    )
    return odds


def test_the_216_effect_rolls(duel):
    odds = damage_odds(duel(BLADE, choose={"sneak": "yes"}))
    assert odds == {damage: Fraction(count, 216) for damage, count in EFFECT_ROLLS.items()}


@pytest.mark.parametrize(
    ("rulings", "landing"), [({}, 4951), ({"vorpal_99": "must_hit"}, 4950), ({"ties": "attacker"}, 5050)]
)
def test_how_many_attacks_in_10000_land_between_equals(duel, rulings, landing):
    odds = damage_odds(duel({"attack": 15}, {"defense": 15}, rulings=rulings))
    assert 1 - odds[0] == Fraction(landing, 10_000)


def test_an_attack_on_a_dodger_matches_brute_force_in_a_few_hundred_paths(duel):
    def beaten(total, bonus):
        return Fraction(sum(roll + bonus < total for roll in range(100)), 100)

    hit = sum(beaten(roll + 25, 10) * beaten(roll + 25, 30) for roll in range(99)) / 100
    expected = Counter({damage: hit * Fraction(count, 216) for damage, count in EFFECT_ROLLS.items()})
    expected.update({100: Fraction(1, 100), 0: Fraction(99, 100) - hit})
    assert damage_odds(duel({**BLADE, "attack": 25}, {"defense": 10, "dodge": 30}), 400) == expected


def test_multi_shot_is_two_independent_attacks(duel):
    single = damage_odds(duel(BLADE))
    expected = Counter()
    for (first, one), (second, other) in product(single.items(), repeat=2):
        expected[min(100, first + second)] += one * other
    cast = duel({**BLADE, "abilities": ["Multi-Shot"]}, choose={"ability": "Multi-Shot"})
    assert damage_odds(cast, 2000) == expected


@pytest.mark.parametrize(("pins", "chance"), [({}, 1), ({"sneak": "no"}, Fraction(4951, 10_000))])
def test_m5_with_no_gm_a_hidden_attacker_cannot_miss(duel, pins, chance):
    assert 1 - damage_odds(duel({"hidden": True}, choose=pins))[0] == chance
