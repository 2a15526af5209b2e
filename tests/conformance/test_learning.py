"""An author is told when the tactics cannot learn a game."""

from pathlib import Path

import pytest
from skirmish import Skirmish, one

import tiltyard
from tiltyard.conformance.candidate import QUICK, Candidate
from tiltyard.conformance.learning import check_learning
from tiltyard.conformance.report import Skipped

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_rule_that_needs_the_real_cast_is_named_and_the_fight_still_plays():
    class Loyal(Skirmish):
        def cast(self, table, caster):
            queen = {it.name: it for it in self.fighters}["Ann"]
            super().cast(table, queen)

    encounter = tiltyard.load({"fighters": [one("Ann", "a", slots=1), one("Orc", "b")]}, system=Loyal)
    with pytest.raises(Skipped, match=r"KeyError: 'Ann'(.|\n)*queen = "):
        check_learning(Candidate(Loyal, [encounter], QUICK, 1))


@pytest.mark.parametrize("name", ["delve", "embers", "showdown"])
def test_no_bout_of_a_sound_game_is_cut_short(name):
    encounter = tiltyard.load(EXAMPLES / name / f"{name}.toml", trust=True)
    assert check_learning(Candidate(encounter.system, [encounter], QUICK, 1)) == ""
