"""What a field's annotation says about its shape: one value, a list, or a table."""

from collections.abc import Mapping, Sequence, Set
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel


def _members(annotation: Any) -> list[Any]:
    """The types that an annotation allows, without their trimmings."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return _members(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [member for part in get_args(annotation) for member in _members(part)]
    return [] if annotation is NoneType else [annotation]


def _argument(annotation: Any, kinds: tuple[type, ...], position: int) -> Any:
    for member in _members(annotation):
        origin = get_origin(member)
        if isinstance(origin, type) and issubclass(origin, kinds) and get_args(member):
            return get_args(member)[position]
    return None


def item_of(annotation: Any) -> Any:
    """The type of a list's items, or None for what is no list."""
    return _argument(annotation, (Sequence, Set), 0)


def value_of(annotation: Any) -> Any:
    """The type of the values in a table with free keys, or None."""
    return _argument(annotation, (Mapping,), -1)


def model_of(annotation: Any) -> type[BaseModel] | None:
    """The record that an annotation holds, or None."""
    plain = (member for member in _members(annotation) if get_origin(member) is None)
    return next((kind for kind in plain if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def fields_of(annotation: Any) -> dict[str, Any]:
    """A record's annotations by the keys that files use. Empty for anything else."""
    model = model_of(annotation)
    return (
        {field.alias or name: field.annotation for name, field in model.model_fields.items()} if model else {}
    )
