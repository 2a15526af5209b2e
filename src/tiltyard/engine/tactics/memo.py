"""What a forecast is asked, and what it remembers."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tiltyard.engine.questions import Option

MOST_NOTES: Final = 50_000
SLOTS: Final = 1024
_NO_OPTION: Final = Option("")
Numbers = tuple[i64, i64, i64, i64, i64, i64]


@mypyc_attr(allow_interpreted_subclasses=True)
class Case:
    """What a trial is asked about. A subclass names the parts, and passes on the numbers that tell it apart.

    `option` is the one being tried, when a forecast looks for its `favorite`.
    """

    def __init__(self, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0, e: i64 = 0, f: i64 = 0) -> None:
        self._numbers = (a, b, c, d, e, f)
        self.option = _NO_OPTION


@final
class Note:
    """A trial's mean, and each option's. `best` is the place of the best of those last `compared`."""

    def __init__(self, attacker: i64, target: i64, numbers: Numbers) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.numbers: Final = numbers
        self.has_mean = False
        self.mean = 0.0
        self.means: dict[str, float] = {}
        self.compared: list[Option] = []
        self.best = 0


_BLANK: Final = Note(-1, -1, (0, 0, 0, 0, 0, 0))


@final
class Memo:
    """Notes by two fighters' forms and a variant. A dict boxes and hashes, so cases also go in slots."""

    def __init__(self) -> None:
        self._notes: Final[dict[object, Note]] = {}
        self._slots: Final = [_BLANK] * SLOTS

    def note(self, attacker: i64, target: i64, variant: object) -> Note:
        """The note on these three, which is blank at first."""
        if isinstance(variant, Case):
            return self._slotted(attacker, target, variant._numbers)
        if isinstance(variant, int) and 0 <= variant < 1 << 30:
            return self._slotted(attacker, target, (variant, 0, 0, 0, 0, -1))
        return self._kept((attacker, target, "value", variant), attacker, target, _BLANK.numbers)

    def _slotted(self, attacker: i64, target: i64, numbers: Numbers) -> Note:
        a, b, c, d, e, f = numbers
        slot = (37 * attacker + 211 * target + a + 13 * b + 67 * c + 149 * d + 331 * e + 557 * f) & SLOTS - 1
        note = self._slots[slot]
        g, h, i, j, k, m = note.numbers
        unlike = (a ^ g) | (b ^ h) | (c ^ i) | (d ^ j) | (e ^ k) | (f ^ m)
        if unlike != 0 or note.attacker != attacker or note.target != target:
            note = self._slots[slot] = self._kept((attacker, target, numbers), attacker, target, numbers)
        return note

    def _kept(self, key: object, attacker: i64, target: i64, numbers: Numbers) -> Note:
        note = self._notes.get(key)
        if note is None:
            if len(self._notes) >= MOST_NOTES:
                self._notes.clear()
            note = self._notes[key] = Note(attacker, target, numbers)
        return note
