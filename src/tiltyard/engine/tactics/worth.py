"""What an option within an attack is worth, found by running the attack with that option pinned.

The attack's other choices are made in the same way, so every mix of options would have its trial. Where the
mixes are too many, two choices are weighed together and each of the rest alone. A trial is known by the
pins that the attack reads, wherever they came from, so all versions of an encounter share their trials.
"""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.questions import Option
from tiltyard.engine.rounds.aftermath import attack_in_full
from tiltyard.engine.tables.table import Table
from tiltyard.engine.tactics.forecast import Forecast, Run, form_of, unpinned_form
from tiltyard.engine.tactics.gauges import Gauge
from tiltyard.engine.tactics.memo import Case, Note
from tiltyard.engine.tactics.survey import Survey
from tiltyard.errors import TooLarge

if TYPE_CHECKING:
    from tiltyard.engine.system import System

MOST_MIXES: Final = 128
# With no more mixes than this, they are also tried on a wounded target, and with what has been built up.
FEW_MIXES: Final = 32
MOST_BUILT_UP: Final = 4
FELLING: Final = 1.5
MOST_TOGETHER: Final = 2
ATTACKS_SURVEYED: Final = 48
MOST_KNOWN: Final = 5000

# A choice, as the place of who makes it (0 attacks, 1 is attacked) and its key.
Choice = tuple[int, str]
_KEYS: Final[dict[str, int]] = {}
_KEY_NUMBERS: Final = count()
_CHOICES: Final[dict[object, dict[Choice, int]]] = {}


def _losses(fight: System[Any], table: Table, attacker: Fighter, target: Fighter) -> tuple[int, int]:
    """What one attack costs the target, and what it costs the attacker."""
    theirs, own = endurance(fight, target), endurance(fight, attacker)
    try:
        attack_in_full(fight, table, attacker, target)
    except TooLarge:
        raise
    except Exception:
        # A rule may count on a real fight's map or cast. Play reports a true fault.
        return 0, 0
    return theirs - endurance(fight, target), own - endurance(fight, attacker)


def harm_done(fight: System[Any], table: Table, attacker: Fighter, target: Fighter, variant: object) -> float:
    """Wounds to the attacker are left out: they do not make the target any slower to fall."""
    return float(_losses(fight, table, attacker, target)[0])


def _blow(fight: System[Any], table: Table, attacker: Fighter, target: Fighter, variant: object) -> float:
    """Harm dealt less harm taken. To fell is worth more, since a later blow would be partly wasted."""
    dealt, taken = _losses(fight, table, attacker, target)
    worth = float(dealt - taken)
    return worth * FELLING if worth > 0 and target.is_down() else worth


