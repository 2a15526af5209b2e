import json
import subprocess
import sys
from threading import Thread

import pytest
from lab.brawls import brawl, figures, stop_after, sudden_death
from scipy.stats import binomtest

from tiltyard import lab
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.errors import InputError
from tiltyard.lab.runs.stats import Paired, wilson


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (10, 10), (71, 100), (1, 10_000)])
def test_the_wilson_interval_agrees_with_scipy(hits, trials):
    assert wilson(hits, trials)[1:] == pytest.approx(binomtest(hits, trials).proportion_ci(method="wilson"))


def test_a_paired_interval_is_never_empty_and_narrows_when_few_fights_differ():
    low, high = Paired(1000, 0, 0).interval()
    assert -0.004 < low < 0 < high < 0.004
    assert Paired(1000, 30, 0).interval()[0] > 0 > Paired(1000, 265, 235).interval()[0]


def test_the_tallies_match_what_can_be_worked_out():
    result = lab.simulate(brawl(), fights=4000, seed=1, workers=1, count=["b1"])
    red, blue = result.teams["red"].share, result.teams["blue"].share
    assert red == pytest.approx(sudden_death(), abs=0.025)
    assert result.tally.mean_rounds() == pytest.approx(1 / (1 - 0.35**2), abs=0.025)
    assert result.tally.attack_rolls / 4000 == pytest.approx(1 / 0.65, abs=0.05)
    assert result.fighters["Ann"] == {"down": blue, "dead": blue, "dealt": red, "taken": blue}
    assert result.json()["player_death"]["chance"] == blue
    assert [(it["event"], it["fights"], it["times"]) for it in result.events] == [
        ("[blue] hits [red] for …", blue, blue),
        ("[red] hits [blue] for …", red, red),
    ]


def test_counting_events_changes_no_fight():
    plain, counted = (lab.simulate(brawl(hp=9), fights=200, seed=1, count=rules) for rules in ([], ["B1"]))
    assert figures(plain) == {**figures(counted), "events": []}


def test_an_endings_example_can_be_played_again():
    encounter = brawl(hp=9)
    endings = lab.simulate(encounter, fights=50, seed=7).tally.endings
    assert len(endings) == 2
    for ending in endings:
        table = RollingTable(encounter.start())
        table.reseed(7, ending.example)
        table.play_out(100)
        assert table.fight.winner == ending.winner


def test_a_stalled_fight_is_a_draw_at_the_round_limit():
    result = lab.simulate(brawl({"needs": 21}, {"needs": 21}), fights=5, round_limit=7)
    assert (result.draw, result.tally.rounds, result.tally.attack_rolls) == (1, {7: 5}, 70)
    assert "limit of 7 rounds" in str(result)


def test_precision_plays_about_as_many_fights_as_it_needs():
    result = lab.simulate(brawl(), precision=0.015, seed=2, workers=1)
    share, low, high = result.teams["red"]
    assert max(share - low, high - share) <= 0.015
    assert result.fights == pytest.approx(1.96**2 * share * (1 - share) / 0.015**2, rel=0.15)
    assert lab.simulate(brawl(), precision=0.001, fights=1200, workers=1).fights == 1200


def test_a_cancelled_run_is_the_start_of_the_whole_one():
    stopped = lab.simulate(brawl(), fights=10**9, seed=3, workers=1, **stop_after(50))
    assert stopped.partial
    assert stopped.tally == lab.simulate(brawl(), fights=stopped.fights, seed=3).tally


def test_an_interrupt_returns_what_is_known():
    def interrupt(done, total):
        raise KeyboardInterrupt

    result = lab.simulate(brawl(), progress=interrupt)
    assert result.partial
    assert 0 < result.fights < 10_000


def test_runs_in_two_threads_do_not_disturb_each_other():
    results = []
    threads = [
        Thread(target=lambda: results.append(lab.simulate(brawl(hp=9), fights=300, seed=1))) for _ in "ab"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results[0].tally == results[1].tally


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fights": 0}, "at least 1"),
        ({"workers": 0}, "from 1 to"),
        ({"round_limit": 0}, "round limit"),
        ({"precision": 0}, "precision"),
        ({"precision": float("nan")}, "precision"),
        ({"count": ["B2"]}, "Valid: B1"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        lab.simulate(brawl(), **options)


def test_importing_the_lab_loads_nothing_heavy():
    code = "import json, sys, tiltyard.lab; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert not {"numpy", "scipy", "matplotlib", "distributed"} & set(loaded)


def test_a_misspelled_option_is_refused():
    with pytest.raises(TypeError, match="seeed"):
        lab.simulate(brawl(), seeed=1)
