"""A fight as one team knows it, played on with dice that are not the real ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final
from zlib import crc32

from mypy_extensions import i64

from tiltyard.dice import Rng
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import forget_unknown, knows
from tiltyard.engine.outcome import Outcome, outcome
from tiltyard.engine.questions import Question
from tiltyard.engine.secrets import forget_secrets
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered
from tiltyard.engine.tables.rolling import DICE_STREAM, RollingTable
from tiltyard.engine.tables.table import AnyOption

if TYPE_CHECKING:
    from tiltyard.engine.system import System

ROUNDS_TO_THE_END: Final = 30

# A fighter, a question, the option that it takes when that is next on offer, and how many times.
Resolve = tuple[Fighter, str, str, int]


class Imagining(RollingTable):
    """Every turn has dice of its own, so two options meet the same luck however many dice each takes."""

    def __init__(self, fight: System[Any]) -> None:
        super().__init__(fight)
        self.seed = 0
        self.rounds = ROUNDS_TO_THE_END
        self.turn_seeded: i64 = -1
        self.visits: dict[int, int] = {}
        self.steps: i64 = 0
        self.resolve: Resolve | None = None

    def finish_step(self, decision: Decision, seed: int, resolve: Resolve | None = None) -> None:
        self.fight.restore(decision.start)
        self.resolve = resolve
        # The rest of this turn has one stream, so an attack meets the same luck after a free action.
        self.seed, self.turn_seeded, self.visits = seed, self.turn_number(), {}
        self.reseed(seed, 0)
        decision.resume(self)

    def play(self, decision: Decision, team: int, seed: int, resolve: Resolve | None = None) -> Outcome:
        fight = self.fight
        self.finish_step(decision, seed, resolve)
        self.play_out(fight.round + self.rounds)
        return outcome(fight, team)

    def rolls_this_turn(self, decision: Decision, seed: int) -> bool:
        """Whether any die is rolled between the decision and the end of its turn."""
        self.finish_step(decision, seed)
        unrolled, fight = Rng(seed, 0, DICE_STREAM).state(), self.fight
        for _step in range(fight.steps_in_a_round()):
            if fight.over or self.turn_number() != self.turn_seeded:
                break
            self.take_step()
        return self.dice_rng.state() != unrolled

    def worth(self, went: Outcome) -> float:
        # Cut short, few fights are decided, and those few would drown out the rest.
        return went.score if self.rounds == ROUNDS_TO_THE_END else went.lead + (went.won - went.lost) / 5

    def turn_number(self) -> i64:
        return 2048 * self.fight.round + self.fight.turn + 1

    def take_step(self) -> None:
        fight = self.fight
        turn = self.turn_number()
        if turn != self.turn_seeded and fight.turn >= 0:
            # The count keeps one who acts twice in a round from rolling the same dice twice.
            self.visits[turn] = visit = self.visits.get(turn, 0) + 1
            self.reseed(self.seed + (visit << 48), turn)
        self.turn_seeded = turn
        self.steps += 1
        fight.step(self)

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        resolve = self.resolve
        if resolve is not None and resolve[0] is who and resolve[1] == question.key:
            for option in options:
                if option.id == resolve[2]:
                    self.resolve = (who, resolve[1], resolve[2], resolve[3] - 1) if resolve[3] > 1 else None
                    return option
        return super().choose(who, question, options, other, about, amount)

    def harm(self, source: Fighter | None, target: Fighter, amount: int) -> None:
        """An imagined fight stays out of a simulation's tallies."""


class View:
    """Within it the fight is as one team knows it: other teams have no secrets, no plans and no quirks."""

    def __init__(self, fight: System[Any], who: Fighter) -> None:
        self.fight = fight
        self.who = who
        self.real = fight.snapshot()
        self.out_of_turn = fight.out_of_turn
        self.fighters: list[Fighter] = fight.fighters
        self.choosers = [fighter._chooser for fighter in self.fighters]
        self.known = [fighter.index for fighter in self.fighters if knows(who, fighter)]
        forget_unknown(self.fighters, who)
        forget_secrets(fight, [who.index])
        self.state: Snapshot = fight.snapshot()
        self.now = outcome(fight, who.team)
        self.standing = len([index for index in self.known if self.fighters[index].is_standing()])

    def __enter__(self) -> View:
        self.fight.out_of_turn = False
        for fighter in self.fighters:
            if fighter.team != self.who.team:
                fighter._chooser = None
        return self

    def __exit__(self, *error: object) -> None:
        self.fight.restore(self.real)
        self.fight.out_of_turn = self.out_of_turn
        for fighter, chooser in zip(self.fighters, self.choosers, strict=True):
            fighter._chooser = chooser

    def after(self, decision: Decision, key: str, answer: Any) -> Decision:
        return decision.answered(Answered(key, answer, 0, self.state))

    def seed(self) -> int:
        seen = [self.state[index + 1] for index in self.known]
        return crc32(repr((self.state[0][0], self.who.index, seen)).encode()) << 12
