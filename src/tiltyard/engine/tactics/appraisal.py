"""What one deed would be worth in the fight as it stands, and what it would cost."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.foresight import Foresight
from tiltyard.engine.tactics.objectives import holds_out, is_mark
from tiltyard.engine.tactics.rehearsal import Rehearsal
from tiltyard.engine.tactics.sparring.deeds import Deed
from tiltyard.engine.tactics.touch import Touch

if TYPE_CHECKING:
    from tiltyard.engine.tactics.usual import Tactics

MOST_TARGETS_TRIED: Final = 4
# What does no harm at once must beat attacking by this much, since the best of several guesses flatters.
MARGIN: Final = 1.15
# A bout shows only part of what it is worth to wear down a shield. This much more is counted.
WEAR: Final = 0.6
# A hit does at least so many times the mean harm of an attack.
A_HIT: Final = 1.2
# Healing that can run out is kept until this much of it would take.
LEAST_TAKEN: Final = 0.75
# One who has more than this share of its vigor, and would last more than so many rounds, is in no hurry.
HALE: Final = 0.6
SAFE_ROUNDS: Final = 3


class Appraisal(Foresight):
    """The fighter could make this `share` of an attack instead."""

    def __init__(self, tactics: Tactics, fighter: Fighter, foe: Fighter, share: float) -> None:
        super().__init__(tactics, fighter, foe)
        self.share = share

    def price(self, deed: Deed) -> float:
        forgone = self.forgone(deed)
        takes_the_attack = forgone > 0 or (forgone == 0 and deed.forgone == 0)
        if takes_the_attack and deed.harm == 0:
            forgone = max(0.0, self.as_the_foe_is(forgone) + self.wear(deed))
        times = self.share * (1.0 if deed.harm > 0 else MARGIN)
        price = times * self.blow(forgone, deed.forgone_spread, self.foe) if forgone > 0 else forgone
        return price + self.cure_forgone(deed)

    def forgone(self, deed: Deed) -> float:
        """The attack's harm that it costs in this turn, in which there may be more to come."""
        return deed.forgone - self.repertoire.sequel(deed, self.foe).rest_of_the_turn()

    def wear(self, deed: Deed) -> float:
        """What the attack that it forgoes would take off the foe's shields."""
        if deed.is_remedy:
            return 0.0
        return WEAR * self.dangers.onslaught(self.fighter, self.foe).wear(self.foe, deed.forgone)

    def as_the_foe_is(self, harm: float) -> float:
        """An attack's harm in a bout, where the foe has no effects. A guard takes only a share of it."""
        if len(self.foe.effects) == 0:
            return harm
        attacks, fresh = self.dangers.first_attacks, self.dangers.repertoire(self.foe).fresh
        now, usually = attacks.between(self.fighter, self.foe), attacks.between(self.fighter, fresh)
        return harm * now / usually if 0 <= now < usually else harm + now - usually

    def at_best(self, deed: Deed) -> float:
        """No target makes it worth more, so most deeds need not be tried out."""
        blows = [self.blow(deed.harm, deed.spread, it) for it in self.enemies] if deed.harm > 0 else [0.0]
        cures = sum([self.cure(deed, it) for it in self.friends], 0.0) if deed.healing > 0 else 0.0
        bearers = self.standing if deed.is_boon else self.enemies if deed.is_curse else [self.fighter]
        later = max([self.later(deed, it) for it in bearers])
        harm = sum(blows, 0.0) if deed.hits_several else max(blows)
        return harm + cures + max(0.0, later) + self.relief(deed)

    def try_out(self, deed: Deed) -> tuple[float, Fighter | None]:
        """Its worth at the best target. Running it shows whom it would really touch."""
        preferred = self.recipients(deed)
        rehearsal = Rehearsal(self.fight, self.fighter)
        touch = Touch(self.fight, self.fighter, deed, self.repertoire.gauge)
        best: Fighter | None = None
        most = 0.0
        for _try in range(MOST_TARGETS_TRIED if deed.hits_several or deed.is_curse or deed.is_boon else 1):
            rehearsal.expect(deed.answers, preferred)
            worth = self.worth(deed, touch) if rehearsal.try_out(touch.look) else 0.0
            picked = rehearsal.picked
            if worth > most:
                best, most = picked, worth
            if picked is None or picked not in preferred:
                break
            preferred.remove(picked)
        return most, best

    def recipients(self, deed: Deed) -> list[Fighter]:
        """In the order to try them. A boon goes to one who hits hard, and will last."""
        enemies = [self.foe, *[enemy for enemy in self.enemies if enemy is not self.foe]]
        if not deed.is_boon:
            return enemies + self.friends
        return sorted(self.friends, key=lambda it: -self.might(it) * sqrt(max(0, it.vigor()))) + enemies

    def worth(self, deed: Deed, touch: Touch) -> float:
        me, worth = self.fighter, self.relief(deed)
        for bearer in touch.marked:
            is_meant = (bearer.team != me.team) == deed.is_curse
            worth += self.later(deed, bearer) if is_meant else -abs(self.later(deed, self.foe))
        hit = [it for it in touch.hurt if it.team != me.team and it.is_standing()]
        for enemy in hit:
            worth += self.blow(deed.harm, deed.spread, enemy)
        for friend in [it for it in touch.hurt if it.team == me.team]:
            harm = max(deed.self_harm, deed.harm if deed.hits_several or friend is not me else 0.0)
            worth -= self.rate * harm * (2 if harm >= friend.vigor() else 1)
        for friend in touch.healed:
            worth += self.cure(deed, friend) + (0.0 if friend.is_standing() else deed.forgone)
        return 0.0 if self.waits_for_a_crowd(deed, len(hit)) else worth

    def cure(self, deed: Deed, friend: Fighter) -> float:
        """Nothing is gained if the next blow would fell it all the same."""
        vigor = friend.vigor()
        healed = min(deed.healing, float(friend.full_vigor() - vigor))
        if friend is self.victim and any(
            A_HIT * self.tactics.danger(it, friend) >= vigor + healed for it in self.enemies
        ):
            return 0.0
        if deed.harm == 0 and (self.can_wait_for(deed, friend) or self.loses_ground_by(deed)):
            return 0.0
        is_in_peril = vigor <= 2 * self.taken / len(self.friends)
        return self.rate * healed if is_in_peril or healed >= LEAST_TAKEN * deed.healing else 0.0

    def can_wait_for(self, cure: Deed, patient: Fighter) -> bool:
        """Healing that costs an attack does as much later, while an attack spares more the sooner it is."""
        is_safe = patient.vigor() > max(HALE * patient.full_vigor(), SAFE_ROUNDS * self.taken)
        return is_safe and self.share * self.forgone(cure) > 0

    def loses_ground_by(self, cure: Deed) -> bool:
        """Whether it stands alone, and would heal less than it suffers in the time that it gives up."""
        if len(self.friends) > 1 or self.share < 1 or holds_out(self.fight, self.fighter):
            return False
        return cure.healing < self.taken * self.forgone(cure) / self.dealt

    def relief(self, deed: Deed) -> float:
        """A remedy and the attack that it allows share that attack's worth."""
        return self.dangers.first_attacks.between(self.fighter, self.foe) / 2 if deed.is_remedy else 0.0

    def waits_for_a_crowd(self, deed: Deed, enemies_hit: int) -> bool:
        """An area that would run out is kept for two enemies, by one who has an attack and time to wait.

        On a map only brawlers crowd together, and round a friend who brawls. Nothing is kept from a mark.
        """
        fight = self.fight
        can_wait = deed.hits_several and deed.uses_left(self.fighter) < self.rounds and deed.forgone > 0
        if not can_wait or enemies_hit > 1 or self.fighter.vigor() <= self.taken or is_mark(fight, self.foe):
            return False
        has_a_brawler = any(fight.attack_range(it) <= 1 for it in self.standing)
        if fight.map is not None and has_a_brawler and deed.hits_friends():
            return False
        return len([it for it in self.enemies if fight.map is None or fight.attack_range(it) <= 1]) > 1
