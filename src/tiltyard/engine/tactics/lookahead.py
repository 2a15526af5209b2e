"""Looking ahead from a decision: each option is played out many times, on dice that are not the real ones.

The fights are imagined as the team knows them, and their dice are seeded from what it knows. So an answer
depends on the decision alone: not on the run's seed, on what is hidden, or on what was asked before.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.outcome import Outcome
from tiltyard.engine.questions import ACTION, ATTACK, DESTINATION, END, MOVE, TARGET
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered, Diverged
from tiltyard.engine.tables.table import Intent
from tiltyard.engine.tactics.gauges import costs_of, stock_of
from tiltyard.engine.tactics.imagining import ROUNDS_TO_THE_END, Imagining, Resolve, View
from tiltyard.engine.tactics.pointless import is_a_flourish, is_a_pass, is_idle, only_wastes

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# So few still standing are played to the end. More are judged two rounds on: that is quicker and less noisy.
SMALL_CAST: Final = 4
ROUNDS_AHEAD: Final = 2
# The most fights for one option: the first over the square of a small cast, the second over a larger one.
SMALL_EFFORT: Final = 5200
LARGE_EFFORT: Final = 360
# Fewer are played where they are long: together they have about so many steps at most.
MOST_STEPS: Final = 8000
FIRST_LOOK: Final = 8
# With a lead like this a large fight is as good as decided, and no longer worth thinking about.
DECIDED: Final = 0.6
# So many fights are played to the end, to see whether an option does more than put off a defeat.
LONG_LOOK: Final = 24
# An option must lead the usual one by so many standard errors in the end, or by more to stop early.
CONFIDENT: Final = 1.3
CERTAIN: Final = 3.0
ANSWERS_KEPT: Final = 20_000

# A habit is kept up so many times, since a rule might put its question for as long as it gets one answer.
HABIT: Final = 20
PLAIN_ACTIONS: Final = (ATTACK.id, MOVE.id)


class _Rival:
    """An option, with how much better than the usual one it has done on the same dice."""

    def __init__(self, answer: Any, decision: Decision, habit: Resolve | None = None) -> None:
        self.answer = answer
        self.habit = habit
        self.decision = decision
        self.fights = 0
        self.sum = 0.0
        self.squares = 0.0
        self.has_saved_a_fight = False
        # The part of its gains that brought a win nearer, and did not just keep a defeat off.
        self.ground_gained = 0.0

    def add(self, table: Imagining, went: Outcome, usual: Outcome) -> None:
        gain = table.worth(went) - table.worth(usual)
        self.fights += 1
        self.sum += gain
        self.squares += gain * gain
        self.has_saved_a_fight |= went.won and not usual.won
        self.ground_gained += usual.to_win - went.to_win

    def mean(self) -> float:
        return self.sum / self.fights

    def error(self) -> float:
        """A few fights can look alike by chance, so their spread is taken to be at least a little."""
        spread = max(0.0, self.squares - self.sum * self.mean()) + 0.02
        return sqrt(spread / (self.fights - 1) / self.fights)


def _effort(cast: int, steps_in_the_first_look: int) -> int:
    """The most fights for one option."""
    if cast > SMALL_CAST:
        return LARGE_EFFORT // cast
    return min(SMALL_EFFORT // max(2, cast) ** 2, MOST_STEPS * FIRST_LOOK // max(1, steps_in_the_first_look))


def _has_paid_to_move(decision: Decision) -> bool:
    """Whether it took an action such as a dash, which would be wasted by staying put."""
    return any(it.key == ACTION.key and it.value != MOVE.id for it in decision.answers)


class Lookahead:
    """Thinks on the fight itself, which it leaves as it found it."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.table = Imagining(fight)
        self.answers: dict[object, Any] = {}

    def best(
        self, decision: Decision, who: Fighter, key: str, answers: list[Any], meant: Intent | None
    ) -> Any:
        """The first of the answers is the usual one, which stands unless another is clearly better.

        It is played out as it was `meant`.
        """
        if key == DESTINATION.key and _has_paid_to_move(decision):
            answers = [answers[0], *[cell for cell in answers[1:] if cell != who.at]]
        if len(answers) < 2:
            return answers[0]
        with View(self.fight, who) as view:
            so_far = tuple([(it.value, it.kept) for it in decision.answers])
            cast = len(view.known)
            if cast > SMALL_CAST and abs(view.now.lead) > DECIDED:
                return answers[0]
            self.table.rounds = ROUNDS_AHEAD if view.standing > SMALL_CAST else ROUNDS_TO_THE_END
            asked = (view.state, decision.start, so_far, who.index, key, tuple(answers))
            if asked not in self.answers:
                if len(self.answers) >= ANSWERS_KEPT:
                    self.answers.clear()
                rivals = [_Rival(answer, view.after(decision, key, answer)) for answer in answers]
                rivals[0].decision.intent = meant
                if cast <= SMALL_CAST and key not in (ACTION.key, TARGET.key) and isinstance(answers[0], str):
                    # Some options pay only when they are taken again and again.
                    rivals += [
                        _Rival(it.answer, it.decision, (who, key, it.answer, HABIT)) for it in rivals[1:]
                    ]
                try:
                    self.answers[asked] = self._settle(rivals, decision, key, view)
                except Diverged:
                    self.answers[asked] = answers[0]
            return self.answers[asked]

    def wins(self, decision: Decision, who: Fighter, answers: list[Answered], numbers: range) -> list[bool]:
        """Which of these fights the team wins, after answers given in a row. It may raise Diverged."""
        with View(self.fight, who) as view:
            seed = view.seed()
            self.table.rounds = ROUNDS_TO_THE_END
            after = view.after(decision, answers[0].key, answers[0].value)
            after.answers[-1].forced = answers[0].forced
            after.answers.extend(answers[1:])
            return [self.table.play(after, who.team, seed + n).won for n in numbers]

    def _settle(self, rivals: list[_Rival], decision: Decision, key: str, view: View) -> Any:
        usual, seed = rivals[0], view.seed()
        others = self._worth_racing(rivals[1:], decision, key, view, seed)
        best = self._race(usual, others, view, seed) if len(others) else usual
        if best is usual or self._was_hasty(usual, best, view.who, key, seed):
            return usual.answer
        return self._plainly(best, rivals, decision, view, seed) if key == ACTION.key else best.answer

    def _plainly(self, best: _Rival, rivals: list[_Rival], decision: Decision, view: View, seed: int) -> Any:
        """The plainest action that does what the best one does."""
        if is_a_pass(self.table, best.decision, view.after(decision, ACTION.key, END.id), view, seed):
            # An attack is never given up for that, since the turn can be ended after it.
            return ATTACK.id if rivals[0].answer == ATTACK.id else END.id
        plainer = [] if best.answer in PLAIN_ACTIONS else [it for it in rivals if it.answer in PLAIN_ACTIONS]
        for rival in plainer:
            if is_a_flourish(self.table, best.decision, rival.decision, view, seed):
                return rival.answer
        return best.answer

    def _worth_racing(
        self, rivals: list[_Rival], decision: Decision, key: str, view: View, seed: int
    ) -> list[_Rival]:
        rivals = [it for it in rivals if not is_idle(self.table, it.decision, view, seed)]
        if key != ACTION.key:
            return rivals
        ending = view.after(decision, key, END.id)
        return [it for it in rivals if not only_wastes(self.table, it.decision, ending, view, seed)]

    def _race(self, usual: _Rival, rivals: list[_Rival], view: View, seed: int) -> _Rival:
        """Each stage plays twice as many fights, with the better half of those still in the running."""
        table, team, cast = self.table, view.who.team, len(view.known)
        table.steps = 0
        first = [table.play(usual.decision, team, seed + number) for number in range(FIRST_LOOK)]
        if cast > SMALL_CAST and all(it.won for it in first):
            return usual
        most = max(2 * FIRST_LOOK, _effort(cast, table.steps))
        played, until = 0, max(FIRST_LOOK, most // 8)
        while True:
            for number in range(played, until):
                dice = seed + number
                went = first[number] if number < FIRST_LOOK else table.play(usual.decision, team, dice)
                for rival in rivals:
                    rival.add(table, table.play(rival.decision, team, dice, rival.habit), went)
            hopeful = [
                it for it in rivals if it.squares > 0 and it.mean() + it.error() * (until < most / 3) > 0
            ]
            rivals = sorted(hopeful, key=_Rival.mean, reverse=True)[: (len(rivals) + 1) // 2]
            if len(rivals) == 0:
                return usual
            lead = rivals[0].mean() / rivals[0].error()
            if until >= most or (lead > CERTAIN and len(rivals) == 1):
                is_losing = sum([it.lead for it in first], 0.0) < FIRST_LOOK * view.now.lead
                stays = lead <= CONFIDENT or self._drags_on(usual, rivals[0], view.who, seed, is_losing)
                return usual if stays else rivals[0]
            played, until = until, min(most, 2 * until)

    def _drags_on(self, usual: _Rival, best: _Rival, who: Fighter, seed: int, is_losing: bool) -> bool:
        """Whether it only puts off the end. Two rounds on, running always looks better than losing."""
        table = self.table
        if table.rounds == ROUNDS_TO_THE_END:
            return not best.has_saved_a_fight
        if not is_losing or best.ground_gained > best.sum / 2:
            return False
        table.rounds = ROUNDS_TO_THE_END
        plain, wins = [
            len([n for n in range(LONG_LOOK) if table.play(it.decision, who.team, seed + n).won])
            for it in (usual, best)
        ]
        table.rounds = ROUNDS_AHEAD
        return wins < max(1, plain)

    def _was_hasty(self, usual: _Rival, best: _Rival, who: Fighter, key: str, seed: int) -> bool:
        """One that gives up the turn's blow, or spends something, must also beat doing so later.

        Where the tactics would never do it, doing it now beats them, however wastefully.
        """
        table, afterwards = self.table, (who, key, best.answer, 1)
        if isinstance(best.answer, str) and self._spends(usual, best, who, seed):
            return self._loses_a_rematch(usual, best, who, seed, afterwards)
        if table.rolls_this_turn(best.decision, seed) or not table.rolls_this_turn(usual.decision, seed):
            return False
        walks_off = usual.answer == ATTACK.id and best.answer == MOVE.id
        return self._loses_a_rematch(usual, best, who, seed, afterwards if walks_off else None)

    def _loses_a_rematch(
        self, usual: _Rival, best: _Rival, who: Fighter, seed: int, resolve: Resolve | None
    ) -> bool:
        table, later = self.table, _Rival(usual.answer, usual.decision)
        # It won the race partly by luck, so these are other fights.
        for number in range(best.fights, 2 * best.fights):
            now = table.play(best.decision, who.team, seed + number, best.habit)
            then = table.play(usual.decision, who.team, seed + number, resolve)
            later.add(table, then, now)
        # A fight that is cut short hides what the thing would be worth afterwards, so doubt keeps it.
        return later.mean() >= (0 if self.table.rounds == ROUNDS_TO_THE_END else -CERTAIN * later.error())

    def _spends(self, usual: _Rival, best: _Rival, who: Fighter, seed: int) -> bool:
        self.table.finish_step(usual.decision, seed)
        kept = stock_of(who)
        self.table.finish_step(best.decision, seed)
        return len(costs_of(kept, stock_of(who))) > 0
