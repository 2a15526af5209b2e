"""Undo, and the GM's edits between steps and in the middle of one."""

import pytest
from toy import ADA, ORCS, Toy, asked, encounter, hp, order, play, table

from tiltyard.encounter.encounter import build_encounter
from tiltyard.encounter.party import party_of, with_party
from tiltyard.engine.blame import RuleError
from tiltyard.errors import InputError
from tiltyard.play import begin, do, view


def seen(live):
    return view(live) | {"revision": 0}, live.log()


def turns(live, count):
    """Who takes the next turns, each ending theirs."""
    names = []
    for _ in range(count):
        names.append(asked(live)[0])
        do(live, "end")
    return names


def test_undo_and_redo_cross_actions_turns_and_rounds():
    live = table()
    states = [seen(live)]
    for line in [
        "attack orc 1",
        "11",
        "5",
        "attack",
        "",
        "20",
        "6",
        "set ada armor 2",
        "add orc",
        "3",
        "end",
    ]:
        do(live, line)
        states.append(seen(live))
    for state in states[-2::-1]:
        do(live, "undo")
        assert seen(live) == state
    for state in states[1:]:
        do(live, "redo")
        assert seen(live) == state


def test_a_new_answer_after_undo_ends_redo():
    live = table()
    play(live, "attack orc 1", "undo", "end")
    with pytest.raises(InputError, match="nothing to redo"):
        do(live, "redo")


def test_an_edit_in_mid_action_counts_for_the_roll_being_asked():
    live = table()
    play(live, "attack orc 1", "set ada skill 5", "6", "3")
    assert hp(live) == [10, 2, 5]


def test_an_edit_in_mid_action_leaves_what_was_resolved():
    live = table(ADA | {"blows": 2}, ORCS)
    play(live, "attack orc 1", "11", "3", "set ada skill -9", "set orc 1 hp 4")
    assert hp(live) == [10, 4, 5]
    play(live, "20", "1")
    assert hp(live) == [10, 3, 5]


def test_an_edit_before_any_roll_refreshes_the_options():
    live = table()
    play(live, "attack", "add orc", "1", "remove orc 1")
    assert [offer.id for offer in live.prompt.legal] == ["Orc 2", "Orc 3"]


def test_a_forgotten_modifier_turns_a_miss_into_a_hit_and_keeps_later_turns():
    live = table()
    play(live, "attack orc 1", "9", "attack ada", "15", "4")
    assert hp(live) == [6, 5, 5]
    play(live, "mod #4 +2")
    assert asked(live) == ("Ada", "damage")
    play(live, "1")
    assert (hp(live), asked(live)) == ([6, 4, 5], ("Orc 2", "action"))
    play(live, "undo", "undo")
    assert (hp(live), asked(live)) == ([6, 5, 5], ("Orc 2", "action"))


def test_a_changed_die_drops_the_turns_that_no_longer_happen():
    live = table()
    play(live, "attack orc 1", "11", "1", "attack ada", "15", "4", "die #5 6")
    assert (hp(live), asked(live)) == ([10, 0, 5], ("Orc 2", "action"))


def test_a_modifier_can_be_added_before_the_roll():
    live = table()
    play(live, "attack orc 1", "mod +1", "mod +2", "8")
    assert live.prompt.key == "damage"
    assert "+ 3 (GM) = 11" in live.log()[-1].text


def test_a_generated_die_can_be_changed():
    live = table()
    play(live, "dice rolled", "attack orc 1", "die hit 20", "die damage 3")
    assert hp(live) == [10, 2, 5]


def test_a_vetoed_death_reopens_the_fight_and_healing_does_not():
    live = table(ADA, ORCS | {"count": 1})
    play(live, "attack orc", "11", "6")
    assert (live.fight.over, live.fight.winner) == (True, "red")
    play(live, "heal orc 2")
    assert live.fight.over
    play(live, "undo", "revive orc")
    assert (hp(live), asked(live)) == ([10, 1], ("Orc", "action"))


def test_damage_can_go_to_several_at_once():
    live = table()
    play(live, "damage orc 2", "damage ada, orc 1 1")
    assert hp(live) == [9, 2, 3]


def test_a_latecomer_fits_into_the_order_and_the_turn_stays():
    live = table()
    play(live, "end", "add Troll team=blue hp=9", "20", "1", "2")
    assert order(live) == ["Troll", "Ada", "Orc 1", "Orc 2"]
    assert turns(live, 5) == ["Orc 1", "Troll", "Orc 2", "Troll", "Ada"]


def test_removing_the_actor_passes_the_turn_on():
    live = table()
    play(live, "end", "remove orc 1")
    assert turns(live, 3) == ["Orc 2", "Ada", "Orc 2"]


