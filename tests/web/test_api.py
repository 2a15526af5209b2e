"""The JSON API, as a program uses it."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from release import surface
from release.losses import fact_losses
from web.tabletop import Fight, encounter

MANUAL = Path(__file__).parents[2] / "docs" / "http-api.md"


def test_an_answer_is_taken_once(server):
    fight = Fight(server).turn_of("Ada")
    body = {"revision": fight.get()["revision"], "answer": "end"}
    first, second = (server.api.post(f"{fight.path}/answer", json=body) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert fight.get()["turn"] == "Brute"
    assert fight.post("/undo")["turn"] == "Ada"
    assert server.api.post(f"{fight.path}/answer", json=body).status_code == 409
    assert fight.post("/redo")["turn"] == "Brute"


def test_odds_match_playing_out_every_face(server):
    """Any hit fells this foe, so playing out each face of the d20 gives the chance."""
    data = encounter(
        "legends", hero={"weapons": [{"name": "Pin", "damage": "1d4", "to_hit": 4}]}, foe={"hp": 1}
    )
    fight = Fight(server, data).turn_of("Ada")
    odds = fight.post("/odds", revision=fight.get()["revision"], answer="attack")
    [harm] = odds["harms"]
    assert odds["exact"]
    assert odds["also"]["target"] == harm["fighter"] == "Brute"
    fight.post("/control", fighters=["Ada"], typed=True)
    hurting = 0
    for face in range(1, 21):
        start = fight.get()["revision"]
        state = fight.answer("attack", also=odds["also"])
        state = fight.answer(face)
        while state["prompt"] and state["prompt"]["kind"] == "roll" and state["turn"] == "Ada":
            state = fight.post("/auto", revision=state["revision"])
        hurting += fight.hp("Brute") < 1
        for _ in range(state["revision"] - start):
            fight.post("/undo")
    assert harm["hurt"] == pytest.approx(hurting / 20)


def test_odds_of_a_defense_are_those_of_its_dice(server):
    """Roll-under: an attack is 4d6, and a dodge is one die more, at or under Dexterity."""
    fight = Fight(server, encounter(foe={"dexterity": 14})).turn_of("Ada")
    fight.post("/control", fighters=["Ada"], typed=True)
    fight.answer("attack", also={"target": "Brute"})
    assert fight.answer("3 3 3 3")["prompt"]["key"] == "defense"
    hurt = {odds["answer"]: odds["harms"][0]["hurt"] for odds in fight.get("/odds")}
    dodges = sum(sum(faces) <= 14 for faces in product(range(1, 7), repeat=5))
    assert hurt["none"] == pytest.approx(1)
    assert hurt["dodge"] == pytest.approx(1 - dodges / 6**5)


def test_a_plan_changes_nothing_and_keeps_what_still_fits(server):
    fight = Fight(server, encounter(more=[{"name": "Cur"}])).turn_of("Ada")
    before = fight.get()
    plan = fight.post(
        "/plan", revision=before["revision"], answer="attack", also={"target": "Cur", "aim": "?"}
    )
    assert (plan["also"]["target"], plan["also"]["aim"]) == ("Cur", "none")
    assert fight.get() == before


def test_the_forecast_starts_from_the_present_state(server):
    fight = Fight(server)
    fight.post("/edit", edit="set", fighters=["Brute"], arguments={"path": "max_hp", "value": 900})
    fight.post("/edit", edit="command", fighters=["Brute"], arguments={"name": "heal", "argument": 900})
    first = fight.get("/forecast")
    assert first["teams"]["raiders"]["win"] > 0.95
    assert fight.get("/forecast", more=1)["fights"] > first["fights"]


@pytest.mark.parametrize(
    ("path", "body", "told"),
    [
        ("/answer", {"answer": "end"}, "revision"),
        ("/line", {"text": "atack"}, "attack"),
        ("/edit", {"edit": "sett", "fighters": ["Ada"]}, "Did you mean 'set'"),
        ("/edit", {"edit": "remove", "fighters": ["Adda"]}, "Did you mean 'Ada'"),
        ("/edit", {"edit": "put", "arguments": {"hex": "1,1"}}, "needs fighters"),
        ("/edit", {"edit": "set", "fighters": ["Ada"], "arguments": {"path": "hp"}}, "'value'"),
        ("/edit", {"edit": "note", "arguments": {"txt": "x"}}, "Did you mean 'text'"),
        (
            "/edit",
            {"edit": "condition", "fighters": ["Ada"], "arguments": {"name": "x", "turns": []}},
            "turns",
        ),
        ("/roll", {}, "modifier"),
        ("/control", {"fighters": ["Ada"]}, "tactics"),
        ("/next", {}, "one of"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(server, path, body, told):
    fight = Fight(server).turn_of("Ada")
    before = fight.get()
    reply = server.api.post(fight.path + path, json=body)
    assert reply.status_code == 400
    assert told in reply.json()["error"]
    assert fight.get() == before


def test_a_save_goes_out_and_comes_back(server):
    fight = Fight(server).turn_of("Brute")
    copy = server.api.put("/api/fights", content=server.api.get(f"{fight.path}/save").content).json()
    assert copy["id"] != fight.id
    assert copy == fight.get() | {"id": copy["id"]}
    assert {fight.id, copy["id"]} <= {saved["id"] for saved in server.api.get("/api/fights").json()}
    assert "not a fight" in server.api.put("/api/fights", content=b"junk" * 99).json()["error"]


def test_names_stay_text_in_the_markdown_log(server):
    fight = Fight(server, encounter(hero={"name": "<b>*Bob*</b>"}))
    text = server.api.get(f"{fight.path}/log.md").text
    assert r"\<b\>\*Bob\*\</b\>" in text
    assert "<b>" not in text
    assert "\n## Round 1\n" in text


def test_the_manuals_bot_plays_a_fight_to_its_end(server):
    [bot] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    bot = bot.replace("http://127.0.0.1:8458", server.url)
    played = subprocess.run([sys.executable, "-c", bot], capture_output=True, text=True, check=True)
    assert played.stdout.split() in (["Winner:", "shadow"], ["Winner:", "crown"])


def test_the_docs_page_works_offline(server, new_page):
    page = new_page(f"{server.url}/api/docs")
    page.get_by_text("/api/fights/{fight}/answer").wait_for()


@pytest.mark.parametrize("part", ["routes", "replies"])
def test_nothing_of_the_first_release_is_lost_from_the(part, server):
    assert fact_losses(surface.recorded("surface")[part], getattr(surface, part)(server.api)) == []
