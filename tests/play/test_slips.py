"""Awkward names, slips of the hand, and second thoughts."""

import pytest
from toy import ADA, ORCS, encounter, hp, order, play, table

from tiltyard.encounter.party import party_of, with_party
from tiltyard.errors import InputError
from tiltyard.play import do, player_of, view


def foe(name):
    return {"name": name, "team": "blue", "hp": 5}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "zoe"),
        ("Élodie", "elo"),
        ("007", "007"),
        ("No", "no"),
        ("龍", "龍"),
        ("🐉", "🐉"),
        ("A,B", "a,b"),
    ],
)
def test_an_awkward_name_serves_in_answers_and_commands(name, typed):
    live = table(ADA, foe("Rat"), foe(name))
    play(live, f"attack {typed}", "11", "1", f"damage {typed} 2")
    assert hp(live) == [10, 5, 2]


def test_a_name_without_the_accent_is_its_owners():
    live = table(ADA, foe("Zoë"), foe("Zoe"))
    play(live, "damage zoe 1")
    assert hp(live) == [10, 5, 4]


@pytest.mark.parametrize("who", ["ada,orc 2", "orc 2,ada", "o2,ada", "ada, orc 2", "ada,o2,ada"])
def test_a_comma_needs_no_space(who):
    live = table()
    play(live, f"damage {who} 1")
    assert hp(live) == [9, 5, 4]


@pytest.mark.parametrize("line", ["damage orc 3 1", "remove orc 3", "set orc 3 hp 1", "condition orc 3 sad!"])
def test_a_copy_that_does_not_exist_is_not_all_of_them(line):
    with pytest.raises(InputError, match="Unknown fighter 'orc 3'"):
        do(table(), line)


def test_an_amount_that_could_be_a_copys_number_is_pointed_out():
    live = table()
    assert "damage Orc 2 N" in do(live, "damage orc 2")
    assert do(live, "damage orc 2 1") == do(live, "damage orc 0") == ""
    assert hp(live) == [10, 3, 2]


@pytest.mark.parametrize(
    ("before", "line", "message"),
    [
        (["attack orc 1"], "mod 2 3", "whole number"),
        ([], "note", "Give the text"),
        ([], "cure ada", "Name a condition: dazed"),
        ([], "ruling", "Give a ruling and its value"),
        (["finish"], "", "Nothing is being asked"),
        (["finish"], "initiative", "The fight is over"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(before, line, message):
    live = table()
    play(live, *before)
    seen = view(live)
    with pytest.raises(InputError, match=message):
        do(live, line)
    assert view(live) == seen


@pytest.mark.parametrize("between", [[], ["attack ada"]], ids=["between steps", "in mid-action"])
def test_a_die_can_be_changed_after_the_death_that_it_caused_was_vetoed(between):
    live = table()
    play(live, "attack orc 2", "11", "6", *between, "revive orc 2", "damage ada 3", "die damage 2")
    assert hp(live) == [7, 5, 3]
    play(live, "undo")
    assert hp(live) == [7, 5, 1]


def test_a_wrong_die_inside_an_edit_is_refused_and_the_edit_stays():
    live = table()
    play(live, "initiative", "1", "2", "3")
    with pytest.raises(InputError, match="99"):
        do(live, "die 99")
    assert order(live) == ["Orc 2", "Orc 1", "Ada"]


def test_a_players_numbers_count_the_options_that_they_see():
    live = table(ADA, foe("Sneak") | {"hidden": True}, ORCS)
    ada = player_of(live.fight.fighters[:1])
    live.say("attack", ada)
    live.say("1", ada)
    play(live, "", "11", "2")
    assert hp(live) == [10, 5, 3, 5]


def test_a_hero_does_not_replace_enemies_of_the_same_name():
    party = party_of(table(ADA | {"name": "Orc"}, foe("Rat")).fight)
    fighters = with_party(encounter(), party).start().fighters
    assert [(f.name, f.sheet.team) for f in fighters] == [
        ("Orc", "red"),
        ("Orc 1", "blue"),
        ("Orc 2", "blue"),
    ]