def test_reordering_gives_nobody_a_second_turn():
    live = table()
    play(live, "end", "order orc 2, orc 1")
    assert turns(live, 5) == ["Orc 1", "Orc 2", "Orc 2", "Orc 1", "Ada"]


def test_a_delayed_turn_comes_later():
    live = table()
    play(live, "delay")
    assert asked(live)[0] == "Orc 1"
    play(live, "delay ada after orc 2")
    assert turns(live, 4) == ["Orc 1", "Orc 2", "Ada", "Orc 1"]


def test_initiative_anew_keeps_whose_turn_it_is():
    live = table()
    play(live, "end", "initiative", "1", "2", "3")
    assert order(live) == ["Orc 2", "Orc 1", "Ada"]
    assert turns(live, 3) == ["Orc 1", "Orc 2", "Orc 2"]


def test_copies_can_be_given_one_initiative():
    live = table()
    play(live, "order orc 1, ada", "together orc")
    assert order(live) == ["Orc 1", "Orc 2", "Ada"]
    shared = table(shared_initiative=True)
    assert sum(line.kind == "roll" for line in shared.log()) == 2


@pytest.mark.parametrize("before", [[], ["attack orc 1"]])
def test_acting_out_of_turn_comes_back_to_the_same_prompt(before):
    live = table()
    play(live, *before)
    waiting = asked(live)
    play(live, "act orc 2", "attack ada", "11", "2")
    assert (hp(live), asked(live), live.fight.actor().name) == ([8, 5, 5], waiting, "Ada")


def test_a_window_is_passed_until_a_hand_goes_up():
    live = table()
    play(live, "end", "hand ada", "attack ada", "11")
    assert asked(live) == ("Ada", "brace")
    play(live, "brace", "4", "attack ada", "11", "4")
    assert hp(live)[0] == 10 - 2 - 4
    play(live, "rewind ada", "brace", "4")
    assert hp(live)[0] == 10 - 2 - 2


@pytest.mark.parametrize("upset", [[], ["damage orc 1 9"], ["remove orc 1"], ["order orc 1"]])
def test_an_effect_ends_with_its_anchors_next_turn_whatever_becomes_of_the_anchor(upset):
    live = table()
    ada = live.fight.fighters[0]
    play(live, "end", "attack ada daze", "11", *upset)
    assert ada.has("dazed")
    turns(live, 3 if upset == ["order orc 1"] else 2)
    assert ada.has("dazed") == (upset == [])
    turns(live, 1)
    assert not ada.has("dazed")


def test_a_ruling_can_be_switched_in_mid_fight():
    live = table()
    play(live, "ruling goal 2", "attack orc 1", "2")
    assert live.prompt.key == "damage"


def test_reinforcements_come_in_their_round_and_keep_their_team_in():
    live = table(ADA, ORCS | {"count": 1}, {"name": "Troll", "team": "blue", "hp": 9, "arrives": 2})
    play(live, "attack orc", "11", "6")
    assert (live.fight.round, asked(live)) == (2, ("Troll", "initiative"))


@pytest.mark.parametrize(
    ("objective", "lines", "ending"),
    [
        ({"hold_out": 2}, ["end"] * 6, "held out for 2 rounds"),
        ({"fell": "Orc 2"}, ["attack orc 2", "11", "5"], "Orc 2 fell"),
    ],
)
def test_an_objective_ends_the_fight(objective, lines, ending):
    live = table(objectives=[{"team": "red", **objective}])
    play(live, *lines[:-1])
    assert not live.fight.over
    play(live, lines[-1])
    assert (live.fight.winner, live.fight.ending) == ("red", ending)


def test_a_party_carries_its_wounds_into_the_next_fight():
    live = table()
    play(live, "damage ada 4", "condition ada dazed")
    other = encounter({"name": "Stand-in", "team": "green", "hp": 1, "player": True}, ORCS)
    ada, *orcs = with_party(other, party_of(live.fight)).start().fighters
    assert (ada.name, ada.sheet.team, ada.hp, ada.max_hp, ada.has("dazed")) == ("Ada", "green", 6, 10, True)
    assert len(orcs) == 2


def test_an_exception_in_a_rule_names_its_line_and_changes_nothing():
    class Broken(Toy):
        def strike(self, table, attacker, target):
            target.hp -= 1
            return attacker.no_such_field

    live = begin(build_encounter(Broken, {"fighters": [ADA, ORCS]}), seed=1)
    before = seen(live)
    with pytest.raises(RuleError, match=r"return attacker\.no_such_field"):
        live.answer("attack", {"target": live.fight.enemies(live.fight.actor())[0].name})
    assert seen(live) == before
