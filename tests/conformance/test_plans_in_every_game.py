"""Whatever the coach can order, every game's tactics can live with."""

import re
import tomllib
from pathlib import Path

import pytest

import tiltyard
from tiltyard.lab.coaching.ideas import following, ideas_for
from tiltyard.lab.sides import team_called

MANUAL = (Path(__file__).parents[2] / "docs" / "tactics.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("sample", ["ford", "goblins", "barrow", "quarry"])
def test_a_fight_under_any_move_or_a_heap_of_orders_does_not_stall(sample):
    encounter = tiltyard.load(sample)
    ideas = ideas_for(encounter, team_called(None, encounter))
    moves = [[idea] for idea in ideas if idea.order.move][:4]
    for orders in [*moves, ideas[::7], ideas[:0:-5]]:
        fight = following(encounter, orders)
        result = tiltyard.simulate(fight, fights=1, seed=1, round_limit=3, workers=1).json()
        assert result["rounds"]["mean"] == 3 or result["draw"] == 0, orders


def test_the_manuals_plan_has_aldous_mend_the_hurt():
    plans = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    hurt = tiltyard.load("ford").changed(
        {"Bram.state.hp": 2, "Bram.at": [2, 4], "Aldous.modifiers.initiative": 99}
    )
    with tiltyard.begin(tiltyard.load(hurt.data() | plans), seed=1) as fight:
        fight.auto()
        assert "Aldous casts Mend on Bram" in [line.text for line in fight.log()]
