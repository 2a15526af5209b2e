"""How a fight went: what each fighter has lost, and where each team stands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tiltyard.engine.fighter import Fighter

if TYPE_CHECKING:
    from tiltyard.engine.system import System


def endurance(fight: System[Any], fighter: Fighter) -> int:
    """All that stands between a fighter and defeat, as its game counts it. To lose any is harm."""
    count = fight._count_of_endurance
    return fighter.vigor() if count is None else count(fighter)


def health(fighters: list[Fighter]) -> float:
    """The share of their full vigor that those still standing have left, from 0 to 1."""
    left = full = 0
    for fighter in fighters:
        if fighter.present or fighter.arrives > 0:
            full += fighter.full_vigor()
            left += max(0, fighter.vigor()) if fighter.is_standing() else 0
    return min(1.0, left / max(1, full))


class Outcome:
    """How a fight went for a team, or is going.

    `score` is 1 for a win, and adds a quarter of how much nearer the team is to a win than to a loss.
    """

    def __init__(self, won: bool, lost: bool, to_win: float, to_lose: float) -> None:
        self.won = won
        self.lost = lost
        self.to_win = to_win
        self.lead = to_lose - to_win
        self.score = float(won) + self.lead / 4


def outcome(fight: System[Any], team: int) -> Outcome:
    name = fight.teams[team]
    to_win, to_lose = health(fight.rivals[team]), health(fight.members[team])
    for goal in fight.goals:
        marks = [fight.fighters[mark] for mark in goal.marks]
        left = health(marks) if marks else max(0.0, 1 - (fight.round - 1) / goal.rounds)
        if goal.team == name:
            to_win = min(to_win, left)
        else:
            to_lose = min(to_lose, left)
    return Outcome(fight.winner == name, fight.winner not in (name, ""), to_win, to_lose)
