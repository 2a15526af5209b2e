"""Choices within an attack, in a game that has many."""

import pytest
from fencing import Fencing, fencing

from tiltyard import lab
from tiltyard.engine.tactics import forecast
from tiltyard.engine.tactics.sparring import repertoire

QUICK = {"fights": 1, "seed": 1, "workers": 1, "round_limit": 1}


@pytest.fixture(autouse=True)
def cold():
    for memory in (forecast._MEMORIES, repertoire._HABITS, repertoire._RECORDS):
        memory.clear()


def attacks_run(encounter):
    before = Fencing.attacks
    lab.simulate(encounter, **QUICK)
    return Fencing.attacks - before


def test_six_choices_are_all_made_well_without_trying_every_mix():
    """Each of the two has 729 mixes, with five ways for the dice to fall."""
    assert attacks_run(fencing()) < 2 * 729 * 5
    # It hits on 13 and up, for d4 + 8.
    assert lab.attack_odds(fencing(), "Ann", "Bob").mean("damage") == pytest.approx(8 / 20 * 10.5)


def test_versions_of_an_encounter_share_their_trials():
    first = attacks_run(fencing())
    for change in ({"Ann.tactics": "weakest"}, {"Ann.choose.action": "attack"}, {"Bob.choose.guard": "duck"}):
        assert attacks_run(fencing().changed(change)) < first / 20
    assert attacks_run(fencing(choose={"line": "low"})) < first / 5


def test_what_is_remembered_does_not_depend_on_what_was_asked_before():
    def worths(encounter):
        fight = encounter.start()
        questions = Fencing.game.questions
        return [fight.tactics.worth(*fight.fighters, it.key, one) for it in questions for one in it.options]

    pinned = fencing().changed({"Ann.choose.force": "light", "Bob.tactics": "random"})
    alone = worths(pinned)
    forecast._MEMORIES.clear()
    assert worths(fencing()) != alone
    assert worths(pinned) == alone
