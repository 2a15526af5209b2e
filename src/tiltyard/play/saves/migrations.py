"""Bringing a save's tables from one format to the next."""

import json
import re
import sqlite3
from typing import Any

_SIGNED = re.compile(r"\s*[-+−]\s*\d{1,9}\s*")
# No step begins here, so whatever waits for this place is dropped.
_GONE = [-1, -1, False, 0]


def _unsigned(tape: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """In format 1, `set hp +2` meant 2."""
    for entry in tape:
        value = entry["with"].get("value") if entry.get("edit") == "set" else None
        if isinstance(value, str) and _SIGNED.fullmatch(value):
            entry["with"]["value"] = int("".join(value.replace("−", "-").split()))
    return tape


def give_waiting_steps_a_place(database: sqlite3.Connection) -> None:
    """Format 1 kept edits waiting after the play around them had gone. No other step follows those."""
    for id, stored in database.execute("SELECT id, pending FROM moments").fetchall():
        pending = json.loads(stored)
        tapes = [_unsigned(tape) for tape in pending["later"]]
        last = max((n for n, tape in enumerate(tapes) if not (tape and tape[0].get("alone"))), default=-1)
        later = [{"tape": tape, "place": _GONE if n > last else None} for n, tape in enumerate(tapes)]
        pending |= {"tape": _unsigned(pending["tape"]), "later": later}
        database.execute("UPDATE moments SET pending = ? WHERE id = ?", (json.dumps(pending), id))
    for id, stored in database.execute("SELECT id, tape FROM steps WHERE tape LIKE '%\"set\"%'").fetchall():
        tape = json.dumps(_unsigned(json.loads(stored)))
        database.execute("UPDATE steps SET tape = ? WHERE id = ?", (tape, id))
