"""What programs see of the installed Tiltyard, as facts. Run on the release, it gave surface.json."""

import json
import re
import shlex
import tomllib
from contextlib import chdir
from functools import cache
from importlib import import_module
from pathlib import Path

from release import signatures
from typer.main import get_command
from typer.testing import CliRunner

import tiltyard
from tiltyard import kit
from tiltyard.cli.main import app
from tiltyard.engine.state import declared

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release"
ENCOUNTERS = tomllib.loads((FIXTURES / "encounters.toml").read_text(encoding="utf-8"))
BASES = "System HitPointSystem Fighter HitPointFighter Tactics Sheet HitPointSheet Setting"
FEW = "--seed 1 --workers 1 --fights 20"
COMMANDS = [
    "roll 2d6 --seed 1",
    "odds dice 2d6",
    "odds dice 2d6 --rolls 10 --seed 1",
    "samples",
    "rules",
    "rules rollunder",
    "schema rollunder",
    "new system skirmish",
    "new encounter rollunder -o new.toml",
    "check new.toml",
    "check pit.py --quick",
    "play pit.toml --trust --auto --seed 1 --save pit.fight",
    "check pit.fight --trust",
    "odds attack pit.toml Ursa Bran --trust",
    "odds attack pit.toml Ursa Bran --trust --compare grip --vary Bran.hp=3,8",
    "odds duel pit.toml Ursa Bran --trust",
    f"simulate pit.toml --trust --count P1 {FEW}",
    f"sweep pit.toml --trust --vary Bran.hp=3,8 --fresh {FEW}",
    f"tune pit.toml --trust --vary Bran.hp=1..30 --win 50% {FEW}",
    f"weigh pit.toml --trust --only rulings {FEW}",
]
KINDS = {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}


