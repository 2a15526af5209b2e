"""What a deed is worth after this turn: the harm that it will add or ward off, and what it uses up."""

from __future__ import annotations

import math
from typing import Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.objectives import holds_out
from tiltyard.engine.tactics.race import GUARDED, OPEN, Race
from tiltyard.engine.tactics.sparring.deeds import MOST_ROUNDS, Deed

# What is only foreseen counts for this much, and so does a friend's help.
FORESEEN: Final = 0.8
HELP: Final = 0.7
# A hampered enemy in a bout goes on attacking. One with other actions turns to them, and loses only so much.
STILL_LOST: Final = 0.6
# A cure that the supply could have paid for would have been needed so often.
NEEDED: Final = 0.7


def _total(harms: list[float], lifetime: float, first: int = 0, start: float = 0.5) -> float:
    """Those from round `first` on, if round 0 is at `start`. Luck may end a life at once, or double it."""
    total = 0.0
    for round in range(first, len(harms)):
        total += harms[round] * max(0.0, 1 - (start + round) / (2 * max(0.1, lifetime)))
    return total


class Foresight(Race):
    def later(self, deed: Deed, bearer: Fighter) -> float:
        """What a deed adds and wards off after this turn, through whom it leaves its mark on."""
        if not deed.lingers:
            return 0.0
        is_a_friend = bearer.team == self.fighter.team
        return FORESEEN * (self._for(deed, bearer) if is_a_friend else self._against(deed, bearer))

    def cure_forgone(self, deed: Deed) -> float:
        """What would be gained by keeping its costs for healing, if there are too few for the whole fight."""
        if len(deed.costs) == 0 or deed.healing > 0:
            return 0.0
        most = 0.0
        for cure in self.repertoire.actions(self.repertoire.fresh, self.foe):
            has_a_patient = cure.heals_others or (cure.healing > 0 and self.victim is self.fighter)
            is_scarce = has_a_patient and 0 < cure.uses_left(self.fighter) < self.length
            if is_scarce and any(name in deed.costs for name in cure.costs):
                most = max(most, self.rate * cure.healing - cure.forgone)
        return NEEDED * most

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
        taken *= STILL_LOST if self.dangers.repertoire(enemy).has_actions and not sequel.stuns else 1.0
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
        """A round on guard buys time for friends to attack in. That takes some who are not on guard too.

        One who has no enemy in range is on guard only while it is on its way.
        """
        fight = self.fight
        if len(deed.postures) == 0 or holds_out(fight, self.fighter):
            return 1.0
        friends = [it for it in self.standing if it is not self.fighter]
        on_guard = [it for it in friends if any(it.has(name) for name in deed.postures)]
        idle = [it for it in on_guard if fight.has_target(it, fight.attack_range(it))]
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
        if friend is self.victim:
            # Harm beyond what fells it is nothing to spare, or to fear.
            stake *= min(1.0, max(1, friend.vigor()) / self.taken)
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
