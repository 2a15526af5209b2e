"""Where each value of a TOML or JSON text stands.

The standard parsers keep no positions and have no limits. This scan supplies both. It takes any text without
complaint, and leaves judging the syntax to them.
"""

import json
import re
from collections.abc import Iterator

from tiltyard.files.formats.document import DEEPEST
from tiltyard.reading.faults import KeyPath

_TOKEN = re.compile(
    r"""
      (?P<blank> (?: \#[^\n]*+ | \n )(?: \s++ | \#[^\n]*+ )*+ )
    | \"\"\" (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | ''' (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | [][{},=:.]
    | [^][{},=:.\s"'\#]++
    """,
    re.VERBOSE | re.DOTALL,
)


class _Scan:
    """A recursive descent that yields the path and line of every key and list item."""

    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.finditer(text)
        self.token = ""
        self.line = 1
        self.last_of_array: dict[KeyPath, int] = {}
        self.advance()

    def advance(self) -> None:
        found = next(self.tokens, None)
        self.token = "" if found is None else "\n" if found["blank"] else found[0]
        self.line += found[0].count("\n") if found else 0

    def take(self, *wanted: str) -> bool:
        if taken := self.token in wanted:
            self.advance()
        return taken

    def document(self) -> Iterator[tuple[KeyPath, int]]:
        table: KeyPath = ()
        while self.token:
            if self.take("\n"):
                continue
            if self.take("["):
                line, table = self.line, self.header()
                yield from ((table[:length], line) for length in range(1, len(table) + 1))
                self.take("]")
                self.take("]")
                if not table:
                    yield table, line
            else:
                yield from self.pair(table)

    def header(self) -> KeyPath:
        is_array = self.take("[")
        keys = self.keys()
        path: KeyPath = ()
        for depth, key in enumerate(keys, 1):
            path = (*path, key)
            if is_array and depth == len(keys):
                self.last_of_array[path] = self.last_of_array.get(path, -1) + 1
            if path in self.last_of_array:
                path = (*path, self.last_of_array[path])
        return path

    def keys(self) -> list[str]:
        keys: list[str] = []
        while self.token not in ("", "\n", "=", ":", "]", "}") and len(keys) <= DEEPEST:
            keys.append(_unquoted(self.token))
            self.advance()
            if not self.take("."):
                break
        return keys

    def pair(self, table: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        line, keys = self.line, self.keys()
        path = (*table, *keys)
        yield path, line
        self.take("\n")
        if self.take("=", ":"):
            self.take("\n")
            yield from self.value(path)
        elif not keys:
            self.advance()

    def value(self, path: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        if self.token not in ("[", "{"):
            # A date or a float is a few tokens.
            for _ in range(12):
                if self.token not in ("", "\n", ",", "]", "}"):
                    self.advance()
            return
        is_list, index = self.token == "[", 0
        self.advance()
        while self.token and not self.take("]", "}"):
            self.take("\n")
            if self.token in ("", "]", "}"):
                continue
            if is_list:
                yield (*path, index), self.line
                yield from self.value((*path, index))
                index += 1
            else:
                yield from self.pair(path)
            self.take("\n")
            self.take(",")


def _unquoted(token: str) -> str:
    try:
        return str(json.loads(token)) if token[0] == '"' else token.strip("'")
    except ValueError:
        return token.strip('"')


def outline_toml(text: str) -> Iterator[tuple[KeyPath, int]]:
    """Each path with its line. The caller must stop at a path deeper than the limit."""
    return _Scan(text).document()


def outline_json(text: str) -> Iterator[tuple[KeyPath, int]]:
    """As `outline_toml`: a JSON text has the shape of one inline value."""
    scan = _Scan(text)
    scan.take("\n")
    return scan.value(())
