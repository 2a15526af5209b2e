"""Solving a duel's states as an absorbing Markov chain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import splu

from tiltyard.lab.exact.duel_states import End, Explorer

# Past this many states that all lead to one another, the solver's own ordering does better than ours.
LARGEST_LOOP = 500


@dataclass(frozen=True)
class Solution:
    """`rounds` is the mean over the duels that end. `frontier` is the chance of each state not followed."""

    ends: dict[End, float]
    stalled: float
    unresolved: float
    rounds: float | None
    frontier: dict[int, float]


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

    # Sorted by loop, the matrix is nearly triangular, and factoring it adds almost nothing.
    _, loops = connected_components(
        csr_array((chances, (sources, targets)), shape=(size, size)), connection="strong"
    )
    place = np.argsort(np.argsort(loops, kind="stable"))
    steps = csr_array((chances, (place[sources], place[targets])), shape=(size, size))
    factors: Any = splu(
        (eye_array(size, format="csr") - steps).tocsc(),
        permc_spec="NATURAL" if np.bincount(loops).max() <= LARGEST_LOOP else "COLAMD",
        diag_pivot_thresh=0.0,
    )
    at_start, at_end = np.zeros(size), np.zeros(size)
    at_start[place[0]] = 1.0
    at_end[place[ends]] = 1.0
    visits = np.maximum(factors.solve(at_start, "T")[place], 0.0)
    will_end = factors.solve(at_end)[place]
    rounds = np.sum(visits[sources] * chances * np.array(explorer.new_rounds) * will_end[targets])
    if explorer.rotated:
        # These began halfway through a round, so one that ends halfway through has counted one too many.
        at_end[place[ends]] = [end[-1] for end in explorer.ends.values()]
        ends_halfway = factors.solve(at_end)[place]
        rounds -= sum(chance * ends_halfway[state] for state, chance in explorer.rotated.items())
    lost = sum(visits[state] * chance for state, chance in explorer.lost.items())
    return Solution(
        ends={end: float(visits[state]) for state, end in explorer.ends.items()},
        stalled=float(visits[stalled[:size]].sum()),
        unresolved=float(visits[waiting].sum() + lost),
        rounds=float(rounds / will_end[0]) if will_end[0] > 0 else None,
        frontier=dict(zip(waiting.tolist(), visits[waiting].tolist(), strict=True)),
    )
