"""L17: a weapon after the first can be held back."""

from pathlib import Path

import pytest
from systems.legends.cast import OPEN, SWORD, attack, begin, foe, hero

import tiltyard
from tiltyard import play
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.play.views.preview import Preview

LANCE = {"name": "Sunlance", "damage": "3", "to_hit": 20, "range": 4, "shape": "line"}
THROUGH_BO = (
    hero(at=[0, 2], ingenuity=50, weapons=[{**SWORD, "range": 4}, LANCE]),
    foe(at=[3, 2]),
    hero(name="Bo", at=[1, 2]),
)


def at_the_table(*fighters, **top):
    encounter = tiltyard.load({"system": "legends", "fighters": list(fighters), **top})
    return tiltyard.begin(encounter, seed=1)


def weapons_used(fight):
    return [line.text.rpartition(" with ")[2] for line in fight.log() if line.text.startswith("Ann attacks")]


@pytest.mark.parametrize(("answer", "rolls"), [("use", 2), ("hold", 1)])
def test_it_is_decided_after_the_first_weapon_has_rolled(answer, rolls):
    fight, ann, orc = begin(hero(weapons=[SWORD, SWORD]), foe())
    more = [("attack", 1)] * (rolls - 1)
    assert attack(fight, ann, orc, ("attack", 1), ("next_weapon", answer), *more).attack_rolls == rolls


@pytest.mark.parametrize("dice", ["rolled", "typed"])
@pytest.mark.parametrize(
    ("words", "used"), [("", "ABC"), ("hold", "A"), ("hold use", "AC"), ("use hold", "AB")]
)
def test_one_line_says_which_are_held(words, used, dice):
    weapons = [{"name": name, "damage": 1} for name in "ABC"]
    fight = at_the_table(hero(ingenuity=50, weapons=weapons), foe())
    fight.do(f"dice Ann {dice}")
    fight.do(f"attack orc {words}")
    while fight.prompt.kind == "roll":
        fight.answer(1)
    assert (weapons_used(fight), fight.prompt.fighter) == (list(used), "Orc")


def test_a_line_through_a_friend_never_goes_without_saying():
    fight = at_the_table(*THROUGH_BO, map={"rows": OPEN})
    fight.do("attack orc")
    assert fight.prompt.options == ("use", "hold")
    fight.do("hold")
    assert weapons_used(fight) == ["Blade"]


@pytest.mark.parametrize(("bo_at", "rolls"), [([1, 2], 1), ([1, 0], 2)])
def test_the_tactics_hold_it_for_a_friend(bo_at, rolls):
    fight, ann, orc, bo = begin(*THROUGH_BO[:2], hero(name="Bo", at=bo_at), rows=OPEN)
    table = RollingTable(fight)
    fight.attack(table, ann, orc)
    assert (table.attack_rolls, bo.hp) == (rolls, 20)


def test_a_fight_saved_in_the_second_weapon_before_it_could_be_held_opens_where_it_was(tmp_path):
    save = tmp_path / "old.fight"
    save.write_bytes((Path(__file__).parent / "second-weapon.fight").read_bytes())
    with tiltyard.resume(save) as fight:
        assert (fight.prompt.key, weapons_used(fight)) == ("damage", ["Blade", "Knife"])
        fight.answer(4)
        assert "4 damage, 26 of 30 left" in " ".join(line.text for line in fight.log())


@pytest.mark.parametrize(("line", "chance"), [("attack orc", 0.75), ("attack orc hold", 0.5)])
def test_the_odds_at_the_first_roll_know_what_is_held(line, chance):
    cast = [hero(ingenuity=50, weapons=[SWORD, SWORD]), foe()]
    fight = play.begin(tiltyard.load({"system": "legends", "fighters": cast}), seed=1)
    play.do(fight, "dice Ann typed")
    play.do(fight, line)
    preview = Preview(fight)
    assert preview.odds(None).harms[0].chance == pytest.approx(chance)
