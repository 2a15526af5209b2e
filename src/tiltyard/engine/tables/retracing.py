"""A table that retraces a step as far as it has got, and leaves the rest to another."""

from typing import Any, TypeVar, cast

from tiltyard.dice import Dice
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import NEVER, Option, Question, Roll, cuts_reached, grade_check
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.table import Table
from tiltyard.space.grids import Reach

F = TypeVar("F", bound=Fighter)
AnyOption = TypeVar("AnyOption", bound=Option)


class Diverged(Exception):
    """The rules did not ask what they asked at the table."""


class Answered:
    """One answer: an option's id, a name, a cell, a number, or the dice's total with the `kept` faces.

    If the GM or the tactics changed the state by then, `state` brings that in.
    """

    def __init__(
        self,
        key: str,
        value: Any,
        modifier: int = 0,
        state: Snapshot | None = None,
        kept: tuple[int, ...] = (),
    ) -> None:
        self.key = key
        self.value = value
        self.modifier = modifier
        self.state = state
        self.kept = kept


class Retrace(Table):
    """Its arguments are those of a Decision."""

    def __init__(
        self,
        onward: Table,
        answers: list[Answered],
        edited: Snapshot | None,
        owner: int,
        repeats: dict[str, str] | None,
    ) -> None:
        super().__init__(onward.fight)
        self.onward = onward
        self.answers = answers
        self.edited = edited
        self.owner = owner
        self.repeats = repeats
        self.next = 0
        self.barred: dict[str, Option] = {}

    def is_retracing(self) -> bool:
        return self.next < len(self.answers) or (self.next == len(self.answers) and self.edited is not None)

    def _is_answered(self) -> bool:
        """Whether the request being made was answered at the table."""
        if self.next == len(self.answers) and self.edited is not None:
            self.fight.restore(self.edited)
            self.next += 1
        return self.next < len(self.answers)

    def _recall(self, key: str) -> Any:
        answer = self.answers[self.next]
        if answer.key != key:
            raise Diverged
        self.next += 1
        if answer.state is not None:
            current = self.fight.snapshot()
            if current == answer.state:
                # Every path comes this far alike, so later ones need not look.
                answer.state = None
            else:
                self.fight.restore(answer.state, current)
        self.modifier = answer.modifier
        return answer.value

    def _rolled_onward(self) -> None:
        self.natural = self.onward.natural
        self.modifier = self.onward.modifier

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        if self._is_answered():
            self.natural = self._recall(roll.key)
        else:
            self.onward.total(who, roll, dice, bonus)
            self._rolled_onward()
        return self.natural + bonus + self.modifier

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        if self._is_answered():
            self.natural = self._recall(roll.key)
            return self.answers[self.next - 1].kept
        faces = self.onward.faces(who, roll, dice, bonus)
        self._rolled_onward()
        return faces

    def check(
        self,
        who: Fighter,
        roll: Roll,
        dice: Dice,
        bonus: int,
        goal: int,
        critical: int = NEVER,
        fumble: int = NEVER,
    ) -> int:
        if self._is_answered():
            natural: int = self._recall(roll.key)
            return grade_check(roll, natural, bonus + self.modifier, goal, critical, fumble)
        return self.onward.check(who, roll, dice, bonus, goal, critical, fumble)

    def grade(self, who: Fighter, roll: Roll, dice: Dice, bonus: int, cuts: tuple[int, ...]) -> int:
        if self._is_answered():
            return cuts_reached(self.total(who, roll, dice, bonus), cuts)
        return self.onward.grade(who, roll, dice, bonus, cuts)

    def roll_off(self, tied: list[F], roll: Roll, dice: Dice) -> list[F]:
        if self._is_answered():
            return super().roll_off(tied, roll, dice)
        return self.onward.roll_off(tied, roll, dice)

    def lot(self, count: int) -> int:
        return int(self._recall("")) if self._is_answered() else self.onward.lot(count)

    def _repeats_for(self, who: Fighter, question: Question) -> str | None:
        """What the line said to this question, "" if nothing, and None if it is not the line's to answer."""
        if self.repeats is None or not (who.index == self.owner or question.gm):
            return None
        return self.repeats.get(question.key, "")

    def bar(self, option: Option | Fighter, reason: str) -> None:
        if isinstance(option, Option) and self.is_retracing():
            self.barred[option.id] = option

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        if self._is_answered():
            chosen = self._recall(question.key)
            for option in options:
                if option.id == chosen:
                    return option
            if chosen not in self.barred:
                raise Diverged
            return cast(AnyOption, self.barred[chosen])
        said = self._repeats_for(who, question) if question.usual else None
        if said is not None:
            options = [option for option in options if option.id == said] or options[:1]
        return self.onward.choose(who, question, options, other, about, amount)

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        if self._is_answered():
            name = self._recall(question.key)
            for fighter in self.fight.fighters:
                if fighter.name == name:
                    return cast(F, fighter)
            raise Diverged
        said = self._repeats_for(who, question)
        if said is not None:
            named = [candidate for candidate in candidates if candidate.name == said]
            candidates = named or (candidates[:1] if question.usual else candidates)
        return self.onward.pick(who, question, candidates, about)

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        if self._is_answered():
            return int(self._recall(question.key))
        return self.onward.place(who, question, reach, about)

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        if self._is_answered():
            return int(self._recall(question.key))
        return self.onward.number(who, question, low, high, about)

    def merge(self, place: str, carried: object = None) -> None:
        if not self.is_retracing():
            self.onward.merge(place, carried)
