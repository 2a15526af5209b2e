import json
from itertools import count
from pathlib import Path
from threading import Event

import pytest
import skirmish as game
from skirmish import one, skirmish
from typer.testing import CliRunner

import tiltyard
from tiltyard.cli.main import app
from tiltyard.encounter.plans import Order
from tiltyard.lab.coaching import search
from tiltyard.lab.coaching.ideas import Idea, ideas_for
from tiltyard.lab.runs.dispatch import Dispatcher
from tiltyard.lab.runs.jobs import Entry
from tiltyard.run_options import KEYWORDS

ARCHER = one("Archer", "a", 4, speed=7, range=8, damage="1d4+2", at=[8, 5])
KITE = {"fighters": [ARCHER, one("Brute", "b", 24, speed=4, damage="9", at=[14, 5])]}
KITE["map"] = {"width": 24, "height": 12}


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """The numbers of all fights played. The clock counts them, a hundred to a second."""
    numbers, play, ticks = [], Entry.play, count()

    def counting(self, terms, first, fights, *more):
        numbers.extend(range(first, first + fights))
        return play(self, terms, first, fights, *more)

    monkeypatch.setattr(Entry, "play", counting)
    monkeypatch.setattr(search, "monotonic", lambda: len(numbers) / 100 + next(ticks) / 1e6)
    return numbers


def test_it_finds_the_archers_trick_and_writes_it_down(tmp_path, played):
    source, output = tmp_path / "kite.json", tmp_path / "out" / "coached.toml"
    output.parent.mkdir()
    source.write_text(json.dumps(KITE | {"system": game.__file__}), encoding="utf-8")
    words = [
        "coach",
        source,
        "--trust",
        "--seconds",
        5,
        "--seed",
        1,
        "--workers",
        1,
        "--output",
        output,
        "--json",
    ]
    found = json.loads(CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout)
    assert found["plans"] == [{"who": "a", "orders": [{"move": "keep_away"}]}]
    assert (found["before"]["win"] < 0.3, found["after"]["win"]) == (True, 1)
    assert found["orders"][0]["order"] == "a: keep away from the enemy, within range"
    assert sum(number > search.FRESH for number in played) == 2 * found["fights"]
    assert not Path(output.read_text(encoding="utf-8").split('"')[1]).is_absolute()
    again = tiltyard.simulate(tiltyard.load(output, trust=True), fights=20, seed=9, workers=1)
    assert again.teams["a"].share == 1


def test_it_says_so_when_there_is_nothing_to_find():
    even = skirmish(one("Ann", "a", 6), one("Orc", "b", 6, count=2, damage="1"))
    found = tiltyard.coach(even, seconds=4, seed=1, workers=1)
    assert (found.plans, found.after) == ([], found.before)
    assert str(found).startswith("Found nothing better for team a")


def test_its_ideas_come_from_watching_the_game():
    ideas = ideas_for(skirmish(one("Ann", "a", slots=1, stamina=1), one("Orc", "b", count=2)), "a")
    orders = [idea.order.model_dump(exclude_defaults=True) for idea in ideas]
    assert {"when": {"enemies_in_area": 2}, "choose": {"action": "cast", "spell": "blast"}} in orders
    assert {"never": {"action": ["cast"]}} in orders
    assert {"choose": {"effort": "least"}} in orders


def test_it_can_be_stopped():
    cancel = Event()
    encounter = tiltyard.load(KITE, system=game.Skirmish)
    found = tiltyard.coach(encounter, seed=1, workers=1, cancel=cancel, progress=lambda *_: cancel.set())
    assert (found.partial, found.plans) == (True, [])


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), 1e9])
def test_the_time_must_make_sense(seconds):
    with pytest.raises(tiltyard.InputError, match="time to search"):
        tiltyard.coach(tiltyard.load(KITE, system=game.Skirmish), seconds=seconds)


def test_an_order_that_adds_nothing_to_the_rest_is_dropped():
    kite = tiltyard.load(KITE, system=game.__file__)
    trick, idle = Idea("a", Order(move="keep_away")), Idea("a", Order(target="Brute"))
    with Dispatcher({it.name: it.default for it in KEYWORDS} | {"seed": 1, "workers": 1}) as dispatcher:
        coach = search._Coach(kite, "a", dispatcher, seconds=4)
        assert coach.pruned([trick, idle]) == coach.pruned([idle, trick]) == [trick]
