"""A fight as a race between two teams, which says what harm is worth, now and in the rounds to come.

Worth is counted in harm to the enemy. A point of one's own vigor is worth as much as the team deals in the
time that the enemy needs to take it. The shares were fitted by play against other values, in eight games.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.objectives import by_the_clock, holds_out, is_mark, rounds_left
from tiltyard.engine.tactics.sparring.deeds import MOST_ROUNDS, Deed
from tiltyard.engine.tactics.targeting import most_worth_felling

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# Vigor counts for a little less than the race says, and within these odds either way.
CAUTION: Final = 0.8
MOST_LOPSIDED: Final = 6.0
# It counts for more to a team that is behind, by this power of how far.
BEHIND_POWER: Final = 0.3
# To one that holds out against a single enemy, the clock counts this many times more.
LAST_ENEMY_POWER: Final = 3.0
# What is only foreseen counts for this much, and so do a friend's help and harm to another than the target.
FORESEEN: Final = 0.8
HELP: Final = 0.7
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


def _total(harms: list[float], lifetime: float, first: int = 0, start: float = 0.5) -> float:
    """Those from round `first` on, if round 0 is at `start`. Luck may end a life at once, or double it."""
    total = 0.0
    for round in range(first, len(harms)):
        total += harms[round] * max(0.0, 1 - (start + round) / (2 * max(0.1, lifetime)))
    return total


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
        friends: list[Fighter] = [it for it in fight.members[fighter.team] if it.present and not it.is_dead()]
        self.friends = sorted(friends, key=_missing, reverse=True)
        self.standing = [it for it in friends if it.is_standing()] or [fighter]
        self.victim = most_worth_felling(tactics, foe, self.standing)
        self.is_hunted = is_mark(fight, self.victim)
        self.dealt = max(0.1, sum([tactics.danger(it, foe) for it in self.standing], 0.0))
        self.taken = max(0.1, sum([tactics.danger(enemy, self.victim) for enemy in self.enemies], 0.0))
        to_win = _pool(fight, self.enemies, foe) / self.dealt
        to_lose = _pool(fight, friends, self.victim) / self.taken
        self.rate = self._worth_of_vigor(to_win, to_lose)
        self.rounds = min(to_win, to_lose, float(MOST_ROUNDS))
        # Only a close fight is decided by small things, and in a close fight both teams thin out.
        self.length = min(to_win, math.sqrt(to_win * to_lose), rounds_left(fight))

    def _worth_of_vigor(self, to_win: float, to_lose: float) -> float:
        rate = self.dealt / self.taken * math.pow(to_win / to_lose, BEHIND_POWER)
        clock = by_the_clock(self.fight, self.fighter, to_win, to_lose)
        if holds_out(self.fight, self.fighter):
            # Harm to an enemy who will not fall in time spares nothing.
            clock = math.pow(clock, 1 + LAST_ENEMY_POWER / max(1, len(self.enemies)))
        return CAUTION * clock * min(MOST_LOPSIDED, max(1 / MOST_LOPSIDED, rate))

    def blow(self, harm: float, enemy: Fighter) -> float:
        """Overkill is worth nothing, and felling an enemy spares its next attack."""
        vigor = max(1, enemy.vigor())
        share = min(1.0, max(0.0, harm) / vigor)
        spared = share * share * SPARED_BY_FELLING * self.tactics.danger(enemy, self.fighter)
        return share * vigor * (1.0 if enemy is self.foe else self.aside) + self.rate * spared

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

    def later(self, deed: Deed, bearer: Fighter) -> float:
        """What a deed adds and wards off after this turn, through whom it leaves its mark on."""
        if not deed.lingers:
            return 0.0
        is_a_friend = bearer.team == self.fighter.team
        return FORESEEN * (self._for(deed, bearer) if is_a_friend else self._against(deed, bearer))

    def _against(self, deed: Deed, enemy: Fighter) -> float:
        sequel, lifetime = self.repertoire.sequel(deed, enemy), self.lifetime(enemy)
        first = deed.rounds_covered(enemy)
        dealt = _total(sequel.withers, lifetime, first) + _total(sequel.recoils, lifetime, first)
        if enemy is self.foe:
            helpers = [it for it in self.standing if it is not self.fighter and self.can_get_at(it, enemy)]
            help = HELP * sum([math.sqrt(self.might(it)) for it in helpers], 0.0)
            dealt += _total(sequel.own, lifetime, max(1, first), 0.0)
            dealt += help * _total(sequel.helped, lifetime, first)
        else:
            # An attack on the foe may have paved the way for the next.
            dealt += min(0.0, _total(self.repertoire.sequel(deed, self.foe).own, self.length, 1, 0.0))
        if dealt > 0:
            # The more it adds, the sooner the enemy falls.
            dealt *= max(0, enemy.vigor()) / (max(0, enemy.vigor()) + dealt)
        is_far_off = not any(self.can_get_at(enemy, it) for it in self.standing)
        taken = _total(sequel.hits, lifetime, max(int(is_far_off), first))
        return dealt - self.rate * (taken + _total(sequel.suffers, lifetime, 0, 0.0))

    def _for(self, deed: Deed, friend: Fighter) -> float:
        sequel, lifetime = self.repertoire.sequel(deed, self.foe), self.lifetime(friend)
        worth = _total(sequel.withers, lifetime) - self.rate * _total(sequel.suffers, lifetime, 0, 0.0)
        if deed.is_boon:
            start = 1.0 if friend is self.fighter else 0.5
            worth += self.might(friend) * _total(sequel.helped, lifetime, 0, start)
        else:
            worth += _total(sequel.own, lifetime, 1 + self._rounds_busy(deed), 0.0)
        if deed.only_costs:
            # A supply is used once, whoever attacks.
            return worth - self.rate * _total(sequel.hits, lifetime)
        respite = self._use_of_a_respite(deed)
        attacks = [self._when_attacked(deed, friend, it, lifetime, respite) for it in self.enemies]
        return worth + sum(attacks, 0.0)

    def _use_of_a_respite(self, deed: Deed) -> float:
        """A round on guard buys time for friends to attack in. That takes some who are not on guard too."""
        if len(deed.postures) == 0 or holds_out(self.fight, self.fighter):
            return 1.0
        friends = [it for it in self.standing if it is not self.fighter]
        idle = [it for it in friends if any(it.has(name) for name in deed.postures)]
        if len(idle) == len(friends):
            return 0.0
        return 1 - sum([self.tactics.danger(it, self.foe) for it in idle], 0.0) / self.dealt

    def _when_attacked(
        self, deed: Deed, friend: Fighter, enemy: Fighter, lifetime: float, respite: float
    ) -> float:
        """Enemies turn to the easier target, and in time to any of the team."""
        sequel, worth = self.repertoire.sequel(deed, enemy), 0.0
        in_time = float(friend is self.victim) if self.is_hunted else 1 / len(self.standing)
        stake = self.rate * (respite if sum(sequel.hits, 0.0) < 0 else 1.0)
        for harms, rate in ((sequel.hits, -stake), (sequel.recoils, 1.0)):
            if len(harms) > 0:
                share = self.attention(enemy, friend, GUARDED if rate * sum(harms, 0.0) > 0 else OPEN)
                at_once = max(harms[0], -self.tactics.danger(enemy, friend))
                worth += rate * (share * at_once + (share + in_time) / 2 * _total(harms, lifetime, 1))
        return worth

    def _rounds_busy(self, deed: Deed) -> int:
        """For how long the fighter has far better to do than attack, and gains nothing by a better attack."""
        rounds = 0.0
        for other in self.dangers.threats(self.fighter, self.foe):
            if other.harm > 2 * other.forgone and not deed.only_costs:
                rounds = max(rounds, other.uses_left(self.fighter))
        return int(min(rounds, float(MOST_ROUNDS)))
