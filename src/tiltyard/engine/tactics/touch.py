"""Whom a deed really touches, as a rehearsal in the fight itself shows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import knows
from tiltyard.engine.tactics.gauges import Gauge
from tiltyard.engine.tactics.sparring.deeds import Deed

if TYPE_CHECKING:
    from tiltyard.engine.system import System


class Touch:
    """Made before the deed. Each `look` after it says who was `hurt`, `healed` or `marked`."""

    def __init__(self, fight: System[Any], fighter: Fighter, deed: Deed, gauge: Gauge) -> None:
        self.fighter = fighter
        self.deed = deed
        self.gauge = gauge
        self.known: list[Fighter] = [it for it in fight.fighters if knows(fighter, it)]
        self.vigors = [it.vigor() for it in self.known]
        self.marks = [self.marks_of(it) for it in self.known]
        self.hurt: list[Fighter] = []
        self.healed: list[Fighter] = []
        self.marked: list[Fighter] = []

    def marks_of(self, other: Fighter) -> object:
        """Of the fighter's own state only its effects count, since the rest holds what the deed cost."""
        if not (self.deed.is_curse or self.deed.is_boon):
            return None
        if other is self.fighter:
            return other.effects if self.deed.is_boon else None
        return (other.effects, self.gauge.marks(other))

    def look(self) -> float:
        self.hurt, self.healed = [], []
        self.marked = [] if self.deed.is_curse or self.deed.is_boon else [self.fighter]
        for other, vigor, marks in zip(self.known, self.vigors, self.marks, strict=True):
            if other.vigor() < vigor:
                self.hurt.append(other)
            elif other.vigor() > vigor and other.team == self.fighter.team and other.is_standing():
                self.healed.append(other)
            if self.marks_of(other) != marks:
                self.marked.append(other)
        return 1.0
