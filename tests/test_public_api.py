"""The public names and their signatures are those in docs/signatures.md, on either build.

After a change that was meant, write that page again and read the difference:

    make test ARGS="tests/test_public_api.py" TILTYARD_RECORD=1
"""

import ast
import doctest
import os
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import fill

import pytest

import tiltyard
from tiltyard import kit
from tiltyard.systems import builtin_systems

DOCS = Path(__file__).parent.parent / "docs"
PREFACE = """\
# Signatures

Every public name, with the methods and fields that are public on it. [Python API](python-api.md) and \
[the kit](kit.md) explain them. This page is written from the source by `tests/test_public_api.py`.
"""
RESULT = " json html partial"
# What is public on each class. The kit's classes also have their constructors and records their fields.
MEMBERS = {
    "tiltyard": {
        "AttackOdds": "measures mean unresolved" + RESULT,
        "Comparison": RESULT,
        "Conformance": "ok json",
        "DiceOdds": "chances mean unresolved",
        "DuelOdds": "win draw unresolved rounds" + RESULT,
        "Encounter": "title system changed values data",
        "Fight": "prompt answer do auto undo redo round over winner log view encounter close",
        "LogLine": "text kind rule roll",
        "Prompt": "kind key title fighter options dice low high",
        "Simulation": "teams draw fights fighters seed" + RESULT,
        "Sweep": "axes csv" + RESULT,
        "Throw": "total rolled kept shown",
        "Tuning": "value win low high reached" + RESULT,
        "Weighing": "team baseline" + RESULT,
    },
    "tiltyard.kit": {
        "Ask": "question table other about amount",
        "Dice": "text low high times",
        "Fighter": "STATE TURN_STATE CARRIED name index team player sheet at present hidden effects "
        "progress reset read vigor full_vigor is_down is_dead is_standing takes_turns "
        "is_fighting carries has effect",
        "Forecast": "__init__ expect best",
        "Gait": "__init__",
        "HexMap": "distance sees terrain cell name",
        "HitPointFighter": "hp max_hp",
        "HitPointSystem": "hurt heal fall",
        "Option": "__init__",
        "Question": "__init__",
        "Reach": "start cells allows cost path toward away",
        "Roll": "__init__",
        "System": "game STATE fighters teams round order map rulings setting tactics attack initiative "
        "break_tie set_order next_fighter act choose_action walk attack_someone attack_range "
        "move_points refresh has_actions_left open start_round start_turn finish_turn end_round "
        "close react enqueue verdict how_it_ended read reset describe commands conditions "
        "inflict cure effect_ends reconcile stage_attack measures actor enemies allies distance "
        "in_range targets has_target reach leap fighters_in place_of band set_band add_effect "
        "remove_effect count_attack reveal end_turn conclude",
        "Table": "live natural modifier passes check grade total faces roll_off lot chance choose pick "
        "place number tell bar note hint harm measure merge",
        "Tactics": "fight choose pick target danger place number",
    },
}


@cache
def definitions(module):
    """From the source, since compiled functions keep no signatures."""
    path = Path(tiltyard.__file__).parent.parent.joinpath(*module.split(".")).with_suffix(".py")
    return {getattr(node, "name", ""): node for node in ast.parse(path.read_text(encoding="utf-8")).body}


def signature(node):
    returns = "" if node.name == "__init__" else f" -> {ast.unparse(node.returns)}"
    if any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list):
        return f"{node.name}: {ast.unparse(node.returns)}"
    # A native integer is an int to whoever calls.
    return f"def {node.name}({ast.unparse(node.args)}){returns}".replace("i64", "int")


def bodies(cls, within="tiltyard."):
    ours = [base for base in cls.__mro__ if base.__module__.startswith(within)]
    return [node for base in ours for node in definitions(base.__module__)[base.__name__].body]


def fields(body):
    """Annotated in the class, or set on `self`."""
    found = {}
    for node in body:
        if isinstance(node, ast.AnnAssign):
            default = (
                "" if node.value is None or node.target.id.isupper() else f" = {ast.unparse(node.value)}"
            )
            found.setdefault(node.target.id, f"{node.target.id}: {ast.unparse(node.annotation)}{default}")
    for node in (inner for outer in body for inner in ast.walk(outer)):
        if (
            isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value) == "self"
        ):
            found.setdefault(node.attr, node.attr)
    return found


def members(module, cls):
    body = bodies(cls)
    methods = {node.name: node for node in reversed(body) if isinstance(node, ast.FunctionDef)}
    if module in MEMBERS:
        if cls.__name__ not in MEMBERS[module]:
            return list(fields(definitions(cls.__module__)[cls.__name__].body).values())
        known = fields(body) | {name: signature(node) for name, node in methods.items()}
        return [known[name] for name in MEMBERS[module][cls.__name__].split()]
    own = bodies(cls, module)
    if issubclass(cls, kit.System):
        return list(named_rules(cls, own))
    if issubclass(cls, kit.Fighter):
        return [", ".join(name for base in cls.__mro__[-3::-1] for name in vars(base).get("STATE", ()))]
    return [", ".join(name for name in fields(own) if not name.startswith("_"))]


def named_rules(system, body):
    """The methods whose docstring opens with a rule's id."""
    seen = set()
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name not in seen and not node.name.startswith("_"):
            words = re.split(r"[\s,.:]+", ast.get_docstring(node) or "")
            if system.game.rule(words[0]):
                seen.add(node.name)
                yield f"{signature(node)}  # {' '.join(dict.fromkeys(filter(system.game.rule, words)))}"


def section(module):
    values, blocks = [], []
    for name in import_module(module).__all__:
        thing = getattr(import_module(module), name)
        if getattr(thing, "__name__", "") != name:
            values.append(name)
        elif isinstance(thing, type):
            blocks.append("\n    ".join([f"class {name}", *filter(None, members(module, thing))]))
        else:
            blocks.append(signature(definitions(thing.__module__)[name]))
    listed = "\n\n".join(filter(None, [fill(", ".join(values), 100), *blocks]))
    return f"\n## {module}\n\n```text\n{listed}\n```\n"


def test_names_and_signatures_are_as_published():
    modules = [*MEMBERS, *(f"tiltyard.systems.{name}" for name in builtin_systems())]
    page = PREFACE + "".join(map(section, modules))
    if os.environ.get("TILTYARD_RECORD"):
        (DOCS / "signatures.md").write_text(page, encoding="utf-8", newline="\n")
    assert page == (DOCS / "signatures.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("module", "page"), [("tiltyard", "python-api.md"), ("tiltyard.kit", "kit.md")])
def test_the_manual_mentions_every_name(module, page):
    prose = re.sub(r"(?ms)^```.*?^```", "", (DOCS / page).read_text(encoding="utf-8"))
    mentioned = {"__init__", *re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", prose)))}
    assert {*import_module(module).__all__, *" ".join(MEMBERS[module].values()).split()} - mentioned == set()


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
