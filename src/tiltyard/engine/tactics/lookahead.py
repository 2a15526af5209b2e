"""Looking ahead from a decision: each option is played out many times, on dice that are not the real ones.

The fights are imagined as the team knows them, and their dice are seeded from what it knows. So an answer
depends on the decision alone: not on the run's seed, on what is hidden, or on what was asked before.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any, Final
from zlib import crc32

from mypy_extensions import i64

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import forget_unknown, knows
from tiltyard.engine.outcome import Outcome, outcome
from tiltyard.engine.questions import ACTION, END, MOVE, TARGET, Option, Question
from tiltyard.engine.secrets import forget_secrets
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered, Diverged
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import AnyOption
from tiltyard.engine.tactics.gauges import stock_of, uses_of
from tiltyard.engine.tactics.targeting import holds_out
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# A small cast is played to the end. A larger one is judged two rounds on, which is quicker and less noisy.
SMALL_CAST: Final = 4
ROUNDS_TO_THE_END: Final = 30
ROUNDS_AHEAD: Final = 2
# The most fights for one option: the first over the square of a small cast, the second over a larger one.
SMALL_EFFORT: Final = 5200
LARGE_EFFORT: Final = 440
# Fewer are played where they are long: together they have about so many steps at most.
MOST_STEPS: Final = 8000
FIRST_LOOK: Final = 8
# With a lead like this a large fight is as good as decided, and no longer worth thinking about.
DECIDED: Final = 0.6
# Two rounds on, running always looks better than losing. After this round, that puts off the end no longer.
LAST_SHORT_LOOK: Final = 12
MOST_OPTIONS: Final = 8
# An option must lead the usual one by so many standard errors in the end, or by more to stop early.
CONFIDENT: Final = 1.3
CERTAIN: Final = 3.0
ANSWERS_KEPT: Final = 20_000

# A habit is kept up so many times, since a rule might put its question for as long as it gets one answer.
HABIT: Final = 20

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

    def finish_step(self, decision: Decision, seed: int) -> None:
        self.fight.restore(decision.start)
        self.resolve = None
        # The rest of this turn has one stream, so an attack meets the same luck after a free action.
        self.seed, self.turn_seeded, self.visits = seed, self.turn_number(), {}
        self.reseed(seed, 0)
        decision.resume(self)

    def play(self, decision: Decision, team: int, seed: int, resolve: Resolve | None = None) -> Outcome:
        fight = self.fight
        self.finish_step(decision, seed)
        self.resolve = resolve
        self.play_out(fight.round + self.rounds)
        return outcome(fight, team)

    def worth(self, decision: Decision, team: int, seed: int, resolve: Resolve | None = None) -> float:
        went = self.play(decision, team, seed, resolve)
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


class _Rival:
    """An option, with how much better than the usual one it has done on the same dice."""

    def __init__(self, answer: Any, decision: Decision, habit: Resolve | None = None) -> None:
        self.answer = answer
        self.habit = habit
        self.decision = decision
        self.fights = 0
        self.sum = 0.0
        self.squares = 0.0

    def add(self, gain: float) -> None:
        self.fights += 1
        self.sum += gain
        self.squares += gain * gain

    def mean(self) -> float:
        return self.sum / self.fights

    def error(self) -> float:
        """A few fights can look alike by chance, so their spread is taken to be at least a little."""
        spread = max(0.0, self.squares - self.sum * self.mean()) + 0.02
        return sqrt(spread / (self.fights - 1) / self.fights)


class Lookahead:
    """Thinks on the fight itself, which it leaves as it found it."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.table = Imagining(fight)
        self.answers: dict[object, Any] = {}

    def best(self, decision: Decision, who: Fighter, key: str, answers: list[Any]) -> Any:
        """The first of the answers is the usual one, which stands unless another is clearly better."""
        if len(answers) < 2:
            return answers[0]
        with _View(self.fight, who) as view:
            so_far = tuple([(it.value, it.kept) for it in decision.answers])
            cast = len(view.known)
            if cast > SMALL_CAST and not self._short_look_helps(who):
                return answers[0]
            self.table.rounds = ROUNDS_AHEAD if cast > SMALL_CAST else ROUNDS_TO_THE_END
            asked = (view.state, decision.start, so_far, who.index, key, tuple(answers))
            if asked not in self.answers:
                if len(self.answers) >= ANSWERS_KEPT:
                    self.answers.clear()
                rivals = [_Rival(answer, view.after(decision, key, answer)) for answer in answers]
                if cast <= SMALL_CAST and key not in (ACTION.key, TARGET.key) and isinstance(answers[0], str):
                    # Some options pay only when they are taken again and again.
                    rivals += [
                        _Rival(it.answer, it.decision, (who, key, it.answer, HABIT)) for it in rivals[1:]
                    ]
                try:
                    usual, seed = rivals[0], view.seed()
                    others = [it for it in rivals[1:] if not self._is_idle(it, view, seed)]
                    best = self._race(usual, others, who, seed, cast) if len(others) else usual
                    can_wait = best is not usual and self._is_better_later(usual, best, who, key, seed)
                    self.answers[asked] = usual.answer if can_wait else best.answer
                except Diverged:
                    self.answers[asked] = answers[0]
            return self.answers[asked]

    def _short_look_helps(self, who: Fighter) -> bool:
        is_late = self.fight.round > LAST_SHORT_LOOK and not holds_out(self.fight, who)
        return not is_late and abs(outcome(self.fight, who.team).lead) <= DECIDED

    def wins(self, decision: Decision, who: Fighter, answers: list[Answered], numbers: range) -> list[bool]:
        """Which of these fights the team wins, after answers given in a row. It may raise Diverged."""
        with _View(self.fight, who) as view:
            seed = view.seed()
            self.table.rounds = ROUNDS_TO_THE_END
            after = view.after(decision, answers[0].key, answers[0].value)
            after.answers[-1].forced = answers[0].forced
            after.answers.extend(answers[1:])
            return [self.table.play(after, who.team, seed + n).won for n in numbers]

    def _race(self, usual: _Rival, rivals: list[_Rival], who: Fighter, seed: int, cast: int) -> _Rival:
        """Each stage plays twice as many fights, with the better half of those still in the running."""
        most = max(2 * FIRST_LOOK, self._effort(usual, who, seed, cast))
        played, until = 0, max(FIRST_LOOK, most // 8)
        while True:
            for number in range(played, until):
                plain = self.table.worth(usual.decision, who.team, seed + number)
                for rival in rivals:
                    rival.add(self.table.worth(rival.decision, who.team, seed + number, rival.habit) - plain)
            hopeful = [
                it for it in rivals if it.squares > 0 and it.mean() + it.error() * (until < most / 3) > 0
            ]
            rivals = sorted(hopeful, key=_Rival.mean, reverse=True)[: (len(rivals) + 1) // 2]
            if len(rivals) == 0:
                return usual
            lead = rivals[0].mean() / rivals[0].error()
            if until >= most or (lead > CERTAIN and len(rivals) == 1):
                return rivals[0] if lead > CONFIDENT else usual
            played, until = until, min(most, 2 * until)

    def _is_idle(self, rival: _Rival, view: _View, seed: int) -> bool:
        """Whether it costs nothing and does nothing. If luck favored that once, it would for ever."""
        self.table.finish_step(rival.decision, seed)
        after, own = self.fight.snapshot(), view.who.index + 1
        return after == view.state and after[own] == rival.decision.start[own]

    def _effort(self, usual: _Rival, who: Fighter, seed: int, cast: int) -> int:
        if cast > SMALL_CAST:
            return LARGE_EFFORT // cast
        self.table.steps = 0
        for number in range(FIRST_LOOK):
            self.table.play(usual.decision, who.team, seed + number)
        return min(SMALL_EFFORT // max(2, cast) ** 2, MOST_STEPS * FIRST_LOOK // max(1, self.table.steps))

    def _is_better_later(self, usual: _Rival, best: _Rival, who: Fighter, key: str, seed: int) -> bool:
        """Where the tactics would never spend something, spending it now beats them, however wastefully."""
        if not isinstance(best.answer, str) or not self._spends(usual, best, who, seed):
            return False
        later = _Rival(usual.answer, usual.decision)
        for number in range(best.fights):
            now = self.table.worth(best.decision, who.team, seed + number, best.habit)
            later.add(
                self.table.worth(usual.decision, who.team, seed + number, (who, key, best.answer, 1)) - now
            )
        # A fight that is cut short hides what the thing would be worth afterwards, so doubt keeps it.
        return later.mean() > (0 if self.table.rounds == ROUNDS_TO_THE_END else -CERTAIN * later.error())

    def _spends(self, usual: _Rival, best: _Rival, who: Fighter, seed: int) -> bool:
        self.table.finish_step(usual.decision, seed)
        kept = stock_of(who)
        self.table.finish_step(best.decision, seed)
        return uses_of(kept, stock_of(who)) > 0


class _View:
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

    def __enter__(self) -> _View:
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


# What is worth trying. The usual answer comes first.


def options_to_try(usual: Option, options: list[Option]) -> list[Any]:
    """Doing nothing is tried only in place of a move: anywhere else it could win by luck alone."""
    others = [it.id for it in options if it is not usual and (it.id != END.id or usual.id == MOVE.id)]
    return [usual.id, *others][:MOST_OPTIONS]


def fighters_to_try(fight: System[Any], who: Fighter, usual: Fighter, candidates: list[Fighter]) -> list[Any]:
    """Of copies that stand equally far off, only the weakest is tried, and last in a crowd the farthest."""
    kinds: dict[object, Fighter] = {}
    for other in [usual, *sorted(candidates, key=lambda it: (fight.distance(who, it), it.vigor()))]:
        if other is usual or other.team == who.team or knows(who, other):
            kind = (
                other.member.group,
                other.team == who.team and other.index,
                fight.distance(who, other) > 1,
            )
            kinds.setdefault(kind, other)
    return [other.name for other in kinds.values()][:MOST_OPTIONS]


def cells_to_try(fight: System[Any], who: Fighter, usual: int, reach: Reach) -> list[Any]:
    """Staying, closing on each of the nearest enemies, and keeping away."""
    enemies: list[Fighter] = sorted(fight.enemies(who), key=lambda it: fight.distance(who, it))
    cells = [usual, int(reach.start), *[reach.toward(enemy.at, 1, True) for enemy in enemies[:2]]]
    if len(enemies):
        cells.append(reach.away([enemy.at for enemy in enemies], enemies[0].at, fight.attack_range(who)))
    return list(dict.fromkeys(cells))


def numbers_to_try(usual: int, low: int, high: int) -> list[Any]:
    return list(dict.fromkeys([usual, low, high, (low + high) // 2, min(high, low + 1)]))
