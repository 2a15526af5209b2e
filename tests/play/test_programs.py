"""What a program can take out of a live fight."""

import json

import pytest
from toy import ADA, ORCS, Toy, encounter

import tiltyard
from tiltyard.engine.state import declared
from tiltyard.systems import samples


def standing(fight):
    """All of each fighter's state but its place in the round, and its hex if it is out of the fight."""
    left_out = {
        "initiative",
        "progress",
        "anchors",
        "arrives",
        *declared(type(fight.fighters[0]), "TURN_STATE"),
    }
    return [
        {
            name: getattr(fighter, name)
            for name in fighter.layout.names
            if name not in left_out and (name != "at" or fighter.is_fighting())
        }
        for fighter in fight.fighters
    ]


@pytest.mark.parametrize("sample", samples())
def test_the_data_of_a_fight_loads_as_the_fight_stands(sample):
    fight = tiltyard.begin(tiltyard.load(sample), seed=2)
    while fight.round < 2 and not fight.over:
        fight.auto()
    hurt = "1 minor" if fight.view()["system"] == "crossroads" else 1
    fight.do(f"damage {next(it['name'] for it in fight.view()['fighters'] if it['standing'])} {hurt}")
    now = fight.encounter()
    again = tiltyard.load(json.loads(json.dumps(now.data()))).start()
    assert standing(again) == standing(now.start()) != standing(tiltyard.load(sample).start())
    assert again.ranges == now.start().ranges


def test_the_data_keeps_who_has_left_and_counts_rounds_from_now():
    late = {"name": "Troll", "team": "blue", "hp": 9, "arrives": 4}
    goals = [{"team": "red", "hold_out": 5}, {"team": "red", "fell": "Orc"}]
    fight = tiltyard.begin(encounter(ADA, ORCS, late, objectives=goals), seed=1)
    for line in ["damage ada 4", "remove orc 1", "end", "end", "condition ada dazed 2"]:
        fight.do(line)
    again = tiltyard.load(fight.encounter().data(), system=Toy).start()
    ada, gone, _, troll = again.fighters
    assert (ada.hp, ada.effect("dazed").turns, gone.present, troll.arrives) == (6, 2, False, 3)
    assert [(goal.rounds, goal.marks) for goal in again.goals] == [(4, []), (0, [1, 2])]


def test_a_program_can_write_the_party_and_bring_fighters_in(tmp_path):
    fight = tiltyard.begin(encounter(), seed=1)
    path = tmp_path / "our party.toml"
    fight.do("damage ada 4")
    assert "--party" in fight.do(f"party {path}")
    other = tiltyard.begin(encounter(ADA | {"name": "Bea"}, ORCS), seed=1)
    path.write_text(path.read_text().replace('system = "toy"', ""))
    other.do(f"join {path}")
    assert other.encounter().start().fighters[-1].hp == 6
    with pytest.raises(tiltyard.InputError, match="Cannot write"):
        fight.do(f"party {path}")


def test_an_answer_that_drops_play_leaves_a_notice():
    fight = tiltyard.begin(encounter(), seed=1, typed=["all"])
    for line in ["20", "19", "18", "attack orc 1", "9", "end", "die 11"]:
        fight.do(line)
    fight.answer(6)
    assert "Dropped: 1 turn" in fight.notice


@pytest.mark.parametrize(
    ("written", "effects"),
    [
        ("prone, dazed", [("dazed", 0, -1), ("prone", 0, -1)]),
        ([["bleeding", 2]], [("bleeding", 2, -1)]),
        ([{"name": "prone", "turns": "2", "anchor": "Orc 2"}], [("prone", 0, 2)]),
    ],
)
def test_a_sheet_brings_its_conditions(written, effects):
    ada = encounter(ADA | {"state": {"effects": written}}, ORCS).start().fighters[0]
    assert [effect[:3] for effect in ada.effects] == effects


@pytest.mark.parametrize(
    ("slip", "cause"), [({"turn": 2}, "turns"), ({"anchor": "Elf"}, "Unknown fighter 'Elf'")]
)
def test_a_slip_in_a_condition_is_named(slip, cause):
    with pytest.raises(tiltyard.InputError, match=cause):
        encounter(ADA | {"state": {"effects": [{"name": "prone", **slip}]}}, ORCS)
