"""The known answers, and whole attacks against a count of every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

from tiltyard.engine.tables.branching import BranchingTable

PLAIN = {"aim": "none", "defense": "none"}
POKE = {"weapons": [{"name": "Sword", "damage": "1d1"}]}


def damage_odds(cast):
    fight, ann, bob = cast
    table = BranchingTable(fight, exact=True)
    odds = Counter()
    table.explore(
        fight.snapshot(),
        lambda table: fight.attack(table, ann, bob),
        lambda _: odds.update({bob.max_hp - bob.hp: table.exact_weight()}),
    )
    return odds


def totals(dice):
    counts = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {total: Fraction(count, 6**dice) for total, count in counts.items()}


def test_4d6_at_or_under_14_and_its_natural_criticals(duel):
    odds = damage_odds(duel(POKE, choose=PLAIN))
    assert 1 - odds[0] == Fraction(721, 1296)
    assert odds[2] == Fraction(15, 1296)


def test_dexterity_14_dodges_a_plain_attack(duel):
    odds = damage_odds(duel(POKE, choose={**PLAIN, "defense": "dodge"}))
    assert 1 - odds[0] == Fraction(721, 1296) * (1 - Fraction(1722, 7776))


def test_a_dodged_dagger_against_armor_matches_brute_force(duel):
    expected = Counter()
    for (attack, one), (dodge, other) in product(totals(4).items(), totals(5).items()):
        lands = attack <= 14 and dodge > 14
        dice = (2 if attack <= 6 else 1) * (2 if dodge >= 28 else 1) if lands else 0
        for rolled, chance in totals(dice).items():
            expected[max(0, rolled - 2)] += one * other * chance
    cast = duel({"weapons": ["Dagger"]}, {"armor": 2}, choose={**PLAIN, "defense": "dodge"})
    assert damage_odds(cast) == expected


def test_two_weapons_are_two_independent_attacks(duel):
    sword, dagger = (damage_odds(duel({"weapons": [name]}, choose=PLAIN)) for name in ("Sword", "Dagger"))
    expected = Counter()
    for (first, one), (second, other) in product(sword.items(), dagger.items()):
        expected[first + second] += one * other
    assert damage_odds(duel({"weapons": ["Sword", "Dagger"]}, choose=PLAIN)) == expected
