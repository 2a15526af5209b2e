"""A fight as one team knows it, played on with dice that are not the real ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final
from zlib import crc32

from mypy_extensions import i64

from tiltyard.dice import Dice, Rng
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import forget_unknown, knows
from tiltyard.engine.outcome import Outcome, outcome
from tiltyard.engine.questions import END, MOVE, Question, Roll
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


_FIRST_STREAMS: Final[dict[str, int]] = {}


def _first_stream(key: str) -> int:
    """For a kind of roll. It is the same in every process."""
    stream = _FIRST_STREAMS.get(key)
    if stream is None:
        stream = _FIRST_STREAMS[key] = crc32(key.encode()) >> 1
    return stream


class Imagining(RollingTable):
    """Each kind of roll has dice of its own in every turn, so two options meet the same luck.

    Otherwise a potion's roll would hand the attack after it another die, and could win by that alone.
    """

    def __init__(self, fight: System[Any]) -> None:
        super().__init__(fight)
        self.seed = 0
        self.rounds = ROUNDS_TO_THE_END
        self.turn_seeded: i64 = -1
        self.visits: dict[int, int] = {}
        self.steps: i64 = 0
        self.resolve: Resolve | None = None
        # One who gives the plain answer wherever a question has one, and stays where it is.
        self.plain: Fighter | None = None
        # What this turn's dice are seeded with, and the stream that each kind of roll last used.
        self._luck = (0, 0)
        self._streams: dict[str, int] = {}

    def reseed(self, seed: int, number: int) -> None:
        super().reseed(seed, number)
        self._luck = (seed, number)
        self._streams.clear()

    def _take_dice_for(self, roll: Roll) -> None:
        last = self._streams.get(roll.key)
        stream = self._streams[roll.key] = _first_stream(roll.key) if last is None else last + 1
        self.dice_rng.reseed(self._luck[0], self._luck[1], stream)

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        self._take_dice_for(roll)
        return super().total(who, roll, dice, bonus)

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        self._take_dice_for(roll)
        return super().faces(who, roll, dice, bonus)

    def finish_step(self, decision: Decision, seed: int, resolve: Resolve | None = None) -> None:
        self.fight.restore(decision.start)
        self.resolve = resolve
        # The rest of this turn is not seeded again, so an attack meets the same luck after a free action.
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
        self.finish_turn(decision, seed)
        return self.dice_rng.state() != Rng(seed, 0, DICE_STREAM).state()

    def finish_turn(self, decision: Decision, seed: int) -> None:
        self.finish_step(decision, seed)
        fight = self.fight
        for _step in range(fight.steps_in_a_round()):
            if fight.over or self.turn_number() != self.turn_seeded:
                break
            self.take_step()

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
        if who is self.plain and question.usual:
            return options[0]
        resolve = self.resolve
        if resolve is not None and resolve[0] is who and resolve[1] == question.key:
            for option in options:
                if option.id == resolve[2]:
                    self.resolve = (who, resolve[1], resolve[2], resolve[3] - 1) if resolve[3] > 1 else None
                    return option
        chosen = super().choose(who, question, options, other, about, amount)
        stays = who is self.plain and chosen.id == MOVE.id and options[-1].id == END.id
        return options[-1] if stays else chosen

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