@cache
def recorded(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def encounter(name, **more):
    """That of one of the classes which a user wrote for the release."""
    module = import_module("fixtures.release.pit" if name == "Pit" else "fixtures.release.houses")
    return tiltyard.load(ENCOUNTERS[name] | more, system=getattr(module, name))


def keys(value, path=""):
    """Every path in some JSON, with and without what it leads to. Numbers and hexes as keys are all `#`."""
    found = {path, f"{path}: {KINDS[type(value)]}"} if value is not None else {path}
    if isinstance(value, dict):
        for key, inner in value.items():
            found |= keys(inner, f"{path}.{'#' if re.fullmatch(r'[-0-9,]+', key) else key}")
    elif isinstance(value, list):
        for inner in value:
            found |= keys(inner, f"{path}[]")
    return found


def state():
    games = {name: import_module(name) for name in signatures.LISTED if ".systems." in name}
    found = {}
    for name, module in games.items():
        for cls in map(vars(module).get, module.__all__):
            if isinstance(cls, type) and issubclass(cls, kit.Fighter):
                kinds = ("STATE", "TURN_STATE", "CARRIED")
                found[name] = [f"{kind} {field}" for kind in kinds for field in declared(cls, kind)]
    return found


def base_names():
    """All that a subclass inherits, public or not."""
    return {
        base: [name for name in signatures.members(getattr(kit, base)) if not name.startswith("_")]
        for base in BASES.split()
    }


def flags(command=None, name="tiltyard"):
    command = command or get_command(app)
    found = {name: []}
    for place, given in enumerate(it for it in command.params if not it.opts[0].startswith("-")):
        found[name] += [f"argument {place}", *[f"many as argument {place}"] * (given.nargs == -1)]
        found[name] += [f"needs argument {place}"] * given.required
    for given in (it for it in command.params if it.opts[0].startswith("-")):
        for flag in given.opts + given.secondary_opts:
            found[name] += [flag if given.is_flag else f"{flag} VALUE", *[f"{flag} again"] * given.multiple]
        found[name] += [f"needs {given.opts[0]}"] * given.required
    for word, inner in getattr(command, "commands", {}).items():
        found |= flags(inner, f"{name} {word}")
    return found


def outputs(folder):
    """The keys that each command prints under --json."""
    (folder / "pit.py").write_bytes((FIXTURES / "pit.py").read_bytes())
    pit = (FIXTURES / "encounters.toml").read_text(encoding="utf-8").split("[Pit]")[1].split("\n\n")[0]
    (folder / "pit.toml").write_text(f'system = "pit.py"{pit}', encoding="utf-8")
    found = {}
    with chdir(folder):
        for line in COMMANDS:
            result = CliRunner().invoke(app, [*shlex.split(line), "--json"], catch_exceptions=False)
            printed = json.loads(result.stdout)
            # How a schema is factored is pydantic's business.
            found[line] = list(printed["properties"]) if line.startswith("schema") else keys(printed)
    return found


def views():
    """`Fight.view` for the GM and a player, at each kind of prompt, on hexes and in bands."""
    found = {"gm": set(), "player": set()}

    def look(fight):
        found["gm"] |= keys(fight.view())
        found["player"] |= keys(fight.view("Ursa"))

    for staged in (encounter("Pit", map={"width": 3, "height": 3}), encounter("Nimble", landmarks=["Well"])):
        with tiltyard.begin(staged, seed=1, typed=["Ursa", "Bran"]) as fight:
            for _ in range(12):
                look(fight)
                if prompt := fight.prompt:
                    fight.answer("" if prompt.kind == "roll" else [*prompt.options, prompt.low][0])
    return found


def routes(api):
    """Each route's parameters and body, from the schema that the server gives."""
    schema = api.get("/api/openapi.json").json()
    found = {}
    for path, verbs in schema["paths"].items():
        for verb, route in verbs.items():
            facts = found[f"{verb.upper()} {path}"] = [f"status {code}" for code in route["responses"]]
            for given in route.get("parameters", ()):
                facts += [f"?{given['name']}", *[f"needs ?{given['name']}"] * given["required"]]
            for model in re.findall(r"schemas/(\w+)", json.dumps(route.get("requestBody"))):
                body = schema["components"]["schemas"][model]
                facts += [*body["properties"], *(f"needs {name}" for name in body.get("required", ()))]
    return found


def replies(api):
    """The keys of what each route answers."""
    found = {}

    def call(verb, route, within="", **sent):
        reply = api.request(verb, f"/api/fights{within}{route}", **sent)
        assert reply.is_success, f"{verb} {route}: {reply.text}"
        name = f"{verb} /api/fights{'/ID' * bool(within)}{route.split('?')[0]}"
        found[name] = found.get(name, set()) | keys(reply.json())
        return reply.json()

    def ask(verb, route, **body):
        return call(verb, route, path, **({"json": body} if verb == "POST" else {}))

    def at_prompt(route, **body):
        return ask("POST", route, revision=ask("GET", "")["revision"], **body)

    data = ENCOUNTERS["ThinArmor"] | {"system": "rollunder", "choose": {}, "map": {"width": 2, "height": 1}}
    path = "/" + call("POST", "", json={"encounter": data, "seed": 1})["id"]
    ask("POST", "/control", fighters=["Ursa", "Bran"], tactics=False)
    ask("POST", "/links", fighters=["Ursa"])
    for route in (
        "/odds",
        "/forecast",
        "/sheet?fighter=Ursa",
        "/powers",
        "/rule?id=R1",
        "/links",
        "/encounters",
    ):
        ask("GET", route)
    ask("GET", "/area?shape=burst&origin=0,0&toward=1,0&size=1")
    at_prompt("/plan", answer="attack")
    at_prompt("/odds", answer="attack", also={"aim": "none"})
    at_prompt("/answer", answer="attack", also={})
    ask("POST", "/roll", modifier=1)
    at_prompt("/auto")
    ask("POST", "/line", text="damage Bran 1")
    ask("POST", "/edit", edit="note", arguments={"text": "Rain"})
    ask("POST", "/undo")
    ask("POST", "/redo")
    ask("GET", "/log")
    call("POST", "/roster?filename=a.json", path, content=json.dumps(data))
    call("PUT", "", content=api.get(f"/api/fights{path}/save").content)
    ask("POST", "/next", encounter=data)
    call("GET", "")
    found["a refusal"] = keys(api.get("/api/fights/nothing").json())
    # These show a sheet as it is, with fields that only some fighters have.
    sheets = re.compile(r"\[\]\.fighters\[\]\.")
    return {name: [key for key in facts if not sheets.match(key)] for name, facts in found.items()}
