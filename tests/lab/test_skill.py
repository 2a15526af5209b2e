"""Skill in the lab's questions."""

from threading import Event

import pytest
from lab.brawls import brawl, stop_after

import tiltyard
from tiltyard import lab
from tiltyard.encounter.encounter import build_encounter
from tiltyard.encounter.plans import When
from tiltyard.engine.tactics.imagining import Imagining
from tiltyard.errors import InputError
from tiltyard.lab import labels
from tiltyard.lab.axes import point
from tiltyard.lab.report.exhibit import time_left
from tiltyard.lab.runs import effort
from tiltyard.lab.runs.checkpoint import Checkpoint

QUICK = {"seed": 1, "workers": 1}


def last_chance():
    """Ann has one blow before Bob fells her. A plain one does more, but only a wild one can win."""
    return brawl({"hp": 1, "needs": 11, "damage": "5", "wild": 1}, {"hp": 6, "needs": 1})


def test_an_expert_takes_the_only_chance_that_there_is():
    usual, expert = (
        lab.simulate(last_chance(), fights=100, skill=it, **QUICK) for it in (None, "red=expert")
    )
    assert usual.teams["red"].share == 0
    assert expert.teams["red"].low < 5 / 20 < expert.teams["red"].high
    assert expert.json()["skill"] == {"red": "expert", "blue": "usual"}
    assert dict(expert.exhibit().inputs)["Skill"] == "expert (red); usual (blue)"
    assert "covers the dice alone" in str(usual)


def test_three_skills_stand_side_by_side_on_the_same_dice():
    spread = tiltyard.compare_skills(last_chance(), fights=100, skill={"blue": "careless"}, **QUICK)
    for level, rate in spread.levels.items():
        alone = lab.simulate(last_chance(), fights=100, skill=[f"red={level}", "blue=careless"], **QUICK)
        assert rate == alone.teams["red"]
    assert spread.json()["levels"]["expert"]["over_usual"]["effect"] == spread.levels["expert"].share
    assert "in the players' hands" in str(spread)
    assert "do not show that playing well pays" in str(lab.compare_skills(brawl(), fights=20, **QUICK))


def test_a_stopped_comparison_still_shares_its_dice():
    spread = lab.compare_skills(brawl(), **QUICK, **stop_after(4))
    assert spread.partial
    assert [tally.fights for tally in spread.tallies.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("given", "values", "red", "blue"),
    [
        ((), {"skill": "expert"}, "expert", "expert"),
        ("blue=careless", {"skill": "expert"}, "expert", "careless"),
        ("blue=careless", {"red.skill": "expert"}, "expert", "careless"),
        ("careless", {"skill": "expert"}, "expert", "expert"),
        ((), {"red.skill": "careless", "skill": "expert"}, "careless", "expert"),
        ("careless", {"Ann.hp": 2}, "careless", "careless"),
    ],
)
def test_an_axis_keeps_the_skills_that_it_does_not_name(given, values, red, blue):
    assert point(brawl().with_skill(given), values).encounter.skills == {"red": red, "blue": blue}


def test_every_condition_of_an_order_has_words():
    assert set(labels._CONDITIONS) == set(When.model_fields)


def test_plans_and_skills_are_in_the_result_and_in_a_checkpoints_key(tmp_path):
    plans = [{"who": "Ann", "orders": [{"when": {"health_below": 50}, "choose": {"swing": "wild"}}]}]
    planned = last_chance().with_plans(plans)
    result = lab.sweep(planned, {"blue.skill": "careless,usual"}, fights=2, **QUICK)
    assert result.json()["plans"] == plans
    said = dict(result.exhibit().inputs)["Plans"]
    assert said == 'Ann: take "Wild" at "Swing" when under 50% of full health'
    versions = [last_chance(), planned, planned.with_skill("red=expert"), planned.with_skill("blue=expert")]
    assert len({Checkpoint(tmp_path, [it], {}).path for it in versions}) == len(versions)


@pytest.mark.parametrize(
    "ask",
    [
        lab.simulate,
        lambda it, **more: lab.sweep(it, {"Bob.hp": "1,2"}, **more),
        lambda it, **more: lab.weigh(it, only="tactics", **more),
    ],
)
def test_experts_play_fewer_fights_unless_told_how_many(ask, monkeypatch):
    monkeypatch.setattr(effort, "EXPERT_FIGHTS", 3)
    short, told = ask(brawl(), skill="expert", **QUICK), ask(brawl(), skill="expert", fights=5, **QUICK)
    assert (short.fights, told.fights) == (3, 5)
    assert ("fewer fights than usual" in str(short), "fewer fights" in str(told)) == (True, False)


def test_tuning_with_experts_stays_within_a_thousand_fights():
    result = lab.tune(brawl(), "Ann.needs", "1..20", win=0.6, skill="expert", **QUICK)
    assert max(cell.tally.fights for cell in result.tried) == 200
    assert sum(cell.tally.fights for cell in result.tried) <= 1000


def test_hours_of_expert_fights_must_be_asked_for():
    with pytest.raises(InputError, match=r"13 versions.*--fights"):
        lab.sweep(brawl(), {"Bob.hp": "1..13", "skill": "usual,expert"})
    with pytest.raises(InputError, match="can take hours"):
        lab.weigh(brawl(), skill="expert")


def test_an_expert_can_be_stopped_in_the_middle_of_a_thought():
    cancel, late = Event(), []

    class Watched(brawl().system):
        def attack(self, table, attacker, target):
            late.append(cancel.is_set())
            if isinstance(table, Imagining):
                cancel.set()
            super().attack(table, attacker, target)

    encounter = build_encounter(Watched, last_chance().data())
    result = lab.simulate(encounter, skill="expert", cancel=cancel, **QUICK)
    assert (result.partial, result.fights, sum(late)) == (True, 0, 0)


def test_the_time_left_goes_by_the_pace_so_far():
    guesses = [time_left(*it) for it in [(1, 100, 2), (0, 100, 9), (10, 20, 9), (1, 61, 10), (1, 721, 10)]]
    assert guesses == ["", "", "about 9 seconds left", "about 10 minutes left", "about 2 hours left"]
