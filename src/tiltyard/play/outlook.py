"""Looking ahead from a prompt: the questions that an answer leads to, and its exact odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tiltyard.dice import Dice
from tiltyard.engine.asks import NEVER, Option, Question, Roll, cuts_reached, grade_check
from tiltyard.engine.branching import BranchingTable
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.hexes import Reach
from tiltyard.engine.rolling import RollingTable
from tiltyard.engine.table import Table
from tiltyard.errors import InputError, TooLarge
from tiltyard.play.fight import LiveFight
from tiltyard.play.line import Line
from tiltyard.play.prompts import Prompt
from tiltyard.play.stage import Run, Stage, stands_alone
from tiltyard.play.table import Given, Heard
from tiltyard.play.viewer import GM, Viewer

F = TypeVar("F", bound=Fighter)
AnyOption = TypeVar("AnyOption", bound=Option)

MOST_PATHS = 4000
SAMPLES = 1000


@dataclass(frozen=True)
class Harm:
    """What the rest of an action does to one fighter: the chance of harm, its mean, the chance to go down."""

    fighter: int
    chance: float
    mean: float
    down: float


@dataclass(frozen=True)
class Odds:
    """`harms` leaves out those who are safe. Unless `exact`, the figures are from SAMPLES tries."""

    exact: bool
    harms: Sequence[Harm]


class Outlook:
    """A private copy of a live fight at its prompt, so it can be used from another thread."""

    def __init__(self, live: LiveFight, viewer: Viewer = GM) -> None:
        if live.prompt is None:
            raise InputError("Nothing is being asked.")
        self.prompt = live.prompt
        self.viewer = viewer
        self.position = live.position
        self.pending = live.moment.pending
        self.stage = Stage(live.encounter, live.position)
        self.vigor = [fighter.vigor() for fighter in live.fight.fighters]
        self.was_down = [fighter.is_down() for fighter in live.fight.fighters]

    def line(self, value: str, also: Mapping[str, str] | None = None) -> Line:
        """The line that `LiveFight.answer` would make of these."""
        keyed = [(self.prompt.key, value), *(also or {}).items()] if self.prompt.kind != "roll" else []
        return Line(self.prompt.owner, self.viewer, keyed=keyed, whole=also is not None)

    def _run(self, line: Line) -> Run:
        pending = self.pending
        return self.stage.run(
            self.position, pending.tape, pending.controls, Given(line), halt=True, listen=True
        )

    def questions(self, line: Line) -> list[tuple[Prompt, Any]]:
        """The owner's questions that a line meets before any roll, each with its answer.

        A last one that the line leaves open has None.
        """
        run = self._run(line)
        met = [(heard.prompt, heard.value) for heard in run.table.heard or () if heard.fresh]
        met += [(run.prompt, None)] if run.prompt is not None and run.prompt.kind != "roll" else []
        return [(prompt, value) for prompt, value in met if self._is_own(prompt)]

    def _is_own(self, prompt: Prompt) -> bool:
        return self.viewer.gm if prompt.gm else prompt.owner == self.prompt.owner

    def odds(self, line: Line) -> Odds | None:
        """The odds of the rest of this action, given a line. The tactics make the choices that it leaves.

        It is None where a GM's edit in mid-action makes the step impossible to retrace.
        """
        heard = self._run(line).table.heard or []
        if len(self.stage.fight.fighters) != len(self.position.cast):
            return None
        try:
            try:
                return self._exact(heard, line)
            except TooLarge:
                return self._estimate(heard, line)
        except _Diverged:
            return None

    def _exact(self, heard: list[Heard], line: Line) -> Odds:
        table = BranchingTable(self.stage.fight, False, MOST_PATHS)
        retrace = _Retrace(table, heard, line)
        sums: dict[int, list[float]] = {}
        table.explore(
            self.position.state, lambda _: self._step(retrace), lambda _: self._add(sums, table.weight())
        )
        return Odds(True, [Harm(index, *figures) for index, figures in sorted(sums.items())])

    def _estimate(self, heard: list[Heard], line: Line) -> Odds:
        retrace = _Retrace(RollingTable(self.stage.fight), heard, line)
        sums: dict[int, list[float]] = {}
        for _ in range(SAMPLES):
            self.stage.fight.restore(self.position.state)
            self._step(retrace)
            self._add(sums, 1 / SAMPLES)
        return Odds(False, [Harm(index, *figures) for index, figures in sorted(sums.items())])

    def _step(self, retrace: "_Retrace") -> None:
        retrace.next = 0
        if stands_alone(self.pending.tape):
            self.stage.edit(retrace, self.pending.tape[0])
        else:
            self.stage.fight.step(retrace)
        if retrace.next < len(retrace.heard):
            raise _Diverged

    def _add(self, sums: dict[int, list[float]], weight: float) -> None:
        for fighter, before, was_down in zip(
            self.stage.fight.fighters, self.vigor, self.was_down, strict=True
        ):
            lost = before - fighter.vigor()
            falls = not was_down and fighter.is_down()
            if lost > 0 or falls:
                figures = sums.setdefault(fighter.index, [0.0, 0.0, 0.0])
                figures[0] += weight
                figures[1] += weight * lost
                figures[2] += weight * falls


class _Diverged(Exception):
    pass


class _Retrace(Table):
    """Gives the answers that were heard, and then leaves it to another table."""

    def __init__(self, onward: Table, heard: list[Heard], line: Line) -> None:
        super().__init__(onward.fight)
        self.onward = onward
        self.heard = heard
        self.line = line
        self.next = 0

    def _recall(self, key: str) -> Any:
        heard = self.heard[self.next]
        if heard.prompt.key != key:
            raise _Diverged
        self.next += 1
        # This brings in the GM's edits and the tactics' memory.
        self.fight.restore(heard.state)
        if heard.prompt.kind == "roll":
            self.natural, self.modifier = heard.value.total, heard.modifier
        return heard.value

    def _rolled(self) -> None:
        self.natural, self.modifier = self.onward.natural, self.onward.modifier

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        if self.next < len(self.heard):
            self._recall(roll.key)
        else:
            self.onward.total(who, roll, dice, bonus)
            self._rolled()
        return self.natural + bonus + self.modifier

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        if self.next < len(self.heard):
            return tuple(self._recall(roll.key).kept)
        faces = self.onward.faces(who, roll, dice)
        self._rolled()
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
        if self.next < len(self.heard):
            self._recall(roll.key)
            return grade_check(roll, self.natural, bonus + self.modifier, goal, critical, fumble)
        return self.onward.check(who, roll, dice, bonus, goal, critical, fumble)

    def grade(self, who: Fighter, roll: Roll, dice: Dice, bonus: int, cuts: tuple[int, ...]) -> int:
        if self.next < len(self.heard):
            return cuts_reached(self.total(who, roll, dice, bonus), cuts)
        return self.onward.grade(who, roll, dice, bonus, cuts)

    def roll_off(self, tied: list[F], roll: Roll, dice: Dice) -> list[F]:
        if self.next < len(self.heard):
            return super().roll_off(tied, roll, dice)
        return self.onward.roll_off(tied, roll, dice)

    def lot(self, count: int) -> int:
        return int(self._recall("")) if self.next < len(self.heard) else self.onward.lot(count)

    def _repeated(self, who: Fighter, question: Question, ids: list[str]) -> str | None:
        """What a whole line would say to a later question, as it does at the table."""
        line = self.line
        if not line.whole or not (who.index == line.owner or question.gm):
            return None
        return (
            line.earlier[question.key]
            if line.earlier.get(question.key) in ids
            else ids[0]
            if question.usual
            else None
        )

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        ids = [option.id for option in options]
        if self.next < len(self.heard):
            chosen = self._recall(question.key)
            if chosen not in ids:
                raise _Diverged
        else:
            chosen = self._repeated(who, question, ids) if question.usual else None
        if chosen is not None:
            options = [options[ids.index(chosen)]]
        return self.onward.choose(who, question, options, other, about, amount)

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        fighters: list[F] = self.fight.fighters
        if self.next < len(self.heard):
            name = self._recall(question.key)
        else:
            name = self._repeated(who, question, [candidate.name for candidate in candidates])
        if name is not None:
            candidates = [fighter for fighter in fighters if fighter.name == name]
        return self.onward.pick(who, question, candidates, about)

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        if self.next < len(self.heard):
            return int(self._recall(question.key))
        return self.onward.place(who, question, reach, about)

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        if self.next < len(self.heard):
            return int(self._recall(question.key))
        return self.onward.number(who, question, low, high, about)

    def merge(self, place: str, carried: object = None) -> None:
        if self.next >= len(self.heard):
            self.onward.merge(place, carried)
