"""A fight as a race between two teams, which says what harm is worth and how long each fighter will last.

Worth is counted in harm to the enemy. A point of one's own vigor is worth as much as the team deals in the
time that the enemy needs to take it. The shares were fitted by play against other values, in eight games.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.objectives import by_the_clock, holds_out, is_mark, rounds_left
from tiltyard.engine.tactics.sparring.deeds import MOST_ROUNDS, Spread
from tiltyard.engine.tactics.targeting import most_worth_felling

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# Where a friend can take the blows instead, vigor counts for a little less than the race says.
CAUTION: Final = 0.8
# It counts within these odds either way.
MOST_LOPSIDED: Final = 6.0
# It counts for more to a team that is behind, by this power of how far.
BEHIND_POWER: Final = 0.3
# To one that holds out against a single enemy, the clock counts this many times more.
LAST_ENEMY_POWER: Final = 3.0
# Harm to another than the target counts for this much.
ASIDE: Final = 0.7
# That is less if the target's fall would win the fight.
OFF_THE_MARK: Final = 0.4
# Felling an enemy spares this much of a round's harm.
SPARED_BY_FELLING: Final = 0.75
# The share of an enemy's attacks that go to its likely victim and to another: as usual, and once it guards.
OPEN: Final = (1.0, 0.2)
GUARDED: Final = (0.6, 0.05)
# A boon is taken to do no more than so many times what it did to the copy that it was tried on.
MOST_MIGHT: Final = 3.0
# One who has spent its move will have at least this much again.
LEAST_MOVE: Final = 3


def _missing(fighter: Fighter) -> int:
    return fighter.full_vigor() - fighter.vigor()


def _pool(fight: System[Any], team: list[Fighter], target: Fighter) -> float:
    """The vigor that a team can lose before it has lost. If its target is a mark, only the marks' counts."""
    is_hunted = is_mark(fight, target)
    return float(max(1, sum([max(0, it.vigor()) for it in team if not is_hunted or is_mark(fight, it)])))


class Race:
    """As one standing fighter sees it, who is going for `foe`. The enemy is going for `victim`."""

    def __init__(self, tactics: Tactics, fighter: Fighter, foe: Fighter) -> None:
        self.fight = fight = tactics.fight
        self.tactics = tactics
        self.dangers = tactics._dangers
        self.repertoire = self.dangers.repertoire(fighter)
        self.fighter = fighter
        self.foe = foe
        self.aside = OFF_THE_MARK if is_mark(fight, foe) else ASIDE
        self.enemies: list[Fighter] = fight.enemies(fighter)
        members: list[Fighter] = fight.members[fighter.team]
        friends = [it for it in members if it.present and not it.is_dead()]
        self.friends = sorted(friends, key=_missing, reverse=True)
        self.standing = [it for it in friends if it.is_standing()] or [fighter]
        self.victim = most_worth_felling(tactics, foe, self.standing)
        self.is_hunted = is_mark(fight, self.victim)
        self.dealt = max(0.1, sum([tactics.danger(it, foe) for it in self.standing], 0.0))
        self.taken = max(0.1, sum([tactics.danger(enemy, self.victim) for enemy in self.enemies], 0.0))
        # The race outlasts effects. If they counted, each curse on the enemy would make the next look better.
        dealt = self._without_effects(self.dealt, self.standing, foe)
        taken = self._without_effects(self.taken, self.enemies, self.victim)
        to_win, to_lose = _pool(fight, self.enemies, foe) / dealt, _pool(fight, friends, self.victim) / taken
        self.rate = self._worth_of_vigor(dealt / taken, to_win, to_lose)
        self.rounds = min(to_win, to_lose, float(MOST_ROUNDS))
        # Only a close fight is decided by small things, and in a close fight both teams thin out.
        self.length = min(to_win, math.sqrt(to_win * to_lose), rounds_left(fight))

    def _without_effects(self, harm: float, team: list[Fighter], target: Fighter) -> float:
        return max(0.1, harm - sum([self.dangers.owed_to_effects(it, target) for it in team], 0.0))

    def _worth_of_vigor(self, odds: float, to_win: float, to_lose: float) -> float:
        rate = min(MOST_LOPSIDED, max(1 / MOST_LOPSIDED, odds * math.pow(to_win / to_lose, BEHIND_POWER)))
        bears_it_all = len(self.standing) == 1 or (self.is_hunted and self.fighter is self.victim)
        return rate * (1.0 if bears_it_all else CAUTION) * self._by_the_clock(to_win, to_lose)

    def _by_the_clock(self, to_win: float, to_lose: float) -> float:
        """To one who holds out, harm to an enemy spares nothing in the fights that go the distance."""
        if not holds_out(self.fight, self.fighter):
            return by_the_clock(self.fight, self.fighter, to_win, to_lose)
        if_close = max(to_win, math.sqrt(to_win * to_lose))
        return 1 + math.pow(
            if_close / rounds_left(self.fight), 1 + LAST_ENEMY_POWER / max(1, len(self.enemies))
        )

    def blow(self, harm: float, spread: Spread, enemy: Fighter) -> float:
        """Overkill is worth nothing, and felling an enemy spares its next attack."""
        dealt, fells = spread.against(max(1, enemy.vigor()), max(0.0, harm))
        spared = fells * SPARED_BY_FELLING * self.tactics.danger(enemy, self.fighter) if fells > 0 else 0.0
        return dealt * (1.0 if enemy is self.foe else self.aside) + self.rate * spared

    def might(self, friend: Fighter) -> float:
        """Its attack, in the fighter's own. Even the harmless have some."""
        theirs, own = self.dangers.attacking(friend, self.foe), self.dangers.attacking(self.fighter, self.foe)
        return min(MOST_MIGHT, (max(0.0, theirs) + 0.2) / (max(0.0, own) + 0.2))

    def can_get_at(self, one: Fighter, other: Fighter) -> bool:
        fight = self.fight
        if fight.map is None:
            return True
        return fight.distance(one, other) <= fight.attack_range(one) + max(fight.move_points(one), LEAST_MOVE)

    def attention(self, enemy: Fighter, friend: Fighter, shares: tuple[float, float]) -> float:
        """The share of the enemy's next turn that will go to this friend. Nobody is put off a mark."""
        if not self.can_get_at(enemy, friend):
            return 0.0
        if friend is not self.victim and self.can_get_at(enemy, self.victim):
            return 0.0 if self.is_hunted else shares[1]
        within_reach = len([it for it in self.standing if it is not friend and self.can_get_at(enemy, it)])
        if friend is self.victim:
            return 1.0 if self.is_hunted or within_reach == 0 else shares[0]
        return 1 / (1 + within_reach)

    def lifetime(self, fighter: Fighter) -> float:
        """In rounds. Each team fells one enemy after another, and part of the last round is wasted."""
        if fighter is self.foe:
            harm = self.dealt
        elif fighter.team == self.fighter.team:
            harm = sum(
                [self.attention(it, fighter, OPEN) * self.tactics.danger(it, fighter) for it in self.enemies],
                0.0,
            )
        else:
            return (self.length + min(self.length, (self.foe.vigor() + fighter.vigor()) / self.dealt)) / 2
        return min(self.length, fighter.vigor() / max(0.01, harm) + 0.3)