def _wounded_to(target: Fighter) -> int:
    """About how much vigor it has left, in a few bands that trials can share, or 0 if it is hardly hurt."""
    vigor = target.vigor()
    if 3 * vigor > 2 * target.full_vigor() or vigor < 1:
        return 0
    band = 4
    while 2 * band <= vigor:
        band *= 2
    return vigor if vigor < 4 else min(band + band // 2 - 1, 2 * target.full_vigor() // 3)


class Worths:
    """One fight's. In a trial's fight it is `nested`, and if that weighs one choice `alone`, it is idle."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.forecast = Forecast(fight, _blow, "worth")
        self.favorites = Forecast(fight, _blow, "favorite").memo
        self.nested = False
        self.alone = False
        # The counts that a fresh fighter starts with, by its form.
        self.starts: dict[int, list[tuple[str, int]]] = {}

    def best(self, fighter: Fighter, other: Fighter, key: str, options: list[Option]) -> Option:
        return options[0] if self.alone else options[self.ranked(fighter, other, key, options).best]

    def ranked(self, fighter: Fighter, other: Fighter, key: str, options: list[Option]) -> Note:
        attacks = self.fight.turn != other.index
        number = _KEYS.get(key)
        if number is None:
            number = _KEYS.setdefault(key, next(_KEY_NUMBERS))
        attacker, target = (fighter, other) if attacks else (other, fighter)
        case = Case(number, int(attacks), int(self.nested), _wounded_to(target), self._built_up(attacker))
        note = self.favorites.note(form_of(fighter, True), form_of(other, True), case)
        if not note.has_ranked(options):
            note.rank(list(options), partial(self.of, fighter, other, key))
        return note

    def of(self, fighter: Fighter, other: Fighter, key: str, option: Option) -> float:
        if self.fight.turn != other.index:
            return self._with_pin([fighter, other], (0, key), option.id)
        return -self._with_pin([other, fighter], (1, key), option.id)

    def _counts(self, fighter: Fighter) -> list[tuple[str, int]]:
        form = form_of(fighter, False)
        if form not in self.starts:
            fresh = self.fight.set_aside([fighter.member.stand_in("one")]).fighters[0]
            self.starts[form] = list(Gauge(fresh).counts.items())
        return self.starts[form]

    def _built_up(self, attacker: Fighter) -> int:
        """Which of its counts, such as momentum, is the first to have risen, and how far. 0 if none has."""
        skipped = 0
        for name, start in self._counts(attacker):
            count = getattr(attacker, name)
            if type(count) is int and count > start:
                return skipped + min(count - start, MOST_BUILT_UP)
            skipped += MOST_BUILT_UP
        return 0

    def _with_pin(self, pair: list[Fighter], choice: Choice, option: str) -> float:
        choices = self._choices(pair)
        pins = {
            (place, key): pair[place].pins[key]
            for place in (0, 1)
            for key in pair[place].pins
            # A trial keeps every pin, or a choice too rare to be surveyed could be weighed without end.
            if self.nested or (place, key) in choices
        }
        pins[choice] = option
        mixes = 1
        for options in choices.values():
            mixes *= options + 1
        alone = self.nested and len(pins) > MOST_TOGETHER and mixes > MOST_MIXES
        vigor, built = (_wounded_to(pair[1]), self._built_up(pair[0])) if mixes <= FEW_MIXES else (0, 0)
        return self._mean(pair, {choice: option} if alone else pins, alone, vigor, built)

    def _mean(
        self, pair: list[Fighter], pins: dict[Choice, str], alone: bool, vigor: int, built: int
    ) -> float:
        variant = (tuple(sorted(pins.items())), alone, vigor, built)
        note = self.forecast.memo.note(unpinned_form(pair[0]), unpinned_form(pair[1]), variant)
        if not note.has_mean:
            run = self._run(pair, pins, alone)
            if vigor:
                Gauge(run.fight.fighters[1]).set(run.fight.fighters[1], vigor)
            if built:
                name, start = self._counts(pair[0])[(built - 1) // MOST_BUILT_UP]
                setattr(run.fight.fighters[0], name, start + 1 + (built - 1) % MOST_BUILT_UP)
            note.keep(run.mean())
        return note.mean

    def _run(self, pair: list[Fighter], pins: dict[Choice, str], alone: bool) -> Run:
        run = Run(self.forecast, pair[0], pair[1], 0)
        run.table.impatient = True
        own, theirs = [{key: id for (place, key), id in pins.items() if place == side} for side in (0, 1)]
        run.pin(own, theirs)
        worths = run.fight.tactics._worths = Worths(run.fight)
        worths.nested, worths.alone, worths.starts = True, alone, self.starts
        return run

    def _choices(self, pair: list[Fighter]) -> dict[Choice, int]:
        """Those that an attack between the two puts to them, each with its number of options."""
        key = (self.forecast.memo, unpinned_form(pair[0]), unpinned_form(pair[1]))
        if key not in _CHOICES:
            if len(_CHOICES) >= MOST_KNOWN:
                _CHOICES.clear()
            run = self._run(pair, {}, True)
            table, start = Survey(run.fight), run.fight.snapshot()
            with suppress(TooLarge):
                for _attack in range(ATTACKS_SURVEYED):
                    run.fight.restore(start)
                    run.play(table)
            _CHOICES[key] = table.widths
        return _CHOICES[key]
