"""Declared state: the fields that copying, comparing and saving follow."""

from dataclasses import Field, field
from typing import Any, Final

Values = tuple[Any, ...]
Snapshot = tuple[Values, ...]


def each_fight(start: object) -> Any:
    """Declare a field of state with its start: a value, or a function of the field's owner."""
    return field(metadata={"start": start, "in": ("STATE",)})


def each_turn(start: object) -> Any:
    """Declare a turn's allowance, which acting out of turn leaves alone."""
    return field(metadata={"start": start, "in": ("STATE", "TURN_STATE")})


def carried(start: object) -> Any:
    """Declare state that a party takes into its next fight."""
    return field(metadata={"start": start, "in": ("STATE", "CARRIED")})


_FIELDS: Final[dict[type, dict[str, Any]]] = {}


def _take_fields(cls: type) -> dict[str, Any]:
    """Take a class's own declarations out of it, and add their names to its STATE and the like."""
    starts: dict[str, Any] = {}
    # A compiled class keeps what its body assigned only if it is a dataclass.
    for name, found in {**cls.__dict__, **cls.__dict__.get("__dataclass_fields__", {})}.items():
        if isinstance(found, Field) and "start" in found.metadata:
            starts[name] = found.metadata["start"]
            if cls.__dict__.get(name) is found:
                delattr(cls, name)
            for kind in found.metadata["in"]:
                if name not in _named(cls, kind):
                    setattr(cls, kind, (*cls.__dict__.get(kind, ()), name))
    return starts


def starts_of(cls: type) -> dict[str, Any]:
    """The start of each field that a class or its bases declare as above."""
    starts: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        if base not in _FIELDS:
            _FIELDS[base] = _take_fields(base)
        starts |= _FIELDS[base]
    return starts


def _named(cls: type, declaration: str) -> tuple[str, ...]:
    return tuple(
        {name: None for base in reversed(cls.__mro__) for name in base.__dict__.get(declaration, ())}
    )


def declared(cls: type, declaration: str = "STATE") -> tuple[str, ...]:
    """The names in a class's declaration and in those of its bases."""
    layout_of(cls)
    return _named(cls, declaration)


class _Start:
    def __init__(self, name: str, start: Any) -> None:
        self.name: Final = name
        self.start: Final = start
        self.is_function: Final = callable(start)


def _begin(owner: object, starts: list[_Start]) -> None:
    for it in starts:
        setattr(owner, it.name, it.start(owner) if it.is_function else it.start)


class Layout:
    """Reads and writes the state of one class. Every value is immutable, so a tuple is a copy."""

    def __init__(self, cls: type, more: tuple[str, ...] = ()) -> None:
        self.starts = [_Start(name, start) for name, start in starts_of(cls).items()]
        self.turn_names = _named(cls, "TURN_STATE")
        self.allowance = [it for it in self.starts if it.name in self.turn_names]
        self.names = _named(cls, "STATE") + more

    def read(self, owner: object) -> Values:
        return tuple(getattr(owner, name) for name in self.names)

    def reset(self, owner: object) -> None:
        _begin(owner, self.starts)

    def refresh(self, owner: object) -> None:
        _begin(owner, self.allowance)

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
