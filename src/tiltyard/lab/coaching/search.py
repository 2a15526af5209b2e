"""Searching for a plan one order at a time. Each stage races ideas, dropping the worse as fights go by."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from time import monotonic
from typing import Unpack

from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import InputError
from tiltyard.lab.coaching.advice import Coaching, Worth
from tiltyard.lab.coaching.ideas import Idea, following, ideas_for
from tiltyard.lab.runs.dispatch import Dispatcher, Stint
from tiltyard.lab.runs.jobs import Entry
from tiltyard.lab.runs.stats import Paired, side_by_side
from tiltyard.lab.runs.tally import Batch, Tally
from tiltyard.lab.sides import team_called
from tiltyard.run_options import RunOptions, takes_run_options

SECONDS = 30.0
MOST_SECONDS = 86_400
MOST_ORDERS = 5
# The shares of the time that is left: for the first stage, for each later one, and in all for the search.
FIRST_STAGE, LATER_STAGE, SEARCH = 0.55, 0.45, 0.8
# The share of what is then left that goes on trying the plan without each order.
PRUNING = 0.3
RUNGS = 4
LEAST_FIGHTS = 4
RUNNERS_UP = 10
# An order is kept if it gains this much, and by this many standard errors.
LEAST_GAIN, SURE = 0.01, 1.5
# The search never plays a fight of this number or later.
FRESH = 1_000_000_000
LEAST_FRESH, MOST_FRESH = 40, 20_000


class Side:
    """The encounter under some orders, and who won each fight that it has played."""

    def __init__(self, encounter: Encounter, team: str, ideas: list[Idea]) -> None:
        self.ideas = ideas
        self.team = team
        self.entry = Entry(following(encounter, ideas))
        self.is_own = [member.sheet.team == team for member in encounter.cast]
        self.tally = Tally()
        self.won: list[bool] = []

    def take(self, batch: Batch) -> None:
        self.tally += batch.tally
        self.won += [winner == self.team for winner in batch.winners]

    def score(self) -> float:
        """Wins, and a little for the enemy's share of all harm, which shows in fewer fights."""
        taken = [sums[3] for sums in self.tally.fighters]
        enemy = sum(harm for harm, is_own in zip(taken, self.is_own, strict=False) if not is_own)
        return self.tally.win(self.team).share + 0.5 * enemy / max(1, sum(taken))

    def beside(self, other: Side) -> Paired:
        return side_by_side(self.won, other.won)


