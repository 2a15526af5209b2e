"""Finding a duel's states and the steps between them."""

from __future__ import annotations

import gc
from collections.abc import Callable
from time import monotonic
from typing import Any, Final

from tiltyard.engine.fighter import NOBODY, WAITING, Fighter
from tiltyard.engine.rounds.places import SeveralTurns, forget_scores, move_places
from tiltyard.engine.state import Snapshot
from tiltyard.engine.system import System
from tiltyard.engine.tables.branching import Trunk
from tiltyard.engine.tables.table import Table
from tiltyard.lab.exact.stepping import WHOLE_STEP, Stepper

# Weights that sum to 1 miss it by less than this through rounding.
ROUNDING: Final = 1e-13
ALWAYS_FOLLOWED: Final = 5000
# A shortcut is checked at every chance at first, and then at one in so many.
FIRST_PROBED: Final = 200
FIRST_PROBES: Final = 3000
PROBE_EVERY: Final = 13
FIRST_SHARES: Final = 8
CHECK_SHARE_EVERY: Final = 499

# The winner's number (NOBODY in a draw), its vigor, whether each of the two is dead, and whether
# the second had still to act in the last round.
End = tuple[int, int, bool, bool, bool]


class Explorer:
    """Follows steps from state to state, merging those that are equal.

    State 0 is the start. Rounds past `horizon` count as that round. With `sharing`, steps that differ only
    in harm taken share what follows a merge, and passages that are alike are sorted out once. These
    shortcuts are checked on samples. One that fails sets `telling_round` or `missharing`, and voids the work.
    Where turns just alternate, both orders use the same states: `rotated` holds the openings recast.
    """

    def __init__(
        self,
        fight: System[Any],
        one: Fighter,
        other: Fighter,
        horizon: int,
        sharing: bool,
        round_limit: int,
        seconds: float,
    ) -> None:
        self.fight = fight
        self.one = one
        self.other = other
        self.horizon = horizon
        self.sharing = sharing
        self.round_limit = round_limit
        # A rule's promise cannot cover a plan, which may go by anything.
        self.table = Stepper(fight, seconds, sharing and one._chooser is None and other._chooser is None)
        self.visit: Callable[[Any], None] = self._visit
        self.has_scores = issubclass(type(fight), SeveralTurns)
        self.first = NOBODY
        self.rotates = False
        self.rotated: dict[int, float] = {}
        self.telling_round = 0
        self.missharing = False
        self.probes = 0
        self.probed: list[Snapshot] = []
        self.shares = 0

        self.numbers: dict[object, int] = {}
        self.states: list[Snapshot] = []
        # For a state in the middle of a step, `states` has the step's start, and this the way there.
        self.trunks: dict[int, Trunk] = {}
        self.ends: dict[int, End] = {}
        self.waiting: list[bool] = []
        self.queued: list[bool] = []
        # The chance of getting there by the steps known so far. It only decides what is followed.
        self.reach: list[float] = []
        self.queue: list[int] = []
        self.position = 0
        self.threshold = 0.0

        self.sources: list[int] = []
        self.targets: list[int] = []
        self.chances: list[float] = []
        self.new_rounds: list[int] = []
        self.lost: dict[int, float] = {}

        self.found: dict[int, float] = {}
        self.round_before = 0
        self.round_field = fight.layout.names.index("round")

    def start(self, first: int) -> bool:
        """Begin where the fight stands, with this fighter to act first. False if the rules never let it."""
        fight = self.fight
        self.first = first
        opening = fight.snapshot()
        self.states.append(opening)
        self.waiting.append(False)
        self.queued.append(True)
        self.reach.append(1.0)
        self.round_before = max(0, fight.round - 1)
        self.found = {}
        if fight.round == 0 and first == NOBODY and self.horizon == 1:
            self.rotates = self.table.may_rotate(opening, self.one, self.other, self.round_limit)
        self.table.explore(opening, self._open, self._visit_opening)
        total = sum(self.found.values())
        if first != NOBODY:
            for key in list(self.found):
                self.found[key] /= total
        self._record(0)
        return total > 0

    def _open(self, table: Table) -> bool:
        fight = self.fight
        if fight.round == 0:
            fight.step(table)
        if self.first == NOBODY:
            return True
        if self.first not in fight.order:
            fight.order = (*fight.order, self.first)
        move_places(fight, [fight.order.index(self.first)], 0)
        self._forget_initiative()
        table.merge("opening")
        # Where teams take turns, the order does not settle it: keep the openings that agree.
        for _ in range(fight.steps_in_a_round()):
            if fight.over or fight.turn != NOBODY:
                break
            fight.step(table)
        return fight.turn == self.first

    def _visit_opening(self, agrees: Any) -> None:
        if agrees:
            recast = self.rotates and self.table.rotate(self.one, self.other)
            number = self._arrive()
            if recast:
                self.rotated[number] = self.rotated.get(number, 0.0) + self.table.weight()

    def follow_from(self, threshold: float) -> None:
        """Queue every waiting state that is at least this likely, and from now on those found."""
        self.threshold = threshold
        for number in range(len(self.states)):
            self._consider(number)

    def _consider(self, number: int) -> None:
        if not self.queued[number] and (number < ALWAYS_FOLLOWED or self.reach[number] >= self.threshold):
            self.queued[number] = True
            self.queue.append(number)

    def advance(self, seconds: float) -> bool:
        """Work for about so long. True while there is more to do."""
        # States hold no cycles, and the collector would go over all of them again and again.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return self._advance(monotonic() + seconds)
        finally:
            if was_collecting:
                gc.enable()

    def _advance(self, until: float) -> bool:
        while self.position < len(self.queue) and not self.is_void():
            self._expand(self.queue[self.position])
            self.position += 1
            if monotonic() > until:
                return True
        if len(self.probed) < FIRST_PROBED:
            self._probe_first_states()
        return False

    def is_void(self) -> bool:
        return self.missharing or self.telling_round > 0

    def _expand(self, number: int) -> None:
        state = self.states[number]
        self.round_before = state[0][self.round_field]
        self.found = {}
        trunk = self.trunks.get(number, WHOLE_STEP)
        merges = self.table.stretch(state, trunk, self.visit)
        self.missharing |= self.table.is_misled
        if len(merges):
            origin = self.table.without_harm(state) if self.sharing else state
            for place, merged in merges.items():
                self.found[2 * self._number_of_merge((origin, place), state, merged)] = merged.weight
        self._record(number)
        if trunk is WHOLE_STEP and self.round_before == self.horizon and self.horizon <= self.round_limit:
            self._check_round(state)

    def _number_of_merge(self, key: object, start: Snapshot, trunk: Trunk) -> int:
        number = self.numbers.get(key, -1)
        if number < 0:
            number = self._add(key, start, True)
            self.trunks[number] = trunk
        elif self.sharing and self.states[number] is not start:
            self.shares += 1
            due = self.shares <= FIRST_SHARES or self.shares % CHECK_SHARE_EVERY == 0
            if due and not self.table.goes_alike(start, trunk, self.states[number], self.trunks[number]):
                self.missharing = True
        return number

    def _visit(self, _: Any) -> None:
        self._arrive()

    def _arrive(self) -> int:
        fight = self.fight
        new_rounds = fight.round - self.round_before
        if fight.over or (fight.round > self.round_limit and self.horizon > self.round_limit):
            number = self._number_of_end()
        else:
            if fight.round > self.horizon:
                fight.round = self.horizon
            self._forget_initiative()
            state = self.table.end_state()
            number = self.numbers.get(state, -1)
            if number < 0:
                number = self._add(state, state, True)
        key = number * 2 + (1 if new_rounds > 0 else 0)
        self.found[key] = self.found.get(key, 0.0) + self.table.weight()
        return number

    def _forget_initiative(self) -> None:
        self.one.initiative = 0
        self.other.initiative = 0
        if self.has_scores:
            forget_scores(self.fight)

    def _number_of_end(self) -> int:
        winner, vigor = NOBODY, 0
        for side, fighter in enumerate([self.one, self.other]):
            if self.fight.winner == self.fight.teams[fighter.team]:
                winner, vigor = side, max(0, fighter.vigor())
        end = (winner, vigor, self.one.is_dead(), self.other.is_dead(), self.other.progress == WAITING)
        number = self.numbers.get(end, -1)
        if number < 0:
            number = self._add(end, (), False)
            self.ends[number] = end
        return number

    def _add(self, key: object, state: Snapshot, goes_on: bool) -> int:
        number = len(self.states)
        self.numbers[key] = number
        self.states.append(state)
        self.waiting.append(goes_on)
        self.queued.append(not goes_on)
        self.reach.append(0.0)
        return number

    def _record(self, source: int) -> None:
        total = 0.0
        for key, chance in self.found.items():
            target = key >> 1
            self.sources.append(source)
            self.targets.append(target)
            self.chances.append(chance)
            self.new_rounds.append(key & 1)
            self.reach[target] += self.reach[source] * chance
            self._consider(target)
            total += chance
        if 1.0 - total > ROUNDING:
            self.lost[source] = 1.0 - total
        self.waiting[source] = False

    def drop_unfinished(self) -> None:
        """After an interrupt, forget whatever was only half written down."""
        size = len(self.reach)
        steps = len(self.new_rounds)
        while steps and self.waiting[self.sources[steps - 1]]:
            steps -= 1
            self.lost.pop(self.sources[steps], 0.0)
        self.states = self.states[:size]
        self.waiting = self.waiting[:size]
        self.sources = self.sources[:steps]
        self.targets = self.targets[:steps]
        self.chances = self.chances[:steps]
        self.new_rounds = self.new_rounds[:steps]

    def _check_round(self, state: Snapshot) -> None:
        if len(self.probed) < FIRST_PROBED:
            self.probed.append(state)
            if len(self.probed) == FIRST_PROBED:
                self._probe_first_states()
        elif self.position % PROBE_EVERY == 0:
            self._probe(state)

    def _probe_first_states(self) -> None:
        for state in self.probed:
            for _ in range(FIRST_PROBES // len(self.probed)):
                self._probe(state)

    def _probe(self, state: Snapshot) -> None:
        if not self.is_void():
            self.probes += 1
            self.telling_round = self.table.telling_round(state, self.horizon, self.round_limit, self.probes)
