"""The GM's own dice, amounts that are dice, and signed amounts."""

import re

import pytest
from toy import ADA, ORCS, Toy, asked, hp, play, table

from tiltyard.encounter.encounter import build_encounter
from tiltyard.errors import InputError
from tiltyard.kit import Command
from tiltyard.play import begin, do, load, player_of, shared_screen, view
from tiltyard.play.views.preview import Preview

TOUGH = ORCS | {"hp": 40}


def last_roll(live):
    """The faces and the total of the GM's latest roll."""
    text = [line.text for line in live.log() if line.text.startswith("The GM rolls")][-1]
    faces, total = re.search(r"\[(.*)\].* = (-?\d+)$", text).groups()
    return [int(face) for face in faces.split()], int(total)


@pytest.mark.parametrize("before", [[], ["attack"], ["attack orc 1"], ["attack orc 1", "mod +2"], ["finish"]])
def test_a_roll_goes_into_the_log_leaves_the_prompt_and_can_be_undone(before):
    live = table()
    play(live, *before)
    prompt, log = view(live)["prompt"], live.log()
    play(live, "roll 2d6 + 1")
    faces, total = last_roll(live)
    assert (len(faces), total, view(live)["prompt"]) == (2, sum(faces) + 1, prompt)
    assert live.log(shared_screen(live.fight))[-1].text == live.log()[-1].text
    play(live, "undo")
    assert live.log() == log


@pytest.mark.parametrize("before", [[], ["11"]])
def test_a_roll_leaves_the_odds_of_the_prompt(before):
    def odds():
        preview = Preview(live)
        names = ("fighter", "chance", "mean", "down", "dies")
        harms = preview.odds(preview.line("")).harms
        return [{name: getattr(harm, name) for name in names} for harm in harms]

    live = table()
    play(live, "attack orc 1", *before)
    expected = odds()
    play(live, "roll 2d6")
    assert odds() == expected
    assert expected[0]["chance"] == pytest.approx(1 if before else 0.5)


def test_the_gms_rolls_differ_and_leave_the_fights_dice_as_they_were():
    logs = []
    for rolls in ([], ["roll 10d20"] * 3):
        live = table()
        play(live, "dice rolled", *rolls, "auto all")
        logs.append([line.text for line in live.log()])
    own = [text for text in logs[1] if text not in logs[0]]
    assert len(set(own)) == 3
    assert [text for text in logs[1] if text not in own] == logs[0]


def test_a_roll_keeps_the_rest_of_a_declared_attack():
    live = table(ADA | {"blows": 2}, ORCS)
    play(live, "attack orc 1 orc 2", "roll d6", "11", "roll d6", "1", "11", "2")
    assert hp(live) == [10, 4, 3]


@pytest.mark.parametrize("line", ["roll 2d6 secret", "roll secret 2d6", "damage ada 1d1-1"])
def test_a_secret_roll_reaches_no_player(line):
    live = table()
    viewers = [player_of(live.fight.fighters[:1]), shared_screen(live.fight)]
    before = [(view(live, one) | {"revision": 0}, live.log(one)) for one in viewers]
    play(live, line)
    assert any("in secret" in line.text for line in live.log())
    assert [(view(live, one) | {"revision": 0}, live.log(one)) for one in viewers] == before


def test_roll_alone_still_rolls_what_is_asked_for():
    live = table()
    play(live, "attack orc 1", "roll")
    assert any(line.text.startswith("Ada rolls to hit") for line in live.log())


def test_a_systems_own_roll_command_wins():
    class Tumbling(Toy):
        def commands(self):
            return [Command("roll", "Tumble away", lambda table, fighter: self.add_effect(fighter, "prone"))]

    live = begin(build_encounter(Tumbling, {"fighters": [ADA, ORCS]}), seed=1)
    play(live, "roll ada")
    assert live.fight.fighters[0].has("prone")


@pytest.mark.parametrize(
    ("line", "hurt", "flat"),
    [("damage orc 2d6", [1, 2], 0), ("damage orc 2 2d6+3", [2], 3), ("damage orc 1 2d6 + 3", [1], 3)],
)
def test_an_amount_may_be_dice_rolled_once_for_all(line, hurt, flat):
    live = table(ADA, TOUGH)
    play(live, line)
    faces, _ = last_roll(live)
    assert hp(live)[1:] == [40 - (sum(faces) + flat) * (index in hurt) for index in (1, 2)]
    play(live, "die 1 2")
    assert hp(live)[1:] == [40 - (3 + flat) * (index in hurt) for index in (1, 2)]


def test_turns_counts_modifiers_and_values_may_be_dice():
    live = table(ADA, TOUGH)
    play(live, "dice rolled", "condition ada dazed 1d4+1")
    assert live.fight.fighters[0].effect("dazed").turns == last_roll(live)[1]
    play(live, "set orc 1 hp -2d6")
    assert hp(live)[1] == 40 + last_roll(live)[1] < 39
    play(live, "set orc 1 hp 2d6")
    assert hp(live)[1] == last_roll(live)[1]
    play(live, "add 1d4+1 orc")
    assert len(hp(live)) == 3 + last_roll(live)[1]
    live = table()
    play(live, "attack orc 1")
    added = int(re.search(r"\[(\d)\]", do(live, "mod +1d4"))[1])
    play(live, "10")
    assert (asked(live), f"+ {added} (GM)" in live.log()[-1].text) == (("Ada", "damage"), True)


def test_wounds_in_words_may_be_dice():
    rolled, typed = (begin(load("goblins"), seed=1) for _ in range(2))
    name = rolled.fight.fighters[0].name
    play(rolled, f"damage {name} 1d2+1 minor")
    play(typed, f"damage {name} {last_roll(rolled)[1]} minor")
    assert rolled.fight.snapshot() == typed.fight.snapshot()


@pytest.mark.parametrize(
    ("line", "message"),
    [("roll", "Give the dice"), ("roll 14", "no dice"), ("roll 2d", "2d"), ("damage ada 2d6x", "2d6x")],
)
def test_bad_dice_are_refused(line, message):
    live = table()
    with pytest.raises(InputError, match=message):
        do(live, line)
    assert live.moment.label == "initiative 18"


@pytest.mark.parametrize(("value", "left"), [("+2", [3, 5]), ("-1", [0, 2]), ("−2", [0, 1]), ("2", [2, 2])])
def test_for_hit_points_a_signed_number_is_a_change(value, left):
    live = table()
    play(live, "set orc 1 hp 1", "set orc 2 hp 3")
    assert do(live, f"set orc hp {value}") == ""
    assert hp(live)[1:] == left


def test_the_maximum_changes_alike_and_other_numbers_are_set():
    live = table(ADA | {"skill": 3}, ORCS)
    play(live, "set ada max_hp +5", "set ada skill -1")
    ada = live.fight.fighters[0]
    assert (ada.max_hp, ada.sheet.skill) == (15, -1)


@pytest.mark.parametrize("line", ["set ada hp 12", "set ada hp +2", "set ada max_hp 8"])
def test_a_value_above_the_maximum_is_set_with_a_warning(line):
    live = table()
    remark = do(live, line)
    ada = live.fight.fighters[0]
    assert ada.hp == ada.max_hp + 2
    assert f"Ada's HP is {ada.hp}, above its maximum of {ada.max_hp}" in remark
    assert do(live, "set ada skill 1") == ""
