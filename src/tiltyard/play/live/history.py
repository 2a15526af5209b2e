"""A fight's past: a tree of finished steps, and a tree of moments at which people gave input.

Undo goes to a moment's parent. Changing an old die starts a new branch of steps, so it can be undone too.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from tiltyard.errors import InputError
from tiltyard.play.live.events import Event
from tiltyard.play.live.prompts import Controls
from tiltyard.play.live.tape import Entry
from tiltyard.play.saves.position import Document, difference
from tiltyard.play.saves.store import Store, encode

# Every so many steps the whole state is stored, so that no read depends on the fight's length.
WHOLE_EVERY = 100


@dataclass(frozen=True)
class Pending:
    """What lies past the last finished step: its successor's tape so far, and who controls whom.

    `later` holds the tapes of steps that followed a roll that the GM has changed, to be played again.
    """

    tape: Sequence[Entry] = ()
    controls: Controls = field(default_factory=Controls)
    later: Sequence[Sequence[Entry]] = ()


@dataclass(frozen=True)
class Moment:
    id: int
    parent: int | None
    redo: int | None
    step: int
    label: str
    pending: Pending


@dataclass(frozen=True)
class Step:
    id: int
    parent: int | None
    tape: Sequence[Entry]
    events: Sequence[Event]


@dataclass(frozen=True)
class Finished:
    """A step that has yet to be stored."""

    tape: Sequence[Entry]
    events: Sequence[Event]
    document: Document


class History:
    def __init__(self, store: Store, version: int) -> None:
        self.store = store
        self.version = version
        self.revision: int = store.get("revision") or 0

    def head(self) -> Moment:
        return self.moment(self.store.get("head"))

    def moment(self, id: int) -> Moment:
        query = "SELECT parent, redo, step, label, pending FROM moments WHERE id = ?"
        parent, redo, step, label, stored = self.store.database.execute(query, (id,)).fetchone()
        pending = json.loads(stored)
        controls = Controls(**{name: frozenset(indexes) for name, indexes in pending["controls"].items()})
        return Moment(id, parent, redo, step, label, Pending(pending["tape"], controls, pending["later"]))

    def _rows_back(self, id: int | None, columns: str) -> Iterator[tuple[Any, ...]]:
        query = f"SELECT id, parent, {columns} FROM steps WHERE id = ?"
        while id is not None:
            row = self.store.database.execute(query, (id,)).fetchone()
            if row[1] is not None and row[1] >= id:
                raise ValueError("its steps run in a circle")
            yield row
            id = row[1]

    def steps_back(self, id: int) -> Iterator[Step]:
        """This step and those before it, newest first."""
        for own, parent, tape, events in self._rows_back(id, "tape, events"):
            yield Step(own, parent, json.loads(tape), [Event(*event) for event in json.loads(events)])

    def document(self, id: int) -> tuple[Document, int]:
        """The state after a step, and the system's version that wrote it."""
        document: Document = {}
        for _, _, version, since_whole, state in self._rows_back(id, "version, since_whole, state"):
            document = json.loads(state) | document
            if since_whole == 0:
                return document, version
        raise ValueError("its first step is missing")

    def add(
        self,
        parent: Moment | None,
        base: tuple[int, Document] | None,
        steps: Sequence[Finished],
        label: str,
        pending: Pending,
    ) -> Moment:
        """Store steps after the `base` step, and the moment that they lead to, as the new head."""
        database = self.store.database
        parent_id = None if parent is None else parent.id
        with self.store.writing():
            last, before = base or (None, {})
            row = database.execute("SELECT since_whole, version FROM steps WHERE id = ?", (last,)).fetchone()
            since_whole = row[0] if row and row[1] == self.version else -1
            for step in steps:
                since_whole = (since_whole + 1) % WHOLE_EVERY
                state = difference(before, step.document) if since_whole else step.document
                last = database.execute(
                    "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    (last, self.version, since_whole, encode(state), encode(step.tape), encode(step.events)),
                ).lastrowid
                before = step.document
            controls = {
                name: sorted(indexes) for name, indexes in asdict(pending.controls).items() if indexes
            }
            stored = encode({"tape": pending.tape, "controls": controls, "later": pending.later})
            id = database.execute(
                "INSERT INTO moments VALUES (NULL, ?, NULL, ?, ?, ?)",
                (parent_id, last, label, stored),
            ).lastrowid
            assert id is not None and last is not None
            self._move_head(id)
        self.revision += 1
        return Moment(id, parent_id, None, last, label, pending)

    def go_to(self, moment: Moment, undone: Moment | None = None) -> None:
        with self.store.writing():
            if undone is not None:
                self.store.database.execute(
                    "UPDATE moments SET redo = ? WHERE id = ?", (undone.id, moment.id)
                )
            self._move_head(moment.id)
        self.revision += 1

    def _move_head(self, id: int) -> None:
        if (self.store.get("revision") or 0) != self.revision:
            raise InputError(f"Another program has changed {self.store.path}. Open it again to go on.")
        self.store.put("revision", self.revision + 1)
        self.store.put("head", id)
