"""Following a step one stretch at a time, and checking a duel's shortcuts."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final

from tiltyard.engine.fighter import DONE, WAITING, Fighter
from tiltyard.engine.state import Snapshot, declared
from tiltyard.engine.system import System
from tiltyard.engine.tables.branching import BranchingTable, Trunk
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import Table

WHOLE_STEP: Final = Trunk([], 0, 1.0, Fraction(1))
NEAR_ROUNDS: Final = 10
TWIN_ROUNDS: Final = 1000
TWIN_DUELS: Final = 400


class Stepper(BranchingTable):
    """A stretch runs from a step's start, or from one of its merges, to the next merge or its end."""

    def __init__(self, fight: System[Any], seconds: float) -> None:
        super().__init__(fight, False, 0, seconds)
        self.outcomes: dict[object, float] = {}
        self.rolling = RollingTable(fight)
        self.rule: Callable[[Table], Any] = self._step
        fighter = type(fight).game.fighter
        carried = declared(fighter, "CARRIED")
        self.passing = [place for place, name in enumerate(declared(fighter)) if name not in carried]

    def _step(self, table: Table) -> None:
        self.fight.step(table)

    def stretch(self, start: Snapshot, trunk: Trunk, visit: Callable[[Any], None]) -> dict[object, Trunk]:
        """Visit the paths that end the step, and return those that come to a merge."""
        self.waiting = {}
        self.trunk = trunk if trunk is WHOLE_STEP else Trunk(trunk.readings, trunk.merges, 1.0, trunk.exact)
        self.forks = []
        self._follow(start, self.rule, visit)
        while self._turn():
            self._follow(start, self.rule, visit)
        return self.waiting

    def without_harm(self, state: Snapshot) -> Snapshot:
        """A state less the fields that fighters carry from fight to fight, such as hit points."""
        return (state[0], *[tuple([values[place] for place in self.passing]) for values in state[1:]])

    def goes_alike(self, start: Snapshot, trunk: Trunk, other_start: Snapshot, other_trunk: Trunk) -> bool:
        return self._outcomes(start, trunk) == self._outcomes(other_start, other_trunk)

    def _outcomes(self, start: Snapshot, trunk: Trunk) -> dict[object, float]:
        self.outcomes = {}
        for key, merged in self.stretch(start, trunk, self._note_outcome).items():
            self.outcomes[key] = merged.weight
        return self.outcomes

    def _note_outcome(self, _: Any) -> None:
        state = self.fight.snapshot()
        self.outcomes[state] = self.outcomes.get(state, 0.0) + self.weight()

    def telling_round(self, state: Snapshot, horizon: int, round_limit: int, number: int) -> int:
        """Play a step twice with the same dice, once in a later round. That round if it went otherwise."""
        later = round_limit - horizon + 1
        ahead = 1 + (number // 2) % (later if number % 2 else min(later, NEAR_ROUNDS))
        usual = self._played(state, horizon, 0, number)
        return 0 if self._played(state, horizon, ahead, number) == usual else horizon + ahead

    def _played(self, state: Snapshot, horizon: int, ahead: int, number: int) -> Snapshot:
        fight = self.fight
        fight.restore(state)
        fight.round = horizon + ahead
        self.rolling.reseed(0, number)
        fight.step(self.rolling)
        fight.round -= ahead
        return fight.snapshot()

    def rotate(self, one: Fighter, other: Fighter) -> bool:
        """Recast a duel that `other` opens as one that `one` opened and sat out. False if it is not such."""
        if self.fight.order != (other.index, one.index):
            return False
        self.fight.order = (one.index, other.index)
        one.progress = DONE
        return True

    def may_rotate(self, opening: Snapshot, one: Fighter, other: Fighter, round_limit: int) -> bool:
        """Whether sample duels go the same with and without `rotate`, as they do if turns just alternate."""
        fight = self.fight
        rounds = 0
        agreed = False
        for number in range(TWIN_DUELS):
            fight.restore(opening)
            self.rolling.reseed(0, number)
            fight.step(self.rolling)
            opened = fight.snapshot()
            if rounds < TWIN_ROUNDS and self.rotate(one, other):
                rotated = self._played_out(one, other, number, round_limit + 1)
                length = fight.round - int(other.progress == WAITING)
                fight.restore(opened)
                real = self._played_out(one, other, number, round_limit)
                rounds += fight.round
                if fight.over:
                    agreed = rotated == real and length == fight.round
                    if not agreed:
                        break
        fight.restore(opening)
        return agreed

    def _played_out(self, one: Fighter, other: Fighter, number: int, round_limit: int) -> object:
        self.rolling.reseed(1, number)
        self.rolling.attack_rolls = 0
        self.rolling.play_out(round_limit)
        return (self.fight.winner, one.vigor(), other.vigor(), self.rolling.attack_rolls)
