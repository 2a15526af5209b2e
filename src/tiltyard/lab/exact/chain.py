"""Solving a duel's states as an absorbing Markov chain."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import splu

from tiltyard.lab.exact.duel_states import End, Explorer

# Past this many states that all lead to one another, the solver's own ordering does better than ours.
LARGEST_LOOP = 500
MOST_ROUNDS = 300
NEGLIGIBLE = 1e-19
# With the steps or against them, in the solver's own letters.
FORWARD, BACKWARD = "T", "N"
Chances = NDArray[np.float64]


@dataclass(frozen=True)
class Solution:
    """`rounds` is the mean over the duels that end. `frontier` is the chance of each state not followed."""

    ends: dict[End, float]
    stalled: float
    unresolved: float
    rounds: float | None
    frontier: dict[int, float]


class _Steps:
    """Some of a chain's steps. Sorted by loop, they are nearly triangular, and factoring them adds little."""

    def __init__(self, matrix: csr_array) -> None:
        self.matrix = matrix
        _, loops = connected_components(matrix, connection="strong")
        self.is_tangled = np.bincount(loops).max() > LARGEST_LOOP
        self.order = np.argsort(loops, kind="stable")

    @cached_property
    def factors(self) -> Any:
        return splu(
            (eye_array(len(self.order), format="csr") - self.matrix[self.order][:, self.order]).tocsc(),
            permc_spec="COLAMD" if self.is_tangled else "NATURAL",
            diag_pivot_thresh=0.0,
        )

    def summed(self, chances: Chances, way: str) -> Chances:
        total = np.empty_like(chances)
        total[self.order] = self.factors.solve(chances[self.order], way)
        return total


class _Chain:
    def __init__(self, sources: Any, targets: Any, chances: Chances, new_rounds: Any, size: int) -> None:
        self.across, self.within = (
            csr_array((chances[kept], (sources[kept], targets[kept])), shape=(size, size))
            for kept in (new_rounds, ~new_rounds)
        )
        self.whole = _Steps(self.across + self.within)

    @cached_property
    def one_round(self) -> _Steps:
        return _Steps(self.within)

    def summed(self, chances: Chances, way: str) -> Chances:
        """The chances, carried along any number of steps and summed.

        Factoring a large loop is slow. It is followed a round at a time, unless it goes on too long.
        """
        if not self.whole.is_tangled:
            return self.whole.summed(chances, way)
        across = self.across.T if way == FORWARD else self.across
        total, arriving = np.zeros_like(chances), chances
        for _round in range(MOST_ROUNDS):
            in_round = self.one_round.summed(arriving, way)
            total += in_round
            arriving = across @ in_round
            if arriving.max() < NEGLIGIBLE:
                return total
        return self.whole.summed(chances, way)


def solve(explorer: Explorer) -> Solution:
    size = len(explorer.states)
    sources, targets = np.array(explorer.sources, dtype=np.int32), np.array(explorer.targets, dtype=np.int32)
    chances = np.array(explorer.chances)
    waiting = np.flatnonzero(explorer.waiting)
    ends = list(explorer.ends)

    # A state with no way out, however long, has stalled. It absorbs, which makes the system regular.
    exits = np.array([*ends, *waiting, *explorer.lost], dtype=np.int32)
    backwards = csr_array(
        (
            np.ones(len(sources) + len(exits)),
            (np.r_[targets, np.full(len(exits), size)], np.r_[sources, exits]),
        ),
        shape=(size + 1, size + 1),
    )
    stalled = np.ones(size + 1, dtype=bool)
    stalled[breadth_first_order(backwards, size, return_predecessors=False)] = False
    chances = np.where(stalled[sources], 0.0, chances)

    new_rounds = np.array(explorer.new_rounds, dtype=bool)
    chain = _Chain(sources, targets, chances, new_rounds, size)
    at_start, at_end = np.zeros(size), np.zeros(size)
    at_start[0] = at_end[ends] = 1.0
    visits = np.maximum(chain.summed(at_start, FORWARD), 0.0)
    will_end = chain.summed(at_end, BACKWARD)
    rounds = np.sum(visits[sources] * chances * new_rounds * will_end[targets])
    if explorer.rotated:
        # These began halfway through a round, so one that ends halfway through has counted one too many.
        at_end[ends] = [end[-1] for end in explorer.ends.values()]
        ends_halfway = chain.summed(at_end, BACKWARD)
        rounds -= sum(chance * ends_halfway[state] for state, chance in explorer.rotated.items())
    lost = sum(visits[state] * chance for state, chance in explorer.lost.items())
    return Solution(
        ends={end: float(visits[state]) for state, end in explorer.ends.items()},
        stalled=float(visits[stalled[:size]].sum()),
        unresolved=float(visits[waiting].sum() + lost),
        rounds=float(rounds / will_end[0]) if will_end[0] > 0 else None,
        frontier=dict(zip(waiting.tolist(), visits[waiting].tolist(), strict=True)),
    )
