"""What an encounter's objectives mean to one fighter."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from tiltyard.engine.fighter import Fighter

if TYPE_CHECKING:
    from tiltyard.engine.system import System


def is_mark(fight: System[Any], fighter: Fighter) -> bool:
    """Whether felling it helps to meet an objective."""
    for goal in fight.goals:
        for mark in goal.marks:
            if mark == fighter.index:
                return True
    return False


def has_marks(fight: System[Any]) -> bool:
    for goal in fight.goals:  # noqa: SIM110 - a generator costs an allocation
        if len(goal.marks) > 0:
            return True
    return False


def holds_out(fight: System[Any], fighter: Fighter) -> bool:
    """Whether its team wins by lasting some rounds."""
    for goal in fight.goals:  # noqa: SIM110 - a generator costs an allocation
        if goal.rounds > 0 and goal.team == fight.teams[fighter.team]:
            return True
    return False


def rounds_left(fight: System[Any]) -> float:
    """Until some team has held out, with half of this round. Infinite if none can."""
    least = inf
    for goal in fight.goals:
        if goal.rounds > 0:
            least = min(least, max(0, goal.rounds - fight.round) + 0.5)
    return least


def has_deadline(fight: System[Any], fighter: Fighter) -> bool:
    return not holds_out(fight, fighter) and rounds_left(fight) < inf


def by_the_clock(fight: System[Any], fighter: Fighter, to_win: float, to_lose: float) -> float:
    """How many times its usual worth a team's vigor has, if it would win or fall in so many rounds.

    It is worth more where holding out is the quicker win, and little where it cannot run out in time.
    """
    left = rounds_left(fight)
    if holds_out(fight, fighter):
        return max(1.0, to_win / left)
    share = min(1.0, left / max(0.01, to_lose))
    return share * share
