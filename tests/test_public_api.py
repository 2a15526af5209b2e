"""The public names and their signatures are those in docs/signatures.md, on either build.

A name is public because tests/release/public.toml lists it. After a change that was meant, write that page
again and read the difference:

    make test ARGS="tests/test_public_api.py" TILTYARD_RECORD=1
"""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from release import signatures

import tiltyard

DOCS = Path(__file__).parent.parent / "docs"


def test_names_and_signatures_are_as_published():
    if os.environ.get("TILTYARD_RECORD"):
        (DOCS / "signatures.md").write_text(signatures.page(), encoding="utf-8", newline="\n")
    assert signatures.page() == (DOCS / "signatures.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("module", "page"), [("tiltyard", "python-api.md"), ("tiltyard.kit", "kit.md")])
def test_the_manual_mentions_every_name(module, page):
    prose = re.sub(r"(?ms)^```.*?^```", "", (DOCS / page).read_text(encoding="utf-8"))
    mentioned = {"__init__", *re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", prose)))}
    members = " ".join(signatures.LISTED[module].values()).split()
    assert {*import_module(module).__all__, *members} - mentioned == set()


def test_the_examples_run():
    for result in (
        doctest.testmod(tiltyard),
        doctest.testfile(str(DOCS / "python-api.md"), False, encoding="utf-8"),
    ):
        assert result.attempted
        assert not result.failed


def test_importing_the_package_loads_nothing_else():
    code = "import sys, tiltyard; print([name for name in sys.modules if name.startswith('tiltyard.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_fight_takes_each_kind_of_answer_and_survives_closing(tmp_path):
    save = tmp_path / "ford.fight"
    field = tiltyard.load(tiltyard.load("ford").data() | {"map": {"width": 30, "height": 30}})
    with tiltyard.begin(field, save, seed=1) as fight:
        mover = fight.prompt.fighter
        fight.answer("move")
        assert fight.prompt.kind == "hex"
        goal = fight.prompt.options[0]
        fight.answer(goal)
        moved = fight.log()
        assert [f["at"] for f in fight.view()["fighters"] if f["name"] == mover] == [
            list(map(int, goal.split(",")))
        ]
        fight.undo()
        assert len(fight.log()) < len(moved)
        fight.redo()
        prompt = fight.prompt
        with pytest.raises(tiltyard.InputError):
            fight.answer("nonsense")
    with pytest.raises(tiltyard.InputError, match="closed"):
        fight.log()
    with tiltyard.resume(save) as again:
        assert (again.prompt, again.log()) == (prompt, moved)


def test_a_player_sees_no_enemy_sheet():
    with tiltyard.begin(tiltyard.load("ford"), seed=1) as fight:
        fighters = fight.view()["fighters"]
        player = next(fighter for fighter in fighters if fighter["player"])
        for seen in fight.view(player["name"])["fighters"]:
            has_meter = any(display["kind"] == "meter" for display in seen["displays"])
            assert has_meter == (seen["team"] == player["team"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tiltyard.load({"fighters": []}), "needs a system"),
        (lambda: tiltyard.load("ford", system=dict), "is no system"),
        (lambda: tiltyard.load_system("legend"), "Did you mean 'legends'"),
        (lambda: tiltyard.begin(tiltyard.load("ford"), tactics=["nobody"]), "Unknown fighter 'nobody'"),
        (lambda: tiltyard.roll("d1!"), "never"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(tiltyard.InputError, match=cause):
        call()
