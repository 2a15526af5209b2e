"""A fight as a race: two teams wear each other down, one fighter after another."""

from math import sqrt
from typing import Final

from tiltyard.kit import Forecast, by_the_clock, goals_of, is_mark, rounds_left
from tiltyard.systems.mrpg.rules.fighter import Character
from tiltyard.systems.mrpg.rules.turns import TurnRules

TINY: Final = 0.01


def _hit_points(team: list[Character]) -> int:
    """With one to spare, since others are divided by them."""
    total = 1
    for member in team:
        total += member.hp
    return total


def at_stake(rules: TurnRules, team: list[Character]) -> int:
    """The hit points that a team has to lose. If it has marks, only theirs count."""
    if len(goals_of(rules)) == 0:
        return _hit_points(team)
    return _hit_points([it for it in team if is_mark(rules, it)] or team)


class Race:
    """As one fighter sees it, with `foe` as the next of the enemy to fall.

    `pace` is the harm that its team deals in a round, and `peril` the harm that its team takes.
    `rate` is what a hit point saved is worth in hit points dealt: as much as buys the same time.
    """

    def __init__(self, rules: TurnRules, threat: Forecast, fighter: Character, foe: Character) -> None:
        self.threat = threat
        self.fighter = fighter
        self.foe = foe
        self.friends = rules.friends(fighter)
        self.enemies = rules.enemies(fighter)
        self.rules = rules
        pace = peril = TINY
        for friend in self.friends:
            pace += threat.expect(friend, foe)
        for enemy in self.enemies:
            peril += threat.expect(enemy, fighter)
        ours = at_stake(rules, self.friends)
        theirs = at_stake(rules, self.enemies) if is_mark(rules, foe) else _hit_points(self.enemies)
        self.pace = pace
        self.peril = peril
        to_win, to_lose = theirs / pace, ours / peril
        self.rounds = min(to_win, to_lose, rounds_left(rules))
        self.rate = sqrt(pace / max(1.0, peril) * theirs / ours)
        self.rate *= by_the_clock(rules, fighter, to_win, to_lose)

    def prospects(self, one: Character) -> tuple[float, float]:
        """The rounds until it is the one being attacked, and its stake: the part of its team's harm
        that is still being dealt then. Those who do most for their hit points are felled first."""
        if one is self.foe or is_mark(self.rules, one):
            return 0.0, 1.0
        is_friend = one.team == self.fighter.team
        rival = self.foe if is_friend else self.fighter
        lure = self.threat.expect(one, rival) / max(1, one.hp)
        ahead, silenced = 0, 0.0
        for other in self.friends if is_friend else self.enemies:
            danger = self.threat.expect(other, rival)
            if other is self.foe or danger / other.hp > lure:
                ahead += other.hp
                silenced += danger
        dealt, taken = (self.pace, self.peril) if is_friend else (self.peril, self.pace)
        return ahead / taken, 1 - silenced / dealt

    def toward_felling(self, target: Character, harm: float) -> float:
        """Overkill is worth nothing, but a kill saves the part of a later blow that would be wasted."""
        if harm >= target.hp:
            return target.hp + self.pace / max(1, len(self.friends)) / 2
        return harm * self.prospects(target)[1] if harm > 0 else 0.0
