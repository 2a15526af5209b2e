from collections import Counter

import pytest

from tiltyard.dice import Rng

# What the authors' xoshiro128starstar.c gives from the state 1, 2, 3, 4.
REFERENCE = [11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849, 3729100597]


def reference_rng():
    rng = Rng()
    rng.restore((1, 2, 3, 4))
    return rng


def assert_uniform(samples, cells):
    counts = Counter(samples)
    assert len(counts) == cells
    expected = counts.total() / cells
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    # Wilson and Hilferty: the cube root is close to normal.
    variance = 2 / (9 * (cells - 1))
    assert abs((chi_square / (cells - 1)) ** (1 / 3) - 1 + variance) < 4 * variance**0.5


def test_matches_the_reference_vector():
    rng = reference_rng()
    assert [rng.word() for _ in REFERENCE] == REFERENCE


def test_below_scales_each_word_and_rejects_the_surplus():
    rng = reference_rng()
    fair = [word for word in REFERENCE if word * 20 % 2**32 >= 2**32 % 20]
    assert len(fair) == len(REFERENCE) - 1
    assert [rng.below(20) for _ in fair] == [word * 20 // 2**32 for word in fair]


@pytest.mark.parametrize("sides", [2, 6, 20, 100])
def test_faces_are_uniform(sides):
    rng = Rng(sides)
    assert_uniform((rng.below(sides) for _ in range(20_000)), sides)


def test_successive_rolls_are_independent():
    rng = Rng(1)
    assert_uniform(((rng.below(6), rng.below(6), rng.below(6)) for _ in range(10_000)), 216)


@pytest.mark.parametrize("bound", [3 << 29, 3 << 30, 3 << 70])
def test_large_bounds_have_no_bias(bound):
    rng = Rng(2)
    draws = [rng.below(bound) for _ in range(9_000)]
    assert_uniform(((draw % 3, draw * 3 // bound) for draw in draws), 9)


@pytest.mark.parametrize("key", [lambda n: (n, 0, 0), lambda n: (7, n, 0), lambda n: (7, 0, n)])
def test_neighbouring_keys_are_independent(key):
    firsts = [Rng(*key(n)).below(10) for n in range(10_000)]
    assert_uniform(zip(firsts[::2], firsts[1::2], strict=True), 100)


def test_every_key_has_its_own_state():
    numbers = [0, 1, 2, -1, 2**32 - 1, 2**32, 2**63, 2**64, -(2**64), 10**5000]
    states = {Rng(seed, fight, stream).state() for seed in numbers for fight in numbers for stream in numbers}
    assert len(states) == len(numbers) ** 3


def test_reseed_forgets_the_past():
    rng = Rng(1)
    rng.below(6)
    rng.reseed(5, 6, 1)
    assert rng.state() == Rng(5, 6, 1).state()


def test_restore_continues_the_sequence():
    rng, twin = Rng(3), Rng()
    rng.below(6)
    twin.restore(list(rng.state()))
    assert [twin.below(100) for _ in range(9)] == [rng.below(100) for _ in range(9)]


@pytest.mark.parametrize("state", [(), (1, 2, 3), (0, 0, 0, 0), (-1, 1, 1, 1), (2**32, 1, 1, 1)])
def test_a_broken_state_is_refused(state):
    with pytest.raises(ValueError, match="state"):
        Rng().restore(state)


def test_an_empty_range_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        Rng().below(0)
