"""Skill and plans at the live table."""

from contextlib import closing

import pytest
from skirmish import Skirmish, one, skirmish

import tiltyard
from tiltyard import kit
from tiltyard.cli.terminal.transcript import all_on_tactics
from tiltyard.engine.tactics import lookahead
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.errors import InputError
from tiltyard.play import begin, do, player_of, resume, view
from tiltyard.play.views.preview import Preview


@pytest.fixture
def thoughts(monkeypatch):
    """The questions that the live table looked ahead from. It then takes the last answer."""
    asked = []

    class Contrary:
        def __init__(self, fight):
            pass

        def best(self, decision, who, key, answers, meant):
            asked.append((who.name, key))
            return answers[-1] if key == "effort" else answers[0]

    monkeypatch.setattr(lookahead, "Lookahead", Contrary)
    return asked


def duel(**top):
    return skirmish(one("Ada", "red", 4, stamina=1), one("Orc", "blue", 4), **top)


def crowd(**top):
    """The usual tactics go for the Imp, who is frail and deadly. A careless Ada takes the first."""
    foes = one("Ox", "blue", 90, damage="1"), one("Imp", "blue", 7, damage="2")
    return skirmish(one("Ada", "red", 90), *foes, **top)


def answers(live, key):
    steps = reversed(list(live._history.steps_back(live.moment.step)))
    return [entry["value"] for step in steps for entry in step.tape if entry.get("key") == key]


def test_experts_at_the_table_play_the_simulations_fight():
    ada = one("Ada", "red", 3, damage="1d2", stamina=2, at=[0, 0], speed=2)
    plain = skirmish(
        ada, one("Orc", "blue", 3, damage="1d3", at=[4, 0], speed=2), map={"width": 5, "height": 1}
    )
    played = {}
    for skill in ("usual", "expert"):
        encounter = plain.with_skill({"red": skill})
        live = begin(encounter, seed=2, controls=all_on_tactics(encounter))
        played[skill] = live.fight.snapshot()
    fight = encounter.start()
    table = ExpertTable(fight)
    table.reseed(2, 1)
    table.play_out(100)
    assert played["expert"] == fight.snapshot() != played["usual"]


def test_a_replay_never_looks_ahead_again(thoughts, tmp_path):
    live = begin(duel().with_skill("red=expert"), tmp_path / "a.fight", seed=1)
    do(live, "dice ada typed")
    do(live, "auto ada")
    assert (live.prompt.key, thoughts) == ("hit", [("Ada", "action"), ("Ada", "effort")])
    for line in ("note hm", "undo", "mod +1"):
        do(live, line)
    live.close()
    with closing(resume(tmp_path / "a.fight", system=Skirmish)) as live:
        do(live, "4")
        do(live, "1")
        assert len(thoughts) == 2


def test_the_skill_is_saved_undone_and_kept_from_players(tmp_path):
    live = begin(duel(), tmp_path / "a.fight")
    assert do(live, "skill Blue expert") == "Skill, where the tactics play: red usual, blue expert."
    do(live, "skill careless")
    live.close()
    with closing(resume(tmp_path / "a.fight", system=Skirmish)) as live:
        assert live.skills == {"red": "careless", "blue": "careless"}
        assert do(live, "undo") == "Undone: change of skill."
        assert view(live)["skills"] == {"red": "usual", "blue": "expert"}
        assert view(live, player_of(live.fight.fighters[:1]))["skills"] is None


def test_a_skill_picked_after_an_undo_outlasts_the_redo():
    live = begin(duel())
    for line in ("end", "undo", "skill blue=careless", "redo"):
        do(live, line)
    assert (live.skills["blue"], live.prompt.owner) == ("careless", 1)


@pytest.mark.parametrize(("line", "hint"), [("skill blue exprt", "expert"), ("skill bleu expert", "blue")])
def test_a_wrong_word_is_refused_with_the_right_one(line, hint):
    live = begin(duel())
    with pytest.raises(InputError, match=hint):
        do(live, line)
    assert live.moment.parent is None


@pytest.mark.parametrize(("skill", "target"), [("usual", "Imp"), ("careless", "Ox")])
def test_the_tactics_play_at_the_skill(skill, target):
    live = begin(crowd(), seed=1)
    do(live, f"skill red {skill}")
    do(live, "auto")
    assert answers(live, "target") == [target]


def test_newcomers_and_turncoats_take_their_teams_skill(thoughts):
    live = begin(crowd(), seed=1)
    for line in ("skill red expert", "set ada max_hp 80", "add Cub team=red hp=5", "set ox team red"):
        do(live, line)
    while live.fight.round == 1 and not live.fight.over:
        live.auto()
    assert {name for name, _ in thoughts} == {"Ada", "Ox", "Cub"}


def test_an_expert_thinks_after_an_edit_in_mid_action():
    live = begin(duel().with_skill("red=expert"), seed=1)
    for line in (
        "set ada damage 1",
        "set orc damage 9",
        "attack",
        "set orc hp 2",
        "dice ada typed",
        "auto ada",
    ):
        do(live, line)
    # Only the point of stamina lets this blow fell the Orc.
    assert [it["value"] for it in live.moment.pending.tape if it.get("key") == "effort"] == [1]


def test_the_table_and_its_odds_follow_a_plan_through_edits_and_a_save(tmp_path):
    plans = [{"who": "Ada", "orders": [{"target": "Ox"}]}]
    begin(crowd(plans=plans), tmp_path / "a.fight", seed=1).close()
    with closing(resume(tmp_path / "a.fight", system=Skirmish)) as live:
        for line in ("set ada damage 3", "add Cub team=blue hp=1", "skill careless", "skill usual"):
            do(live, line)
        preview = Preview(live)
        [harm] = preview.odds(preview.line("attack")).harms
        assert (live.fight.fighters[harm.fighter].name, harm.chance) == ("Ox", pytest.approx(3 / 4))
        do(live, "auto")
        assert answers(live, "target") == ["Ox"]


def test_the_gm_is_told_when_a_new_name_leaves_a_plan_or_an_objective_behind():
    plans, objectives = [{"who": "Ada", "orders": [{"target": "Orc"}]}], [{"team": "red", "fell": "Orc"}]
    live = begin(duel(plans=plans, objectives=objectives))
    assert do(live, "set ada name Eve") == "The plan for Ada now applies to nobody."
    assert do(live, "note hm") == ""
    assert do(live, "set orc name Grim") == "The objective of felling Orc now applies to nobody."
    assert (live.fight.goals, live.prompt.key) == ([], "action")


class Trainer(Skirmish):
    def commands(self):
        def train(table, fighter):
            fighter.stamina += 1

        return [*super().commands(), *(kit.Command(name, "Train", train) for name in ("skill", "chances"))]


def test_a_games_own_command_keeps_its_name():
    with tiltyard.begin(tiltyard.load(duel().data(), system=Trainer), skill={"blue": "expert"}) as fight:
        fight.do("skill ada")
        assert fight._live.fight.fighters[0].stamina == 2
        assert fight.view()["skills"] == {"red": "usual", "blue": "expert"}
