"""The game at the live table, as a person types it."""

import random
import tomllib

import pytest
from systems.legends.cast import OPEN, SHORTBOW, STILETTO, SWORD, foe, hero

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.errors import InputError
from tiltyard.play import begin, do, resume
from tiltyard.play.live.viewer import shared_screen
from tiltyard.play.views.preview import Preview
from tiltyard.systems import samples
from tiltyard.systems.legends import Legends
from tiltyard.systems.legends.catalog import stock


def sample(name):
    return build_encounter(Legends, tomllib.loads(samples()[name].read_text(encoding="utf-8")))


def live(*fighters, **top):
    """The first fighter wins the initiative."""
    first = {**fighters[0], "ingenuity": 50}
    return begin(build_encounter(Legends, {"fighters": [first, *fighters[1:]], **top}), seed=1)


def test_an_illegal_move_says_why_and_the_gm_can_override_it():
    fight = live(hero(at=[0, 0]), foe(at=[13, 4]), map={"rows": OPEN})
    before = fight.fight.snapshot()
    with pytest.raises(InputError, match="7 points needed, 5 left"):
        fight.say("move 7,0")
    assert fight.fight.snapshot() == before
    fight.say("move 7,0 !")
    assert fight.fight.fighters[0].at == 7


def test_an_attack_out_of_range_says_why_and_the_gm_can_override_it():
    fight = live(hero(at=[0, 0], weapons=[{**SWORD, "to_hit": 20}]), foe(at=[3, 0]), map={"rows": OPEN})
    with pytest.raises(InputError, match="3 hexes away, range 1"):
        fight.say("attack orc")
    fight.say("attack orc !")
    assert fight.fight.fighters[1].hp < 30


def test_a_prompt_has_exact_odds_for_a_weapon_that_cannot_aim():
    preview = Preview(live(hero(), foe()))
    assert preview.odds(preview.line("attack")).harms[0].chance == pytest.approx(0.5)


@pytest.mark.parametrize("name", ["duel", "ford", "ritual"])
def test_either_side_can_win_each_sample(name):
    fight = sample(name).start()
    start, table, winners = fight.snapshot(), RollingTable(fight), set()
    for number in range(12):
        fight.restore(start)
        table.reseed(1, number)
        table.play_out(100)
        winners.add(fight.winner)
    assert winners == set(fight.teams)


@pytest.mark.parametrize("seed", range(6))
def test_any_offer_can_be_taken_even_a_barred_one(seed):
    rng = random.Random(seed)
    content = {part: [entry["name"] for entry in stock(part)] for part in ("spells", "extra_actions")}
    cast = [
        hero(hp=40, weapons=[STILETTO, SHORTBOW], fly=4, **content),
        hero(name="Bo", weapons=[], speed=0),
        foe(count=2, swim=6, **content),
    ]
    fight = live(*cast, **({"map": {"rows": ["..~^..", ".#~_=.", "..~..="]}} if seed % 2 else {}))
    for _ in range(80):
        prompt = fight.prompt
        if prompt is None:
            break
        answer = f"{rng.randrange(6)},{rng.randrange(3)}" if prompt.reach else rng.choice(prompt.offers).id
        fight.answer(answer, force=True)
    assert all(0 <= each.hp <= each.max_hp and each.spent >= 0 for each in fight.fight.fighters)
    assert fight.fight.round > 1 or fight.fight.over


def test_the_tactics_cope_with_a_weapon_taken_away_in_mid_attack():
    fight = live(hero(weapons=[STILETTO]), foe())
    do(fight, "dice Ann typed")
    fight.say("attack orc head")
    fight.say("20")
    do(fight, "set Ann weapons []")
    do(fight, "dice Ann rolled")
    fight.auto()
    assert fight.fight.fighters[1].hp <= 30 - 11


def doomed(**entry):
    return {"backlashes": [{"name": "void", "entries": [{"up_to": 100, **entry}]}]}


HEX = {"name": "Hex", "school": "void", "difficulty": 50, "target": "self", "text": "A hum"}


@pytest.mark.parametrize("disclosed", [False, True])
def test_l29_the_dice_of_a_delayed_effect_are_secret_until_disclosed(disclosed):
    delayed = {"damage": "1d7", "heal": "1d3", "status": "rooted"}
    fight = live(hero(spells=[HEX]), foe(), **doomed(delayed=delayed))
    for line in ("dice Ann typed", "cast hex", "1", "dice Ann rolled", "condition Ann dazed"):
        do(fight, line)
    if disclosed:
        do(fight, "disclose Ann")
    known = len(fight.log(shared_screen(fight.fight)))
    do(fight, "trigger Ann")
    lines = fight.log(shared_screen(fight.fight))[known:]
    seen = " ".join(f"{line.text} {line.rule}" for line in lines)
    assert "Ann is hurt" in seen
    assert "Ann is rooted" in seen
    assert [clue in seen for clue in ("1d7", "1d3", "keeps", "L28")] == [disclosed] * 4


@pytest.mark.parametrize(("roll", "text"), [("1", "A bang"), ("99", "A hum")])
def test_what_a_hidden_caster_does_to_itself_stays_unseen(roll, text):
    spell = {**HEX, "resilience": {"stat": "fortitude", "number": 99}}
    fight = live(foe(hidden=True, spells=[spell]), hero(), **doomed(text="A bang"))
    for line in ("dice Orc typed", "cast hex", roll):
        do(fight, line)
    for clue in (text, "Resilience:"):
        assert any(clue in line.text for line in fight.log())
        assert not any(clue in line.text for line in fight.log(shared_screen(fight.fight)))


def test_an_encounters_own_school_and_status_reach_the_table_and_its_save(tmp_path):
    spell = {**HEX, "status": "frozen"}
    content = {"statuses": [{"name": "frozen"}], "spells": [spell], **doomed(status="frozen")}
    cast = [hero(spells=["Hex"], ingenuity=50), foe(weapons=[{**SWORD, "effects": {"leg": "frozen"}}])]
    path = tmp_path / "own.fight"
    begin(build_encounter(Legends, {"fighters": cast, **content}), seed=1, save=path).close()
    fight = resume(path)
    do(fight, "set Orc armor 1")
    do(fight, "cast hex")
    assert fight.fight.fighters[0].has("frozen")
    fight.close()
