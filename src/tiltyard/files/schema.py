"""JSON Schema, so that an editor can complete and check an encounter as it is typed."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, create_model

from tiltyard.encounter.encounter import takes_plans
from tiltyard.encounter.plans import MOST_PLANS, Plan
from tiltyard.engine.system import System
from tiltyard.files.libraries.library import Include

_LIKE = {"type": "string", "description": "The template that supplies the fields left out here."}
_OPTION = {"type": ["string", "integer"], "description": "The option to take at this choice, or an amount."}


def encounter_schema(system: type[System[Any]]) -> dict[str, Any]:
    """It describes the tidy spelling. The reader accepts more."""
    game = system.game
    sheets: Any = list[game.sheet]  # type: ignore[name-defined]
    plans: dict[str, Any] = (
        {"plans": (list[Plan], Field([], max_length=MOST_PLANS))} if takes_plans(game) else {}
    )
    model = create_model(
        "Encounter",
        __base__=game.setting,
        rulings=(game.rulings, Field(default_factory=game.rulings, description="How to read unclear rules.")),
        include=(list[str | Include], Field(default_factory=list, description="Libraries and rosters.")),
        fighters=(sheets, Field(default_factory=list)),
        **plans,
    )
    schema = model.model_json_schema()
    fields, definitions = schema["properties"], schema["$defs"]
    for name in _stocked(schema):
        definitions[name]["required"] = ["name"]
    if plans:
        plan = definitions[_defined_as(fields["plans"]["items"])]
        _allow_short_forms(definitions[_defined_as(plan["properties"]["orders"]["items"])])
    fighter = fields["fighters"]["items"]
    sheet = definitions[_defined_as(fighter)]
    sheet["properties"]["like"] = _LIKE
    fields["fighters"]["items"] = {
        **fighter,
        "if": {"required": ["like"]},
        "else": {"required": sheet.pop("required")},
    }
    fields["templates"] = {
        "type": "array",
        "description": "Stat blocks that join the fight only where a fighter is like them.",
        "items": {**fighter, "required": ["name"]},
    }
    fields["system"] = {"type": "string", "description": "The rules to fight by.", "examples": [game.id]}
    fields["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"{game.title} encounter",
    }


def _allow_short_forms(order: dict[str, Any]) -> None:
    """A choice may stand beside the order's fields, and one option needs no list."""
    order["additionalProperties"] = order["properties"]["choose"]["additionalProperties"] = _OPTION
    order["properties"]["never"]["additionalProperties"]["type"] = ["string", "array"]


def _defined_as(reference: dict[str, Any]) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _stocked(part: object) -> Iterator[str]:
    """The records that can take their fields from a stock, and so need only a name."""
    if isinstance(part, dict) and "x-stock" in part:
        yield from (_defined_as(choice) for choice in part["anyOf"] if "$ref" in choice)
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _stocked(inner)
