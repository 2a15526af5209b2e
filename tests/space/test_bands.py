from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from scripted import start

from tiltyard.space.bands import ADJACENT, CLOSE, FAR, VERY_FAR, Bands
from tiltyard.systems.crossroads import Crossroads

PLACES = 5
MOVES = st.tuples(st.integers(0, PLACES - 1), st.lists(st.integers(0, 3), min_size=PLACES, max_size=PLACES))
CAST = [{"name": "Ann", "team": "a"}, {"name": "Cal", "team": "a"}, {"name": "Orc", "team": "b", "count": 2}]


@given(st.lists(MOVES, max_size=6))
def test_ranges_agree_with_a_table_of_pairs(moves):
    space, pairs = Bands(0), {}
    for place, bands in moves:
        space.ranges = space.with_bands(place, bands)
        pairs |= {frozenset([place, other]): band for other, band in enumerate(bands)}
    for one, other in combinations(range(PLACES), 2):
        expected = pairs.get(frozenset([one, other]), ADJACENT)
        assert space.between(one, other) == space.between(other, one) == expected
    assert all(space.between(place, place) == ADJACENT for place in range(PLACES))


def test_a_new_place_leaves_the_other_ranges_alone():
    space = Bands(0)
    space.ranges = space.with_bands(0, [0, FAR])
    space.ranges = space.with_bands(2, [CLOSE, VERY_FAR, 0])
    assert [space.between(*pair) for pair in [(0, 1), (0, 2), (1, 2)]] == [FAR, CLOSE, VERY_FAR]


def test_with_no_ranges_everyone_is_adjacent():
    fight = start(Crossroads, CAST)
    assert {fight.distance(one, other) for one, other in combinations(fight.fighters, 2)} == {ADJACENT}


def test_later_entries_override_and_the_rest_have_defaults():
    ranges = [
        {"between": ["Ann", "Orc"], "band": "very_far"},
        {"between": ["Orc 2", "Ann"], "band": "adjacent"},
        {"between": ["b", "Gate"], "band": "close"},
    ]
    fight = start(Crossroads, CAST, ranges=ranges, landmarks=["Gate"])
    ann, cal, first, second = fight.fighters
    assert [fight.distance(ann, other) for other in (cal, first, second)] == [CLOSE, VERY_FAR, ADJACENT]
    assert fight.distance(cal, first) == FAR
    assert [fight.band(0, fight.place_of(fighter)) for fighter in (ann, first)] == [FAR, CLOSE]
