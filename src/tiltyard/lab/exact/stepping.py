"""Following a step one stretch at a time, and checking a duel's shortcuts."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final

from tiltyard.engine.fighter import DONE, WAITING, Fighter
from tiltyard.engine.state import Snapshot, declared
from tiltyard.engine.system import System
from tiltyard.engine.tables.branching import BranchingTable, Trunk, Unwind
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import Table

WHOLE_STEP: Final = Trunk([], 0, 1.0, Fraction(1))
NEAR_ROUNDS: Final = 10
TWIN_ROUNDS: Final = 1000
TWIN_DUELS: Final = 400
# A known passage is checked whenever the harm taken is new, and at one use in so many.
CHECK_PASSAGE_EVERY: Final = 499
SAME_CHANCE: Final = 1e-12
PASSAGE_BEGINS: Final = object()

# From an `alike` to the next merge: for each way that it can end, the readings of one path, and its chance.
Passage = list[tuple[list[Any], float]]


class Stepper(BranchingTable):
    """A stretch runs from a step's start, or from one of its merges, to the next merge or its end.

    If it `reuses` passages, and one proves to go otherwise than was promised, it `is_misled`.
    """

    def __init__(self, fight: System[Any], seconds: float, reuses: bool) -> None:
        super().__init__(fight, False, 0, seconds)
        self.outcomes: dict[object, float] = {}
        self.rolling = RollingTable(fight)
        self.rule: Callable[[Table], Any] = self._step
        fighter = type(fight).game.fighter
        carried = declared(fighter, "CARRIED")
        self.passing = [place for place, name in enumerate(declared(fighter)) if name not in carried]
        self.carried = [place for place, name in enumerate(declared(fighter)) if name in carried]
        self.reuses = reuses
        self.is_misled = False
        self.passages: dict[object, Passage] = {}
        self.passage_key: object = None
        self.awaits_passage = False
        self.passages_reused = 0
        self.harms_checked: set[object] = set()

    def _step(self, table: Table) -> None:
        self.fight.step(table)

    def stretch(self, start: Snapshot, trunk: Trunk, visit: Callable[[Any], None]) -> dict[object, Trunk]:
        """Visit the paths that end the step, and return those that come to a merge."""
        self.awaits_passage = self.reuses
        merges = self._every_path(start, trunk, visit)
        key = self.passage_key
        self.passage_key, self.awaits_passage = None, False
        if key is None:
            return merges
        if key in self.passages:
            return self._through(start, trunk, self.passages[key])
        if abs(sum([it.weight for it in merges.values()], -1.0)) < SAME_CHANCE:
            self.passages[key] = [(it.readings[len(trunk.readings) :], it.weight) for it in merges.values()]
        return merges

    def alike(self, key: object) -> None:
        if self.reuses:
            self.trail.append(PASSAGE_BEGINS)
        is_before_all_dice = self.merges == self.trunk.merges and len(self.forks) == 0
        if self.awaits_passage and is_before_all_dice:
            self.passage_key, self.awaits_passage = key, False
            if key in self.passages:
                raise Unwind

    def merge(self, place: str, carried: object = None) -> None:
        """What was chosen within a passage keeps no paths apart."""
        if PASSAGE_BEGINS in self.trail:
            del self.trail[self.trail.index(PASSAGE_BEGINS) :]
        super().merge(place, carried)

    def _every_path(self, start: Snapshot, trunk: Trunk, visit: Callable[[Any], None]) -> dict[object, Trunk]:
        self.waiting = {}
        self.trunk = trunk if trunk is WHOLE_STEP else Trunk(trunk.readings, trunk.merges, 1.0, trunk.exact)
        self.forks = []
        self._follow(start, self.rule, visit)
        while self._turn():
            self._follow(start, self.rule, visit)
        return self.waiting

    def _through(self, start: Snapshot, trunk: Trunk, passage: Passage) -> dict[object, Trunk]:
        """Follow one path for each way that the passage can end."""
        merges: dict[object, Trunk] = {}
        self.waiting = merges
        for readings, chance in passage:
            self.trunk, self.forks = Trunk(trunk.readings + readings, trunk.merges, chance, trunk.exact), []
            self._follow(start, self.rule, self._stray)
            self.is_misled |= len(self.forks) > 0
        if self._is_check_due(start):
            true = self._every_path(start, trunk, self._stray)
            self.is_misled |= true.keys() != merges.keys() or any(
                abs(true[key].weight - merges[key].weight) > SAME_CHANCE for key in true
            )
        return merges

    def _stray(self, _: Any) -> None:
        self.is_misled = True

    def _is_check_due(self, start: Snapshot) -> bool:
        harm = tuple([values[place] for values in start[1:] for place in self.carried])
        is_new = harm not in self.harms_checked
        self.harms_checked.add(harm)
        self.passages_reused += 1
        return is_new or self.passages_reused % CHECK_PASSAGE_EVERY == 0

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
