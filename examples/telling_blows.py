"""A house rule for the roll-under game: a hit that rolls extra damage dice also ignores all protection."""

from tiltyard.systems.rollunder import Combatant, Hit, RollUnder


class TellingBlows(RollUnder):
    def protection(self, target: Combatant, hit: Hit) -> int:
        return 0 if hit.times > 1 else super().protection(target, hit)
