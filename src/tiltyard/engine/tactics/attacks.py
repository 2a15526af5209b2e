"""What one fighter's plain attacks do to another: the first of them, and all those of a round."""

from __future__ import annotations

from typing import final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.forecast import Forecast, Run, kind_of, unpinned_form
from tiltyard.engine.tactics.sparring.deeds import STEADY
from tiltyard.engine.tactics.sparring.repertoire import Repertoire


class FirstAttacks(Forecast):
    """One attack's harm. As in a bout, pins are left out: an enemy goes by what a fighter could do."""

    def between(self, attacker: Fighter, target: Fighter) -> float:
        if len(attacker.pins) + len(target.pins) == 0:
            return self.expect(attacker, target)
        form = unpinned_form if self.effects else kind_of
        note = self.memo.note(form(attacker), form(target), 0)
        if not note.has_mean:
            run = Run(self, attacker, target, 0)
            run.pin({}, {})
            note.keep(run.mean())
        return note.mean


@final
class Onslaught:
    """It holds for any two with the same bearing. A first attack does `first`, or with no effects `bare`."""

    def __init__(
        self, repertoire: Repertoire, attacker: Fighter, target: Fighter, first: float, bare: float
    ) -> None:
        self.first = first
        self.bare = bare
        self.pace = self._once_unshielded = self._once_spent = repertoire.pace(attacker, target)
        self._shields = [] if self.pace is STEADY else repertoire.shields_of(target)
        if self._absorbed(target) > 0:
            self._once_unshielded = repertoire.pace(attacker, target, once_bare=True)
        self._supplies = repertoire.finite_needs(target)
        if self.supplies_left(attacker) > 0:
            self._once_spent = repertoire.pace(attacker, target, once_spent=True)

    def harm(self, target: Fighter) -> float:
        """In a round."""
        return self._in_a_round(self.first, target)

    def added_by_effects(self, target: Fighter) -> float:
        """It is below 0 if they hinder the attacker."""
        return 0.0 if self.first == self.bare else self.harm(target) - self._in_a_round(self.bare, target)

    def _in_a_round(self, first: float, target: Fighter) -> float:
        if self.pace is STEADY:
            return first
        absorbed = self._absorbed(target)
        if absorbed <= 0:
            return self.pace.harm(first)
        # A shield that runs out is worth no more than so much more vigor.
        vigor = max(1, target.vigor())
        return max(self.pace.harm(first), self._once_unshielded.harm(first) * vigor / (vigor + absorbed))

    def _absorbed(self, target: Fighter) -> float:
        """The harm that what is left of its shields will take."""
        absorbed = 0.0
        for name, harm in self._shields:
            absorbed += harm * getattr(target, name)
        return absorbed

    def wear(self, target: Fighter, harm: float) -> float:
        """What the attacks take off its shields, while so much harm gets through."""
        absorbed = self._absorbed(target)
        return min(absorbed, max(0.0, self._once_unshielded.harm(self.first) - harm)) if absorbed > 0 else 0.0

    def supplies_left(self, attacker: Fighter) -> int:
        """The most that it has of any finite supply without which its attack would go otherwise."""
        most = 0
        for name in self._supplies:
            left: int = getattr(attacker, name)
            most = max(most, left)
        return most

    def share_supplied(self) -> float:
        """How much of the harm would be lost without those supplies."""
        now, later = self.pace.harm(self.first), self._once_spent.harm(self.first)
        return 1 - later / now if later < now else 0.0
