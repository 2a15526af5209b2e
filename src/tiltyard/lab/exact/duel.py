"""The exact odds of two fighters, toe to toe to the end."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event
from time import thread_time
from typing import TYPE_CHECKING, Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.fighter import NOBODY
from tiltyard.engine.positions import has_positions
from tiltyard.errors import InputError, TooLarge
from tiltyard.lab.exact.attack import checked_seconds
from tiltyard.lab.exact.duel_states import Explorer
from tiltyard.lab.exact.pairing import Pair, named_pair, set_aside
from tiltyard.lab.report.exhibit import Chart, Exhibit, Listing, Series, percent
from tiltyard.lab.report.result import Result, assumptions, inputs
from tiltyard.lab.runs.dispatch import BATCH_SECONDS
from tiltyard.lab.sides import fighters_called
from tiltyard.run_options import DUEL_SECONDS, ROUND_LIMIT, Progress

if TYPE_CHECKING:
    from tiltyard.lab.exact.chain import Solution

SECONDS = DUEL_SECONDS
MOST_STATES = 1_000_000
PATIENCE = 2.0
# The limit is in processor time, so that other work does not decide it. The clock gets this much more.
BUSY_MACHINE = 4
# States less likely than this wait, and are followed only if together they pass GOOD_ENOUGH.
UNLIKELY = 1e-17
GOOD_ENOUGH = 1e-11
WORTH_REPORTING = 1e-6


@dataclass(frozen=True, kw_only=True)
class DuelOdds(Result):
    """`win`, `draw` and `unresolved` sum to 1. `stalled` is the part of `draw` that never ends.

    `rounds` is the mean length of the duels that end. `left` is each fighter's chance to win with
    so much vigor.
    """

    win: dict[str, float]
    draw: float
    unresolved: float
    stalled: float
    dead: dict[str, float]
    left: dict[str, dict[int, float]]
    rounds: float | None
    first: str | None
    states: int
    round_limit: int | None

    def json(self) -> dict[str, Any]:
        return {
            "win": self.win,
            "draw": self.draw,
            "unresolved": self.unresolved,
            "stalled": self.stalled,
            "dead": self.dead,
            "rounds": self.rounds,
            "first": self.first,
            "states": self.states,
            "round_limit": self.round_limit,
            "partial": self.partial,
            **assumptions(self.encounter),
        }

    def exhibit(self) -> Exhibit:
        one, other = self.win
        summary = ["Stopped early."] if self.partial else []
        summary.append(
            f"{one} wins {percent(self.win[one])} of duels, and {other} {percent(self.win[other])}."
        )
        if self.rounds is not None:
            summary.append(f"A duel that ends lasts {self.rounds:.2f} rounds on average.")
        if self.stalled:
            summary.append(f"In {percent(self.stalled)} neither can ever finish the other, which is a draw.")
        if self.round_limit:
            summary.append(
                f"These rules count rounds, so a duel undecided after round {self.round_limit} is a draw."
            )
        if self.unresolved:
            summary.append(f"Not followed, and given to neither: a chance of {self.unresolved:.2g}.")
        rows = [(name, f"{chance:.4%}", f"{self.dead[name]:.4%}") for name, chance in self.win.items()]
        if self.draw:
            rows.append(("(draw)", f"{self.draw:.4%}", ""))
        charts = [
            Chart(
                "bars",
                "Who wins",
                "Fighter",
                "Chance",
                (one, other),
                (Series("Wins", tuple(self.win.values())),),
            )
        ]
        if amounts := [amount for left in self.left.values() for amount in left]:
            scale = range(min(amounts), max(amounts) + 1)
            series = tuple(
                Series(name, tuple(left.get(n, 0.0) for n in scale)) for name, left in self.left.items()
            )
            bearable = f"{self.encounter.system.game.harm.capitalize()} that the winner could still take"
            charts.append(
                Chart("columns", "How close it is", bearable, "Chance", tuple(map(str, scale)), series)
            )
        return Exhibit(
            f"{one} against {other}",
            tuple(summary),
            (Listing("Fighter", ("Fighter", "Wins", "Dies"), tuple(rows)),),
            tuple(charts),
            inputs(self.encounter, first=self.first or "by the rules", states=f"{self.states:,}"),
        )


def duel_odds(
    encounter: Encounter,
    one: str,
    other: str,
    *,
    first: str | None = None,
    seconds: float = SECONDS,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> DuelOdds:
    """Solve the duel from the rules and the tactics. One that needs more than `seconds` raises TooLarge.

    `progress` counts states, and its total grows as they are found.
    """
    deadline = thread_time() + checked_seconds(seconds)
    horizon, sharing = 1, True
    while True:
        pair = _duelists(encounter, one, other, first)
        opener = None if first is None else fighters_called([pair.one, pair.other], first)[0]
        explorer = Explorer(
            *pair, horizon, sharing, ROUND_LIMIT, BUSY_MACHINE * max(deadline - thread_time(), 0.001)
        )
        try:
            if not explorer.start(opener.index if opener else NOBODY) and opener:
                raise InputError(f"The rules of this encounter never let {opener.name} act first.")
        except TooLarge:
            raise _too_large(explorer) from None
        solution, stopped = _explore(explorer, deadline, progress, cancel)
        if solution is not None:
            break
        sharing = sharing and not explorer.missharing
        if explorer.telling_round:
            horizon = min(max(explorer.telling_round, 2 * horizon), ROUND_LIMIT + 1)

    names = (pair.one.name, pair.other.name)
    left: dict[str, dict[int, float]] = {name: {} for name in names}
    dead = dict.fromkeys(names, 0.0)
    draw = solution.stalled
    for (winner, vigor, *deaths, _), chance in sorted(solution.ends.items()):
        if winner == NOBODY:
            draw += chance
        else:
            left[names[winner]][vigor] = left[names[winner]].get(vigor, 0.0) + chance
        for name, died in zip(names, deaths, strict=True):
            dead[name] += chance * died
    return DuelOdds(
        encounter=encounter,
        partial=stopped,
        win={name: _tidy(sum(left[name].values())) for name in names},
        draw=_tidy(draw),
        unresolved=min(1.0, solution.unresolved),
        stalled=_tidy(solution.stalled),
        dead={name: _tidy(chance) for name, chance in dead.items()},
        left=left,
        rounds=solution.rounds,
        first=opener.name if opener else None,
        states=len(explorer.states),
        round_limit=ROUND_LIMIT if horizon > ROUND_LIMIT else None,
    )


def _tidy(chance: float) -> float:
    """Without the last digits' rounding error, so that a certainty is 1."""
    return min(1.0, float(f"{chance:.13g}"))


