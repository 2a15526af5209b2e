"""Trying an action out: the real rules run it with given answers, and then all is put back."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

from tiltyard.dice import Dice
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import ACTION, ATTACK, END, MOVE, Option, Question, Roll
from tiltyard.engine.rounds.aftermath import act_in_full
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import AnyOption, Intent
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

F = TypeVar("F", bound=Fighter)

# A rule that rolls again on its best face would never stop.
MOST_LUCKY_ROLLS: Final = 100


class Cut(BaseException):
    """Ends a rehearsal. Not an Exception, so that no rule catches it."""


def option_called(id: str, options: list[Option]) -> Option | None:
    for option in options:
        if option.id == id:
            return option
    return None


def plainest(options: list[Option]) -> Option:
    return option_called(ATTACK.id, options) or option_called(END.id, options) or options[0]


class Rehearsal(RollingTable):
    """Gives `answers` for one fighter, once each, and picks whoever comes first in `preferred`.

    Other choices are the plainest, or with `thinks` the fighter's usual ones. It notes all that the
    fighter was `asked`, and whom it first `picked`.
    """

    def __init__(self, fight: System[Any], fighter: Fighter) -> None:
        super().__init__(fight)
        self.fighter = fighter
        self.lucky_rolls = 0
        self.thinks = False
        self.expect({}, [])

    def expect(self, answers: dict[str, str], preferred: list[Fighter]) -> None:
        self.answers: dict[str, str] = dict(answers)
        self.preferred: list[Fighter] = preferred
        self.was_refused = False
        self.has_acted = False
        self.asked: dict[str, list[Option]] = {}
        self.picked: Fighter | None = None

    def try_out(self, look: Callable[[], float]) -> float:
        """Take one action with every die in the fighter's favor, and say what `look` makes of the result.

        It is 0 if an answer was not on offer.
        """
        fight = self.fight
        before = fight.snapshot()
        self.reseed(0, 0)
        self.lucky_rolls = MOST_LUCKY_ROLLS
        try:
            try:  # noqa: SIM105 - a context manager is slow when compiled
                act_in_full(fight, self, self.fighter)
            except Cut:
                pass
            return 0.0 if self.was_refused else look()
        finally:
            fight.restore(before)

    def has_rolled(self) -> bool:
        """In the last `try_out`."""
        return self.lucky_rolls < MOST_LUCKY_ROLLS

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        if self.lucky_rolls == 0:
            return super().total(who, roll, dice, bonus)
        self.lucky_rolls -= 1
        self.natural = dice.high if (who.team == self.fighter.team) != roll.under else dice.low
        self.modifier = 0
        return self.natural + bonus

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        offered = cast(list[Option], options)
        is_action = question.key == ACTION.key
        if who is self.fighter and not question.gm and not question.window:
            if is_action and self.has_acted:
                raise Cut
            self.has_acted = self.has_acted or is_action
            self.asked.setdefault(question.key, offered)
            if question.key in self.answers:
                given = option_called(self.answers.pop(question.key), offered)
                if given is None:
                    self.was_refused = True
                    raise Cut
                return cast(AnyOption, given)
            if self.thinks and not is_action:
                return super().choose(who, question, options, other, about, amount)
        return cast(AnyOption, plainest(offered) if is_action else offered[0])

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        picked = candidates[0]
        for fighter in self.preferred:
            if fighter in candidates:
                picked = fighter
                break
        if who is self.fighter and self.picked is None:
            self.picked = picked
        return picked

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        if who is self.fighter and self.has_acted:
            return super().place(who, question, reach, about)
        return reach.start

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        return high

    def harm(self, source: Fighter | None, target: Fighter, amount: int) -> None:
        """A rehearsal stays out of a simulation's tallies."""


def holds_after_a_move(
    fight: System[Any], fighter: Fighter, is_so: Callable[[], bool], intent: Intent | None = None
) -> bool:
    """Whether it would be so after its usual or intended move, and that move would set no dice rolling."""
    rehearsal = Rehearsal(fight, fighter)
    rehearsal.expect({ACTION.key: MOVE.id}, [])
    rehearsal.ask.intent = intent
    return rehearsal.try_out(lambda: float(is_so())) > 0 and not rehearsal.has_rolled()
