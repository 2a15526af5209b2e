"""Changing the past, and fights that have ended or stopped."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from toy import ADA, ORCS, Toy, asked, hp, play, table

from tiltyard.encounter.encounter import build_encounter
from tiltyard.errors import InputError
from tiltyard.play import Controls, begin, do, player_of, resume, view

FIXTURES = Path(__file__).parents[1] / "fixtures"
ORC = ORCS | {"count": 1}


def gm_lines(live):
    return [line.text for line in live.log() if line.kind == "gm"]


def test_what_was_done_after_a_win_goes_with_the_win():
    live = table(ADA, ORC)
    play(live, "damage ada 4", "attack orc", "11", "6", "rest ada")
    remark = do(live, "die 1")
    assert (hp(live), asked(live)) == ([6, 4], ("Orc", "action"))
    assert "Dropped: 1 edit (rest Ada)" in remark
    play(live, "undo")
    assert (hp(live), live.fight.over) == ([10, 0], True)


def test_what_was_done_after_a_win_stays_while_the_win_does():
    live = table(ADA, ORC)
    play(live, "damage ada 4", "attack orc", "11", "6", "rest ada")
    assert do(live, "die 5") == ""
    assert (hp(live), live.fight.over) == ([10, 0], True)


def test_an_edit_in_mid_fight_goes_when_the_fight_now_ends_before_it():
    live = table(ADA, ORC)
    play(live, "attack orc", "11", "1", "damage ada 3", "end")
    assert "1 turn and 1 edit (damage Ada)" in do(live, "die damage 6")
    assert (hp(live), live.fight.over) == ([10, 0], True)


def three_rounds():
    """Orc 1 falls to rolls 4 and 5, and never has a turn."""
    live = table()
    play(live, "attack orc 1", "11", "6", "end", "note two", "end", "end", "damage ada 3", "heal ada 1")
    return live


def test_the_edits_of_rounds_that_are_dropped_never_fire():
    live = three_rounds()
    assert "2 rounds and 3 edits (note; damage Ada; heal Ada)" in do(live, "die #4 2")
    assert (live.fight.round, asked(live)) == (1, ("Orc 1", "action"))
    play(live, *["end"] * 9)
    assert (hp(live), gm_lines(live)) == ([10, 5, 5], [])


def test_a_change_can_be_held_back_until_the_gm_agrees():
    live = three_rounds()
    before = view(live), live.log()
    with pytest.raises(InputError, match="This drops 2 rounds and 3 edits"), live.keeping_play():
        do(live, "die #4 2")
    assert (view(live), live.log()) == before
    with live.keeping_play():
        assert do(live, "die #4 19") == ""


def test_what_waits_for_a_new_question_is_shown_and_keeps_its_place(tmp_path):
    live = table(save=tmp_path / "a.fight")
    play(live, "attack orc 1", "9", "damage ada 3", "end")
    assert "1 turn and 1 edit (damage Ada)" in do(live, "die 11")
    live.close()
    with closing(resume(tmp_path / "a.fight", system=Toy)) as live:
        assert "1 turn and 1 edit" in view(live)["replay"]
        assert view(live, player_of(live.fight.fighters[:1]))["replay"] is None
        assert do(live, "1") == ""
        assert (hp(live), asked(live), view(live)["replay"]) == ([7, 4, 5], ("Orc 2", "action"), None)
        play(live, "undo")
        assert "Dropped: 1 turn and 1 edit" in do(live, "6")
        assert (hp(live), asked(live)) == ([10, 0, 5], ("Orc 2", "action"))


def test_a_waiting_edit_that_is_refused_blocks_no_answer():
    live = table()
    play(live, "attack orc 1", "9", "attack ada", "11", "6", "attack ada", "11", "6")
    assert live.fight.over
    play(live, "revive ada", "die #4 11")
    assert "revive Ada" in do(live, "6")
    play(live, "end")
    assert hp(live) == [10, 0, 5]


def test_a_command_for_several_leaves_out_one_whom_its_own_dice_have_felled():
    live = table()
    play(live, "act ada, orc 1", "attack orc 1", "11", "6")
    assert (hp(live), asked(live)) == ([10, 0, 5], ("Ada", "action"))
    assert gm_lines(live)[-1] == "Left out: Orc 1 is not in the fight and cannot act."


def test_an_edit_in_mid_action_goes_with_the_rest_of_the_action():
    live = table(ADA | {"blows": 2}, ORCS)
    play(live, "attack orc 1 orc 2", "11", "2", "damage ada 3", "5")
    assert "the rest of that action and 1 edit" in do(live, "die #4 3")
    play(live, "orc 2", "", "5")
    assert hp(live) == [10, 5, 5]


def test_what_followed_a_newcomer_goes_with_it():
    live = table(ADA, ORC)
    play(live, "attack orc", "11", "6", "add Troll team=blue hp=9", "1", "damage troll 2")
    assert "2 edits" in do(live, "die damage 1")
    assert hp(live) == [10, 4]


def test_a_rewind_says_what_it_drops():
    live = table()
    play(live, "end", "attack ada", "11", "4", "heal ada 1", "end")
    assert "Dropped: 1 turn and 1 edit (heal Ada)" in do(live, "rewind ada")


def test_a_save_that_a_stale_edit_had_stuck_plays_on(tmp_path):
    """Format 1 wrote it. A `revive` waits in it, for one who now never fell."""
    with closing(resume(shutil.copy(FIXTURES / "stale-revive.fight", tmp_path))) as live:
        before = hp(live)
        assert "Dropped: 1 edit (revive Mira)" in do(live, "end")
        assert (hp(live), view(live)["replay"]) == (before, None)
        assert not any("revive" in text for text in gm_lines(live))


def test_a_signed_value_in_an_old_save_still_means_that_value(tmp_path):
    """Format 1 wrote it, with `set mira hp +2` before the attack and `set wolf 1 hp +1` within it."""
    with closing(resume(shutil.copy(FIXTURES / "signed-set.fight", tmp_path))) as live:
        assert hp(live) == [2, 1, 2]
        play(live, "die #3 6 6 5")
        assert hp(live) == [2, 1, 2]


@pytest.mark.parametrize("edit", ["set ada armor 1", "revive orc 1", "add orc"])
@pytest.mark.parametrize(
    ("ending", "objectives"), [(["finish red"], []), (["end"], [{"team": "red", "hold_out": 1}])]
)
def test_a_fight_ended_by_the_gm_or_by_time_stays_ended(edit, ending, objectives):
    live = table(objectives=objectives)
    play(live, "dice rolled", "damage orc 1 9", "end", *ending, edit)
    assert (live.fight.over, live.fight.winner, live.prompt) == (True, "red", None)


def test_a_sheet_edit_does_not_restart_a_fight_whose_losers_were_healed():
    live = table(ADA, ORC)
    play(live, "attack orc", "11", "6", "heal orc 2", "set ada armor 1")
    assert live.fight.over


def endless(path, system=Toy):
    cast = build_encounter(system, {"fighters": [ADA | {"armor": 99}, ORC | {"armor": 99}]})
    return begin(cast, path, seed=1, controls=Controls(tactics=frozenset({0, 1})), round_limit=3)


@pytest.mark.parametrize(
    "command",
    ["note so", "set ada skill 1", "damage orc 1", "add orc", "hand ada", "die hit 20", "initiative"],
)
def test_a_stopped_fight_plays_on_only_when_told_to(command, tmp_path):
    endless(tmp_path / "a.fight").close()
    with closing(resume(tmp_path / "a.fight", system=Toy)) as live:
        live.round_limit = 3
        stopped_in = live.fight.round
        play(live, command, "note again")
        assert live.fight.round <= stopped_in
        round = live.fight.round
        live.control(live.fight.fighters, hands=False)
        assert "after 3 rounds" in do(live, "auto")
        assert live.fight.round == round + 3


def test_a_fight_with_no_question_to_stop_at_stays_stopped_too(tmp_path):
    class Idle(Toy):
        def act(self, table, fighter):
            pass

    with closing(endless(tmp_path / "a.fight", Idle)) as live:
        stopped_in = live.fight.round
        play(live, "note so", "note again", "undo")
        assert (live.fight.round, live.prompt, gm_lines(live)) == (stopped_in, None, ["so"])
        play(live, "auto")
        assert live.fight.round > stopped_in


def test_a_raised_hand_leaves_redo_and_stays_up_through_it():
    live = table()
    play(live, "attack orc 1", "11", "3", "undo", "undo", "hand ada", "redo", "redo")
    assert (hp(live), live.controls.hands) == ([10, 2, 5], {0})
    play(live, "undo")
    assert (asked(live), live.controls.hands) == (("Ada", "damage"), {0})
    play(live, "redo", "attack ada", "11")
    assert asked(live) == ("Ada", "brace")


def test_a_switch_that_plays_on_ends_redo():
    live = table()
    play(live, "attack orc 1", "11", "undo", "dice rolled")
    with pytest.raises(InputError, match="nothing to redo"):
        do(live, "redo")


@pytest.mark.parametrize("between", [[], ["11", "undo"], ["11", "die 12", "1", "undo", "undo", "undo"]])
def test_a_declared_second_blow_outlasts_a_restart_and_an_undo(between, tmp_path):
    live = table(ADA | {"blows": 2}, ORCS, save=tmp_path / "a.fight")
    play(live, "attack orc 1 orc 2 wild", *between)
    live.close()
    with closing(resume(tmp_path / "a.fight", system=Toy)) as live:
        play(live, "20", "1", "20", "1")
        assert hp(live) == [10, 1, 1]


def test_a_declared_target_who_has_fallen_is_asked_for_however_long_that_takes():
    live = table(ADA | {"blows": 2}, ORCS | {"count": 3})
    play(live, "attack orc 1 orc 2", "damage orc 2 9", "2", "note well", "undo")
    assert asked(live) == ("Ada", "target")
