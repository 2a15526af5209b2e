"""Where a fight stands between two steps, and the flat document that a save holds of it."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.fighter import Member
from tiltyard.engine.state import Snapshot, from_json
from tiltyard.engine.system import System
from tiltyard.errors import InputError
from tiltyard.reading.records import Record, validate

# Keys are `rulings`, `streams`, `rolls`, `fight.FIELD`, and for the fighter of index N, `N` for its
# sheet and `N.FIELD`. Flat, so that a step stores just the keys that it changed.
Document = dict[str, Any]
RANGES = "fight.ranges"
# In a step's changes, the ranges that differ: pairs of a slot and its band.
MOVES = "moves"


@dataclass(frozen=True)
class Position:
    cast: tuple[Member, ...]
    rulings: Record
    state: Snapshot
    streams: tuple[tuple[int, ...], ...]
    rolls: int


class Codec:
    """Turns positions into documents and back. Sheets seldom change, so each is converted once."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.sheets: dict[int, tuple[Member, Any]] = {}

    def changes(self, fight: System[Any], old: Position | None, new: Position) -> Document:
        """The keys that differ, or with no `old` position all of them."""
        changes: Document = {}
        if old is None or old.rulings is not new.rulings:
            changes["rulings"] = new.rulings.model_dump(mode="json")
        if old is None or old.streams != new.streams:
            changes["streams"] = new.streams
        if old is None or old.rolls != new.rolls:
            changes["rolls"] = new.rolls
        for index, (was, member) in enumerate(zip_longest(old.cast if old else (), new.cast)):
            if was is not member:
                if index not in self.sheets or self.sheets[index][0] is not member:
                    self.sheets[index] = member, member.sheet.model_dump(mode="json")
                changes[str(index)] = self.sheets[index][1]
        for index, (before, values) in enumerate(zip_longest(old.state if old else (), new.state), -1):
            if before != values:
                owner, layout = (
                    ("fight", fight.layout) if index < 0 else (index, fight.fighters[index].layout)
                )
                for slot, name in enumerate(layout.names):
                    if before is None or (before[slot] is not values[slot] and before[slot] != values[slot]):
                        changes[f"{owner}.{name}"] = values[slot]
                        if before is not None and f"{owner}.{name}" == RANGES:
                            _shorten(changes, before[slot])
        return changes

    def position(self, document: Document, version: int) -> Position:
        """A state field that the document lacks keeps its fresh value, so adding one needs no migration."""
        game = self.encounter.system.game
        document = self._migrated(document, version)
        cast: list[Member] = []
        while (sheet := document.get(str(len(cast)))) is not None:
            if len(cast) not in self.sheets or self.sheets[len(cast)][1] != sheet:
                self.sheets[len(cast)] = Member(validate(game.sheet, sheet)), sheet
            cast.append(self.sheets[len(cast)][0])
        fight = self.encounter.assemble(cast, validate(game.rulings, document["rulings"]))
        for name in fight.layout.names:
            if f"fight.{name}" in document:
                setattr(fight, name, from_json(document[f"fight.{name}"]))
        for fighter in fight.fighters:
            for name in fighter.layout.names:
                if f"{fighter.index}.{name}" in document:
                    fighter.set_state(name, document[f"{fighter.index}.{name}"])
        if not all(-1 <= index < len(cast) for index in (fight.turn, *fight.order)):
            raise ValueError("its turn order names a fighter that it lacks")
        streams = from_json(document["streams"])
        return Position(tuple(cast), fight.rulings, fight.snapshot(), streams, int(document["rolls"]))

    def _migrated(self, document: Document, version: int) -> Document:
        game = self.encounter.system.game
        if version > game.version:
            raise InputError(f"This fight was saved by a newer version of {game.title}. Upgrade to open it.")
        for old in range(version, game.version):
            if game.migrate is not None:
                document = game.migrate(dict(document), old)
        return document


def _shorten(changes: Document, old: tuple[int, ...]) -> None:
    """There is a range for every pair of fighters, and a move changes only one fighter's."""
    if len(old) == len(changes[RANGES]):
        bands = enumerate(zip(old, changes.pop(RANGES), strict=True))
        changes[MOVES] = [(slot, band) for slot, (was, band) in bands if was != band]


def apply(document: Document, changes: Document) -> None:
    """Bring a document one step on."""
    document.update(changes)
    if moves := document.pop(MOVES, None):
        if not isinstance(document[RANGES], list):
            document[RANGES] = list(document[RANGES])
        for slot, band in moves:
            document[RANGES][slot] = band
