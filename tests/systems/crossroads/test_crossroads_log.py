"""What the log tells the GM, and what it keeps from the other side."""

import pytest
from scripted import Script

from tiltyard.play import GM, player_of
from tiltyard.play.live.events import record, words


@pytest.fixture
def read(monkeypatch):
    """The lines that a viewer has read so far."""
    events = []
    monkeypatch.setattr(
        Script, "tell", lambda _, rule, template, *values: events.append(record(rule, template, values))
    )
    return lambda viewer: [line for event in events if (line := words(event, viewer))]


@pytest.mark.parametrize("bob", [{"armor": [1, 0, 0]}, {"resistances": ["piercing"]}])
def test_an_enemy_cannot_tell_armor_from_resistance(bout, read, bob):
    fight = bout({"weapons": ["Dagger"]}, bob)
    fight.hit()
    assert read(player_of([fight.ann]))[2:] == ["Bob is not wounded"]
    assert len(read(player_of([fight.bob]))[2:]) == 2


def test_an_enemys_penalties_and_paths_are_its_own(bout, read):
    path = {"name": "Path of Thorns", "when": "hit", "momentum": 1, "inflicts": ["prone"]}
    fight = bout({"paths": [path], "state": {"effects": ["blind"]}}, rulings={"npc_momentum": True})
    fight.hit()
    seen, whole = read(player_of([fight.bob])), read(GM)
    assert seen[0] == "Ann makes an Attack on Bob with Blade (Strength)"
    assert whole[0] == "Ann makes an Attack on Bob with Blade (Strength, disadvantage)"
    assert ("Thorns" in " ".join(seen), "Thorns" in " ".join(whole)) == (False, True)


@pytest.mark.parametrize(
    ("damage", "line"), [("1 mortal", "Bob is wounded"), ("1 minor + 1 mortal", "Bob is wounded: 1 Minor")]
)
def test_c36_the_log_names_the_wound_that_found_no_box(bout, read, damage, line):
    fight = bout({"weapons": [{"name": "Blade", "damage": damage}]}, {"health": [4, 0, 0]})
    fight.hit()
    assert read(GM)[2:] == [line, "Bob has no box left for a Mortal wound", "Bob is Out of Action: dead"]
    assert read(player_of([fight.ann]))[2:] == ["Bob is wounded", "Bob is Out of Action: dead"]


def test_healing_that_finds_no_wound_to_lighten_says_just_that(bout, read):
    """The same spell may have ended a condition."""
    fight = bout({"state": {"wounds": [1, 0, 0]}})
    fight.script(lambda table: fight.fight.heal(table, fight.ann, 2, by_magic=True))
    assert read(GM) == ["None of Ann's wounds is healed"]
