"""Declared state: the fields that copying, comparing and saving follow."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Final

Values = tuple[Any, ...]
Snapshot = tuple[Values, ...]


def declared(cls: type, declaration: str = "STATE") -> tuple[str, ...]:
    """The names in a class's declaration and in those of its bases."""
    names: dict[str, None] = {}
    for base in reversed(cls.__mro__):
        for name in base.__dict__.get(declaration, ()):
            names[name] = None
    return tuple(names)


class Layout:
    """Reads and writes the state of one class. Every value is immutable, so a tuple is a copy."""

    def __init__(self, cls: type) -> None:
        self.names = declared(cls)
        self.read: Callable[[object], Values] = attrgetter(*self.names)

    def write(self, owner: object, values: Values, current: Values) -> None:
        names = self.names
        for position in range(len(names)):
            value = values[position]
            if value is not current[position]:
                setattr(owner, names[position], value)


_LAYOUTS: Final[dict[type, Layout]] = {}


def layout_of(cls: type) -> Layout:
    if cls not in _LAYOUTS:
        _LAYOUTS[cls] = Layout(cls)
    return _LAYOUTS[cls]


def is_plain(value: object) -> bool:
    """Whether a value can be state: a number, text, a flag, None, or a tuple of those."""
    if isinstance(value, tuple):
        return all(is_plain(item) for item in value)
    return value is None or isinstance(value, bool | int | float | str)


def from_json(value: Any) -> Any:
    """Turn stored lists back into tuples."""
    if isinstance(value, list | tuple):
        return tuple([from_json(item) for item in value])
    return value
