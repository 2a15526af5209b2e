"""Looking ahead from a prompt: the questions that an answer leads to, and its exact odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tiltyard.engine.outcome import Harms, endurance
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered, Diverged
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.errors import InputError, TooLarge
from tiltyard.play.live.fight import LiveFight
from tiltyard.play.live.line import Line
from tiltyard.play.live.prompts import Prompt
from tiltyard.play.live.runner import Run, Runner
from tiltyard.play.live.table import Given
from tiltyard.play.live.tape import stands_alone
from tiltyard.play.live.viewer import GM, Viewer

MOST_PATHS = 3000
SAMPLES = 500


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


class Preview:
    """A private copy of a live fight at its prompt, so it can be used from another thread."""

    def __init__(self, live: LiveFight, viewer: Viewer = GM) -> None:
        if live.prompt is None:
            raise InputError("Nothing is being asked.")
        self.prompt = live.prompt
        self.viewer = viewer
        self.position = live.position
        self.pending = live.moment.pending
        self.runner = Runner(live.encounter, live.position)
        self.before = [endurance(live.fight, fighter) for fighter in live.fight.fighters]
        self.was_down = [fighter.is_down() for fighter in live.fight.fighters]

    def line(self, value: str, also: Mapping[str, str] | None = None) -> Line:
        """The line that `LiveFight.answer` would make of these."""
        keyed = [(self.prompt.key, value), *(also or {}).items()] if self.prompt.kind != "roll" else []
        return Line(self.prompt.owner, self.viewer, keyed=keyed, whole=also is not None)

    def _run(self, line: Line) -> Run:
        pending = self.pending
        return self.runner.run(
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
        run = self._run(line)
        fight = self.runner.fight
        if len(fight.fighters) != len(self.position.cast):
            return None
        was_edited = any("edit" in entry for entry in self.pending.tape)
        tape = self.pending.tape
        decision = Decision(
            self.position.state,
            _answers(run, was_edited),
            step=partial(self.runner.edit, entry=tape[0]) if stands_alone(tape) else None,
            edited=fight.snapshot() if was_edited and run.prompt is not None else None,
            owner=self.prompt.owner,
            repeats=line.earlier if line.whole else None,
        )
        try:
            try:
                return self._exact(decision)
            except TooLarge:
                return self._estimate(decision)
        except Diverged:
            return None

    def _exact(self, decision: Decision) -> Odds:
        table = BranchingTable(self.runner.fight, False, MOST_PATHS)
        table.impatient = True
        harms = Harms(table.fight, self.before, self.was_down)
        table.explore(decision.start, decision.resume, lambda _: harms.add(table.weight()))
        return _odds(harms, exact=True)

    def _estimate(self, decision: Decision) -> Odds:
        table = RollingTable(self.runner.fight)
        harms = Harms(table.fight, self.before, self.was_down)
        for _ in range(SAMPLES):
            table.fight.restore(decision.start)
            decision.resume(table)
            harms.add(1 / SAMPLES)
        return _odds(harms, exact=False)


def _answers(run: Run, was_edited: bool) -> list[Answered]:
    heard = run.table.heard or []
    answers = []
    for one in heard:
        value, kept = (one.value.total, one.value.kept) if one.prompt.kind == "roll" else (one.value, ())
        state = one.state if was_edited or one is heard[-1] else None
        answers.append(Answered(one.prompt.key, value, one.modifier, state, kept))
    return answers


def _odds(harms: Harms, *, exact: bool) -> Odds:
    return Odds(exact, [Harm(index, *figures) for index, figures in sorted(harms.sums.items())])
