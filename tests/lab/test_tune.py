import pytest
from lab.brawls import brawl, stop_after, sudden_death

from tiltyard import lab
from tiltyard.errors import InputError


def tune(path, values, win, encounter=None, **options):
    return lab.tune(
        encounter or brawl(), path, values, win=win, **{"fights": 1000, "seed": 1, "workers": 1, **options}
    )


@pytest.mark.parametrize("team", ["red", "blue"])
def test_it_finds_the_value_whichever_way_the_rate_runs(team):
    wanted = sudden_death(18) if team == "red" else 1 - sudden_death(18)
    result = tune("Ann.needs", "1..20", wanted, team=team)
    assert (result.value, result.reached, result.monotonic) == (18, True, True)
    assert result.json()["win"] == pytest.approx(wanted, abs=0.04)
    assert result.low < result.win < result.high


def test_a_wide_range_is_halved_and_a_step_is_named():
    sure = brawl({"needs": 1, "damage": "700"}, {"needs": 1})
    result = tune("Bob.hp", "1..5000", 0.6, sure, fights=20)
    assert (result.value, result.crossings) == (700, ((700, 701),))
    assert len(result.tried) <= 21
    assert "steps past it from 700 to 701" in str(result)


def test_a_range_that_cannot_reach_says_so_and_gives_the_nearest():
    result = tune("Ann.needs", "17..20", 0.9)
    assert (result.reached, result.value) == (False, 17)
    assert "cannot reach 90%" in str(result)


def test_a_response_that_rises_and_falls_is_flagged():
    result = tune("Ann.stance", "-12..12", sudden_death(18))
    assert (result.monotonic, abs(result.value), len(result.crossings)) == (False, 10, 2)
    assert "not monotonic" in str(result)


def test_a_cancelled_search_gives_the_best_so_far():
    result = tune("Ann.needs", "1..20", 0.5, **stop_after(1))
    assert (result.partial, result.value) == (True, 1)


@pytest.mark.parametrize(
    ("values", "win", "team", "words"),
    [("3", 0.5, None, "range of values"), ("1..3", 1.5, None, "0% to 100%"), ("1..3", 0.5, "rde", "'red'")],
)
def test_a_wrong_question_is_refused(values, win, team, words):
    with pytest.raises(InputError, match=words):
        tune("Ann.hp", values, win, team=team)
