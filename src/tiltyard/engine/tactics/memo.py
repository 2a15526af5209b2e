"""What a forecast is asked, and what it remembers."""

from collections.abc import Callable
from itertools import count as counter
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tiltyard.engine.questions import Option

MOST_NOTES: Final = 50_000
SLOT_BITS: Final = 11
_NO_OPTION: Final = Option("")
# A case's numbers are nearly always small enough to share one machine word, at so many bits each.
BITS: Final = 10
MIDDLE: Final = 1 << BITS - 1
# Such a word has this bit set, which tells it from a variant that is a plain number.
PACKED: Final = 1 << 6 * BITS
# A variant that is text goes by its number, with this bit set.
NAMED: Final = 1 << 5 * BITS
UNPACKED: Final = -1
# What most trials are given.
_NO_VARIANT: Final[object] = 0

_NUMBERS: Final[dict[object, int]] = {}
_NEXT_NUMBER: Final = counter()


def numbered(key: object) -> int:
    """A number that is equal for equal keys."""
    number = _NUMBERS.get(key)
    # A counter, so that two threads cannot hand out one number.
    return _NUMBERS.setdefault(key, next(_NEXT_NUMBER)) if number is None else number


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Case:
    """What a trial is asked about. A subclass names the parts, and passes on the numbers that tell it apart.

    `option` is the one being tried, when a forecast looks for its `favorite`.
    """

    def __init__(self, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0, e: i64 = 0, f: i64 = 0) -> None:
        a, b, c, d, e, f = a + MIDDLE, b + MIDDLE, c + MIDDLE, d + MIDDLE, e + MIDDLE, f + MIDDLE
        self._word: i64 = PACKED | a | (b | (c | (d | (e | f << BITS) << BITS) << BITS) << BITS) << BITS
        if (a | b | c | d | e | f) >> BITS != 0:
            self._word = UNPACKED
            self._numbers: object = (a, b, c, d, e, f)
        self.option = _NO_OPTION


@final
class Note:
    """A trial's mean, and each option's. `best` is the place of the best of those last ranked."""

    def __init__(self, attacker: i64, target: i64, word: i64) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.word: Final = word
        self.has_mean = False
        self.mean = 0.0
        self.means: dict[str, float] = {}
        self._ranked: list[Option] = []
        self.best = 0

    def keep(self, mean: float) -> float:
        self.mean, self.has_mean = mean, True
        return mean

    def has_ranked(self, options: list[Option]) -> bool:
        ranked = self._ranked
        if ranked is options:
            return True
        if len(ranked) != len(options):
            return False
        for place in range(len(ranked)):  # noqa: SIM110 - a generator costs an allocation
            if ranked[place] is not options[place]:
                return False
        return True

    def rank(self, options: list[Option], mean_of: Callable[[Option], float]) -> None:
        """The earlier wins a tie. The list is kept, so it must not change."""
        for option in options:
            if option.id not in self.means:
                self.means[option.id] = mean_of(option)
        means = [self.means[option.id] for option in options]
        self._ranked, self.best = options, means.index(max(means))


_BLANK: Final = Note(-1, -1, UNPACKED)


def _word_of(variant: object) -> i64:
    if isinstance(variant, int) and 0 <= variant < 1 << 30:
        return variant
    if isinstance(variant, Case):
        return variant._word
    if isinstance(variant, str):
        return NAMED | numbered(variant)
    return UNPACKED


@final
class Memo:
    """Notes by two fighters' forms and a variant. A dict boxes and hashes, so cases also go in slots."""

    def __init__(self) -> None:
        self._notes: Final[dict[object, Note]] = {}
        self._slots: Final = [_BLANK] * (1 << SLOT_BITS)

    def note(self, attacker: i64, target: i64, variant: object) -> Note:
        """The note on these three, which is blank at first."""
        word = i64(0) if variant is _NO_VARIANT else _word_of(variant)
        if word == UNPACKED:
            return self._unslotted(attacker, target, variant)
        folded = (word ^ word >> 31) + 40503 * attacker + 2654435 * target
        slot = ((folded & 0xFFFFFFFF) * 0x61C88647 & 0xFFFFFFFF) >> 32 - SLOT_BITS
        note = self._slots[slot]
        if note.word == word and note.attacker == attacker and note.target == target:
            return note
        return self._put_in(slot, attacker, target, word)

    def _put_in(self, slot: i64, attacker: i64, target: i64, word: i64) -> Note:
        note = self._slots[slot] = self._kept((attacker, target, word), attacker, target, word)
        return note

    def _unslotted(self, attacker: i64, target: i64, variant: object) -> Note:
        key = ("case", variant._numbers) if isinstance(variant, Case) else ("value", variant)
        return self._kept((attacker, target, key), attacker, target, UNPACKED)

    def _kept(self, key: object, attacker: i64, target: i64, word: i64) -> Note:
        note = self._notes.get(key)
        if note is None:
            if len(self._notes) >= MOST_NOTES:
                self._notes.clear()
            note = self._notes[key] = Note(attacker, target, word)
        return note
