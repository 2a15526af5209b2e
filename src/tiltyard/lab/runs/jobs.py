"""A batch of fights as plain data, and how any process plays it."""

from __future__ import annotations

import pickle
import threading
from collections.abc import Iterable
from functools import cached_property, lru_cache

from tiltyard.encounter.encounter import Encounter, build_encounter
from tiltyard.lab.runs.batch import BatchPlayer
from tiltyard.lab.runs.tally import Batch
from tiltyard.systems.loading import SystemSource, source_of

BATCH_PLAYERS_KEPT = 128

# Yards and the tactics' forecasts are shared within a process, and a Dask worker has threads.
_PLAYING = threading.Lock()


class Entry:
    """An encounter that is entered for a run, and what is watched in it: some rules, or all choices."""

    def __init__(self, encounter: Encounter, rules: tuple[str, ...] = (), choices: bool = False) -> None:
        self.encounter = encounter
        self.watched = (rules, choices)

    @cached_property
    def recipe(self) -> bytes:
        """What another process builds the encounter from. It is only ever sent to our own workers."""
        data = self.encounter.data()
        if data["map"]:
            data["map"]["image"] = None
        return pickle.dumps((source_of(self.encounter.system), data, self.encounter.position, self.watched))

    def play(self, seed: int, first: int, count: int, round_limit: int) -> Batch:
        with _PLAYING:
            return BatchPlayer(self.encounter.start(), *self.watched).play(seed, first, count, round_limit)


@lru_cache(BATCH_PLAYERS_KEPT)
def _batch_player(recipe: bytes) -> BatchPlayer:
    source, data, position, watched = pickle.loads(recipe)
    return BatchPlayer(build_encounter(source.load(), data, position).start(), *watched)


def play_recipe(recipe: bytes, seed: int, first: int, count: int, round_limit: int) -> Batch:
    with _PLAYING:
        return _batch_player(recipe).play(seed, first, count, round_limit)


def can_load(sources: Iterable[SystemSource]) -> bool:
    """Whether this process can get these systems. One defined in a script or a function is out of reach."""
    try:
        with _PLAYING:
            for source in sources:
                source.load()
    except (ImportError, AttributeError):
        return False
    return True
