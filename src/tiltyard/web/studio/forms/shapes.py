"""What kind of control a field needs, read from its annotation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from tiltyard.engine.sheets import TeamName
from tiltyard.reading.records import Lines

Kind = Literal["text", "lines", "number", "flag", "choice", "team", "record", "list", "row", "table", "any"]
_PLAIN: dict[Any, Kind] = {str: "text", int: "number", float: "number", bool: "flag"}


@dataclass(frozen=True)
class Stock:
    """Entries that an item can be named after. The encounter's list `section` adds to them."""

    section: str
    entries: Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Shape:
    """`parts` holds a list's item, a row's cells, or a table's key and value."""

    kind: Kind
    optional: bool = False
    choices: tuple[Any, ...] = ()
    parts: tuple[Shape, ...] = ()
    model: type[BaseModel] | None = None
    stock: Stock | None = None

    @property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.model) if self.model else {}

    @property
    def is_single(self) -> bool:
        return self.kind not in ("record", "list", "table")


@dataclass(frozen=True)
class Field:
    shape: Shape
    label: str
    about: str
    required: bool
    default: Any


def worded(key: object) -> str:
    """A key or an option as a label.

    >>> worded("to_hit"), worded("hp"), worded("npcs_die_at_zero")
    ('To hit', 'HP', 'NPCs die at zero')
    """
    initials = {"hp": "HP", "npc": "NPC", "npcs": "NPCs", "gm": "GM"}
    words = " ".join(initials.get(word, word) for word in str(key).split("_"))
    return words[:1].upper() + words[1:]


def record(model: type[BaseModel]) -> Shape:
    return Shape("record", model=model)


@cache
def fields_of(model: type[BaseModel]) -> dict[str, Field]:
    model.model_rebuild()
    return {
        info.alias or name: Field(
            shape_of(info.annotation, info.metadata),
            info.title or worded(info.alias or name),
            " ".join((info.description or "").split()),
            info.is_required(),
            _default(info),
        )
        for name, info in model.model_fields.items()
    }


def _default(info: FieldInfo) -> Any:
    if info.is_required() or info.default_factory_takes_validated_data:
        return None
    default = info.get_default(call_default_factory=True)
    if isinstance(default, BaseModel):
        return default.model_dump(mode="json", exclude_defaults=True)
    return to_jsonable_python(default, fallback=str)


def shape_of(annotation: Any, marks: Sequence[Any] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(arguments[0], [*arguments[1:], *marks])
    if origin in (Union, UnionType):
        shapes = [shape_of(member, marks) for member in arguments if member is not NoneType]
        return replace(_either(shapes), optional=NoneType in arguments)
    if origin is Literal:
        return Shape("choice", choices=tuple(to_jsonable_python(arguments)))
    if isinstance(origin, type):
        return _container(origin, arguments)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Shape("choice", choices=tuple(member.value for member in annotation))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        stocks = (Stock(it.section, it.stock_entries()) for it in marks if hasattr(it, "stock_entries"))
        return Shape("record", model=annotation, stock=next(stocks, None))
    if get_args(Lines)[1] in marks:
        return Shape("lines")
    if get_args(TeamName)[1] in marks:
        return Shape("team")
    return Shape(_PLAIN.get(annotation, "any"))


def _either(shapes: list[Shape]) -> Shape:
    if len(shapes) == 1:
        return shapes[0]
    if all(shape.kind == "choice" for shape in shapes):
        return Shape("choice", choices=tuple(choice for shape in shapes for choice in shape.choices))
    return Shape("any")


def _container(origin: type, arguments: tuple[Any, ...]) -> Shape:
    parts = tuple(shape_of(argument) for argument in arguments if argument is not Ellipsis)
    if parts and issubclass(origin, Mapping):
        return Shape("table", parts=parts)
    if parts and origin is tuple and Ellipsis not in arguments:
        return Shape("row", parts=parts) if all(part.is_single for part in parts) else Shape("any")
    return Shape("list", parts=parts) if parts and issubclass(origin, Sequence | Set) else Shape("any")
