"""What a forecast remembers, by two fighters' forms and a variant."""

from typing import Final, final

MOST_NOTES: Final = 50_000
SLOTS: Final = 1021


@final
class Note:
    """`best_of` is how many variants from this one on were last compared, and which of them did best."""

    def __init__(self, attacker: int, target: int, variant: int) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.variant: Final = variant
        self.has_mean = False
        self.mean = 0.0
        self.best_of = (0, 0)


_BLANK: Final = Note(-1, -1, -1)


@final
class Memo:
    """A dict boxes and hashes every key, so the notes last used are also kept in slots."""

    def __init__(self) -> None:
        self._notes: Final[dict[object, Note]] = {}
        self._slots: Final = [_BLANK] * SLOTS

    def note(self, attacker: int, target: int, variant: int) -> Note:
        """The note on these three, which is blank at first."""
        slot = (variant + 37 * attacker + 211 * target) % SLOTS
        note = self._slots[slot]
        if note.variant != variant or note.attacker != attacker or note.target != target:
            note = self._slots[slot] = self._look_up(attacker, target, variant)
        return note

    def _look_up(self, attacker: int, target: int, variant: int) -> Note:
        key: object = (attacker, target, variant)
        note = self._notes.get(key)
        if note is None:
            if len(self._notes) >= MOST_NOTES:
                self._notes.clear()
            note = self._notes[key] = Note(attacker, target, variant)
        return note
