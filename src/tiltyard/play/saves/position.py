"""Where a fight stands between two steps, and the flat document that a save holds of it."""

from dataclasses import dataclass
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

    def document(self, fight: System[Any], position: Position) -> Document:
        document: Document = {
            "rulings": position.rulings.model_dump(mode="json"),
            "streams": position.streams,
            "rolls": position.rolls,
        }
        document.update(zip([f"fight.{name}" for name in fight.layout.names], position.state[0], strict=True))
        for index, member in enumerate(position.cast):
            if index not in self.sheets or self.sheets[index][0] is not member:
                self.sheets[index] = member, member.sheet.model_dump(mode="json")
            document[str(index)] = self.sheets[index][1]
            names = [f"{index}.{name}" for name in fight.fighters[index].layout.names]
            document.update(zip(names, position.state[index + 1], strict=True))
        return document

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


def difference(old: Document, new: Document) -> Document:
    return {
        key: value
        for key, value in new.items()
        if key not in old or (old[key] is not value and old[key] != value)
    }