class _Coach:
    def __init__(self, encounter: Encounter, team: str, dispatcher: Dispatcher, seconds: float) -> None:
        self.encounter, self.team, self.dispatcher = encounter, team, dispatcher
        self.began, self.seconds = monotonic(), seconds
        self.rate = 0.0
        self.numbered = 0
        self.tried = 0
        # The bar shows time, which is all that is known of the length of the work.
        self.progress, dispatcher.progress = dispatcher.progress, self.report

    def report(self, played: int, _: int) -> None:
        if self.progress:
            self.progress(played, max(played, round(played * self.seconds / (monotonic() - self.began))))

    def left(self, share: float = 1.0) -> float:
        return self.began + share * self.seconds - monotonic()

    def side(self, ideas: list[Idea]) -> Side:
        return Side(self.encounter, self.team, ideas)

    def play(self, sides: Sequence[Side], seconds: float, least: int, most: int = MOST_FRESH) -> None:
        """The same new fights for all of them, for about so long."""
        deadline, played = monotonic() + seconds, 0
        while not self.dispatcher.stopped:
            affordable = int(self.rate * (deadline - monotonic()) / len(sides))
            fights = min(
                most - played, max(least - played, affordable // 2 if affordable > 20 else affordable)
            )
            if fights < 1:
                return
            began = monotonic()
            stints = [Stint(side.entry, self.numbered, self.numbered + fights) for side in sides]
            self.dispatcher.play(stints, lambda n, batch: sides[n].take(batch), int(self.rate * self.left()))
            self.rate = fights * len(sides) / max(1e-6, monotonic() - began)
            self.numbered, played = self.numbered + fights, played + fights

    def race(self, plan: list[Idea], plans: list[list[Idea]], seconds: float) -> list[list[Idea]]:
        """Those of the plans that may beat this one, best first. If any does, the first is sure to."""
        deadline = monotonic() + seconds
        base = self.side(plan)
        affordable = max(RUNNERS_UP, int(self.rate * seconds / 2 / LEAST_FIGHTS))
        running = [self.side(ideas) for ideas in plans[:affordable]]
        self.tried += len(running)
        dropped: list[Side] = []
        for rungs_left in range(RUNGS, 0, -1):
            self.play([base, *running], (deadline - monotonic()) / (rungs_left + 0.5), LEAST_FIGHTS)
            # An order that changed no blow has shown nothing, though it ties with the best there is.
            running = sorted((it for it in running if it.tally != base.tally), key=Side.score, reverse=True)
            keep = max(rungs_left, round(len(running) ** (1 - 1 / rungs_left)))
            running, dropped = running[:keep], running[keep:] + dropped
        # The winner of a race was also its luckiest, so it must win again on new fights.
        final = [self.side(plan), *(self.side(it.ideas) for it in running)]
        self.play(final, deadline - monotonic(), LEAST_FIGHTS)
        gain = final[-1].beside(final[0])
        is_sure = gain.difference() >= LEAST_GAIN and gain.interval(SURE)[0] > 0
        return (
            [side.ideas for side in running + dropped] if is_sure else [plan, *(it.ideas for it in dropped)]
        )

    def search(self) -> list[Idea]:
        ideas = ideas_for(self.encounter, self.team)
        # The first fights are slow while the tactics warm up, and must not set the pace.
        for _ in range(2):
            self.play([self.side([])], self.seconds / 100, 2 * LEAST_FIGHTS)
        plan: list[Idea] = []
        share, misses = FIRST_STAGE, 0
        plans = [[idea] for idea in ideas]
        while plans and len(plan) < MOST_ORDERS and misses < 2 and self.left(SEARCH) > self.seconds / 20:
            ranked = self.race(plan, plans, share * self.left(SEARCH))
            if self.dispatcher.stopped:
                break
            misses += ranked[0] == plan
            plan, share = ranked[0], LATER_STAGE
            runners_up = [it[0] for it in ranked[1:] if it[0] not in plan][:RUNNERS_UP]
            plans = [[idea, *plan] for idea in runners_up]
            if plan:
                plans += [[idea, *plan[1:]] for idea in plan[0].refinements() if not misses]
            else:
                plans += [[idea] for best in runners_up[:2] for idea in best.refinements()]
        return self.pruned(plan) if len(plan) > 1 else plan

    def pruned(self, plan: list[Idea]) -> list[Idea]:
        """Without an order that a later one has made idle. Two can stand in for each other, so one goes."""
        whole, withouts = self.side(plan), self.withouts(plan)
        self.play([whole, *withouts], PRUNING * self.left(), LEAST_FRESH)
        if self.dispatcher.stopped:
            return plan
        best = min(withouts, key=lambda it: whole.beside(it).difference())
        return best.ideas if whole.beside(best).difference() < LEAST_GAIN else plan

    def withouts(self, plan: list[Idea]) -> list[Side]:
        return [self.side([it for it in plan if it is not idea]) for idea in plan]

    def confirm(self, plan: list[Idea]) -> Coaching:
        """The plan beside the encounter as it is, and beside itself without each order."""
        self.numbered = FRESH
        before, after = self.side([]), self.side(plan)
        withouts = self.withouts(plan) if len(plan) > 1 else []
        self.play([before, *([after] if plan else []), *withouts], self.left(), LEAST_FRESH)
        gain = after.beside(before)
        is_better = gain.interval()[0] > 0
        worths = [Worth(idea, after.beside(it)) for idea, it in zip(plan, withouts or [before], strict=False)]
        return Coaching(
            encounter=self.encounter,
            partial=self.dispatcher.stopped,
            terms=self.dispatcher.terms,
            seconds=monotonic() - self.began,
            team=self.team,
            before=before.tally.win(self.team),
            after=(after if is_better else before).tally.win(self.team),
            gain=gain if is_better else Paired(before.tally.fights),
            worths=tuple(worths) if is_better else (),
            tried=self.tried,
        )


@takes_run_options
def coach(
    encounter: Encounter, *, team: str | None = None, seconds: float = SECONDS, **options: Unpack[RunOptions]
) -> Coaching:
    """Search for about so long for a plan that wins more, and measure it on fresh fights."""
    if not 0 < seconds <= MOST_SECONDS:
        raise InputError(
            f"The time to search must be above 0 and at most {MOST_SECONDS:,} seconds, not {seconds:g}."
        )
    team = team_called(team, encounter)
    with Dispatcher(options) as dispatcher:
        coaching = _Coach(encounter, team, dispatcher, seconds)
        plan = coaching.search()
        if dispatcher.stopped and plan:
            # What was found so far is still measured, briefly. A second Ctrl-C insists.
            dispatcher.interrupted, dispatcher.cancel = False, Event()
            coaching.seconds = monotonic() - coaching.began + 1
            return replace(coaching.confirm(plan), partial=True)
        return coaching.confirm(plan)
