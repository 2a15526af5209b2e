"""A commented encounter to start from, made from what a system says about itself."""

from collections.abc import Container, Iterator
from textwrap import wrap
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from tiltyard.engine.sheets import Setting, Sheet
from tiltyard.engine.system import System
from tiltyard.files.formats.writing import WIDTH, assignments, inline, write_encounter
from tiltyard.files.shapes import item_of, model_of

_MAP = ("A hex map. Place a fighter with at = [column, row].", "[map]", "width = 12", "height = 8")
_BANDS = ("How far apart they start.", "[[ranges]]", 'between = ["NAME", "NAME"]', 'band = "far"')
_BOARDS = {"hexes": _MAP, "bands": _BANDS}


def encounter_template(system: type[System[Any]], named: str | None = None) -> str:
    """It runs as it is. `named` is what the file calls its system, if not the game's id."""
    game = system.game
    teams = [fighter.get("team") for fighter in game.example] or ["heroes"]
    seen: set[object] = set()
    blocks = [
        [*_comment(f"An encounter for {game.title}. Remove the # before a line to use it.")],
        [
            *assignments({"system": named or game.id, "title": "A new encounter"}),
            '# include = ["party.toml", "goblins.csv"]',
        ],
        ["# How to read the rules where they are unclear. These are the defaults.", "[rulings]"],
        *(_ruling(name, field) for name, field in game.rulings.model_fields.items()),
        [write_encounter({"fighters": game.example}).rstrip()],
        [
            "# A way to win besides being the last team standing.",
            "# [[objectives]]",
            f"# team = {inline(teams[0])}",
            "# hold_out = 5",
        ],
        [f"# {line}" for line in _BOARDS.get(game.board, ())],
        *_reference("A fighter's own fields, with their defaults:", game.sheet, Sheet.model_fields, seen),
        *_reference("Fields that a fighter has in every system:", Sheet, (), seen),
        *_reference("More fields for the top of this file:", game.setting, Setting.model_fields, seen),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _comment(text: str, indent: str = "", hanging: str = "") -> list[str]:
    return wrap(text, WIDTH, initial_indent=f"# {indent}", subsequent_indent=f"# {indent}{hanging}")


def _default(field: FieldInfo) -> str | None:
    default = (
        None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
    )
    return None if default is None else inline(default)


def _about(field: FieldInfo) -> str:
    values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    choices = f"One of: {', '.join(map(str, values))}." if values else ""
    return f"{field.description or ''} {choices}".strip()


def _ruling(name: str, field: FieldInfo) -> list[str]:
    default = _default(field)
    return [*_comment(_about(field)), f"# {name} = {default}" if default else f"# ({name} is not set)"]


def _reference(
    heading: str, model: type[BaseModel], inherited: Container[str], seen: set[object]
) -> Iterator[list[str]]:
    """A model's fields, and then those of each record inside it."""
    fields = {
        field.alias or name: field for name, field in model.model_fields.items() if name not in inherited
    }
    lines = []
    for name, field in fields.items():
        default = "required" if field.is_required() else _default(field) or "optional"
        lines.extend(_comment(f"{name} ({default}) {_about(field)}", "  ", "    "))
    yield [f"# {heading}", *lines] if lines else []
    for name, field in fields.items():
        inner = model_of(item_of(field.annotation) or field.annotation)
        if inner and inner not in seen:
            seen.add(inner)
            yield from _reference(f"The fields of {name}:", inner, (), seen)