def _duelists(encounter: Encounter, one: str, other: str, first: str | None) -> Pair:
    """A saved fight that has come down to these two goes on from its very turn."""
    pair = fight, a, b = named_pair(encounter.start(), one, other)
    for fighter in (a, b):
        if not fighter.is_standing():
            raise InputError(f"{fighter.name} is already out of the fight.")
    alone = a.team != b.team and all(
        fighter in (a, b) or not (fighter.arrives or (fighter.present and fighter.takes_turns()))
        for fighter in fight.fighters
    )
    unplaced = not has_positions(fight) and not fight.goals
    if (
        encounter.position
        and first is None
        and alone
        and unplaced
        and a.present
        and b.present
        and not fight.over
    ):
        return pair
    pair = set_aside(encounter, one, other)
    # Toe to toe, each knows where the other is.
    pair.one.hidden = pair.other.hidden = False
    return pair


def _explore(
    explorer: Explorer, deadline: float, progress: Progress | None, cancel: Event | None
) -> tuple[Solution | None, bool]:
    """The solution, and whether it was stopped early. None if a shortcut proved unsound."""
    from tiltyard.lab.exact.chain import solve

    threshold, began = UNLIKELY, thread_time()
    while True:
        stopped = spent = False
        explorer.follow_from(threshold)
        try:
            while not (stopped or spent) and explorer.advance(BATCH_SECONDS):
                if progress:
                    progress(explorer.position, len(explorer.queue))
                stopped = bool(cancel and cancel.is_set())
                spent = _is_hopeless(explorer, began, deadline)
        except TooLarge:
            spent = True
        except KeyboardInterrupt:
            stopped = True
            explorer.drop_unfinished()
        if explorer.is_void():
            return None, False
        solution = solve(explorer)
        if spent and solution.unresolved > WORTH_REPORTING:
            raise _too_large(explorer)
        if stopped or spent or sum(solution.frontier.values()) <= GOOD_ENOUGH:
            return solution, stopped
        for state, chance in solution.frontier.items():
            explorer.reach[state] = chance
        threshold /= 100


def _is_hopeless(explorer: Explorer, began: float, deadline: float) -> bool:
    """Out of time or room, or the states already queued would take several times what is left."""
    now = thread_time()
    needed = (now - began) * (len(explorer.queue) / explorer.position - 1)
    far_off = now - began > PATIENCE and needed > 3 * (deadline - now)
    return far_off or now > deadline or len(explorer.states) > MOST_STATES


def _too_large(explorer: Explorer) -> TooLarge:
    found = f"{len(explorer.states):,} states and counting" if explorer.position else "its opening alone"
    return TooLarge(
        f"This duel is too large to solve exactly in the time allowed ({found}). Pin a choice with "
        "--choose KEY=OPTION, allow more --seconds, or use simulate, with --set NAME.count=0 for those who "
        "stay out."
    )
