"""What a player sees and may do, and the odds of an answer."""

import json

import pytest
from toy import ADA, ORCS, play, table

from tiltyard.errors import InputError
from tiltyard.play import player_of, shared_screen, view
from tiltyard.play.views.preview import Preview

SNEAK = {"name": "Sneak", "team": "blue", "hp": 777, "hidden": True, "skill": 888}


def all_shown(live, viewer):
    return json.dumps([view(live, viewer), [line.text for line in live.log(viewer)]])


def test_a_hidden_fighter_is_unknown_until_it_attacks():
    live = table(ADA, SNEAK, ORCS)
    ada = player_of(live.fight.fighters[:1])
    live.say("attack", ada)
    with pytest.raises(InputError) as refusal:
        live.say("snake", ada)
    assert "Sneak" not in all_shown(live, ada) + str(refusal.value)
    play(live, "undo", "end")
    assert "Sneak" not in all_shown(live, ada) + all_shown(live, shared_screen(live.fight))
    play(live, "attack ada", "1", "1")
    assert "Sneak attacks Ada" in all_shown(live, ada)
    assert "777" not in all_shown(live, ada)
    assert "888" not in all_shown(live, ada)


def test_an_enemys_armor_cannot_be_worked_out():
    shown = []
    for armor in (1, 2):
        live = table(ADA, ORCS | {"hp": 50, "armor": armor})
        play(live, "attack orc 1", "11", "6")
        shown.append(all_shown(live, player_of(live.fight.fighters[:1])))
    assert shown[0] == shown[1]


def test_a_player_answers_only_for_their_own_and_cannot_override():
    live = table()
    ada = player_of(live.fight.fighters[:1])
    play(live, "damage orc 1 5")
    with pytest.raises(InputError, match="already down"):
        live.say("attack orc 1!", ada)
    live.say("end", ada)
    assert view(live, ada)["prompt"] is None
    with pytest.raises(InputError, match="not yours"):
        live.say("end", ada)


def test_a_name_is_never_read_as_a_template():
    live = table(ADA | {"name": "{target}[gm:x]"}, ORCS)
    play(live, "attack orc 1")
    assert live.log()[-1].text == "{target}[gm:x] attacks Orc 1"


@pytest.mark.parametrize(
    ("style", "chance", "mean", "down"),
    [("plain", 1 / 2, 20 / 12, 2 / 12), ("wild", 1 / 4, 29 / 24, 5 / 24)],
)
def test_the_odds_of_an_option(style, chance, mean, down):
    live = table(ADA, ORCS | {"choose": {"brace": "pass"}})
    preview = Preview(live)
    odds = preview.odds(preview.line("attack", {"target": "Orc 2", "style": style}))
    (harm,) = odds.harms
    assert (odds.exact, harm.fighter) == (True, 2)
    assert (harm.chance, harm.mean, harm.down) == pytest.approx((chance, mean, down))


def test_odds_in_mid_action_start_from_the_dice_and_edits_so_far():
    live = table()
    play(live, "hand orc 1", "attack orc 1", "11", "set orc 1 hp 2")
    preview = Preview(live)
    downs = [preview.odds(preview.line(option)).harms[0].down for option in ("pass", "brace")]
    assert downs == pytest.approx([5 / 6, 3 / 6])
    assert live.prompt.key == "brace"


def test_odds_at_a_roll_count_the_edits_made_while_it_waits():
    live = table(ADA, ORCS | {"choose": {"brace": "pass"}})
    play(live, "set orc 2 hp 1", "attack orc 1", "11", "heal orc 2 3", "set orc 1 hp 2")
    assert live.prompt.key == "damage"
    preview = Preview(live)
    (harm,) = preview.odds(preview.line("")).harms
    assert (harm.fighter, harm.chance, harm.mean, harm.down) == pytest.approx((1, 1, 11 / 6, 5 / 6))
