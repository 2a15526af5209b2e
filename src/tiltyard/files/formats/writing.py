"""Writing encounters as TOML."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

WIDTH = 100


def write_encounter(data: Mapping[str, Any]) -> str:
    """Tidy TOML. A value of None is left out, since TOML has no way to say it."""
    values = {key: value for key, value in data.items() if not _is_section(value)}
    blocks = [list(assignments(values))]
    for key, value in data.items():
        if isinstance(value, Mapping) and value:
            blocks.append([f"[{_key(key)}]", *assignments(value)])
        elif _is_section(value):
            blocks.extend([f"[[{_key(key)}]]", *assignments(entry)] for entry in value)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _is_section(value: object) -> bool:
    tables = value if isinstance(value, list | tuple) else [value]
    return bool(value) and all(isinstance(table, Mapping) for table in tables)


def assignments(table: Mapping[str, Any]) -> Iterator[str]:
    """Each `key = value`, with a long list broken into one item a line."""
    for key, value in table.items():
        if value is None:
            continue
        written = inline(value)
        if isinstance(value, str) and "\n" in value:
            lines = (inline(line)[1:-1] for line in value.split("\n"))
            written = '"""\n' + "\n".join(lines) + '"""'
        elif isinstance(value, list | tuple) and len(key) + len(written) > WIDTH:
            written = "[\n" + "".join(f"    {inline(item)},\n" for item in value) + "]"
        yield f"{_key(key)} = {written}"


def inline(value: object) -> str:
    """A value on one line."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _key(key: object) -> str:
    return tomlkit.key(str(key)).as_string()
