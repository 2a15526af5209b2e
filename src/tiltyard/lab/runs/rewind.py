"""Putting a fight back where it stood, between the fights of a run."""

from __future__ import annotations

from typing import Any

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.system import System


class Rewinder:
    """A fighter's own `reset` does most of the work far sooner than `restore` can."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.start = fight.snapshot()
        self.fighters: list[Fighter] = fight.fighters
        self.by_reset = all(_is_all_set_by_reset(fighter) for fighter in self.fighters)
        # What the start has that a fresh fighter has not, such as its hex.
        self.extras: list[tuple[Fighter, str, object]] = []
        if self.by_reset:
            self._reset()
            for fighter, fresh, values in zip(
                self.fighters, fight.snapshot()[1:], self.start[1:], strict=True
            ):
                for name, old, value in zip(fighter.layout.names, fresh, values, strict=True):
                    if old != value or type(old) is not type(value):
                        self.extras.append((fighter, name, value))
            fight.restore(self.start)

    def _reset(self) -> None:
        for fighter in self.fighters:
            fighter.blank()
            fighter.reset()

    def rewind(self) -> None:
        if not self.by_reset:
            self.fight.restore(self.start)
            return
        self._reset()
        for fighter, name, value in self.extras:
            setattr(fighter, name, value)
        self.fight.restore_own(self.start[0], self.fight.layout.read(self.fight))


def _is_all_set_by_reset(fighter: Fighter) -> bool:
    """Whether no state field of the system's gets its first value anywhere else."""
    unset = type(fighter)(fighter.index, fighter.member)
    unset.read(fighter.sheet)
    return not any(hasattr(unset, name) for name in fighter.layout.names if name not in Fighter.STATE)
