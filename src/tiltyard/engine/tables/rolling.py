"""The table for simulation: seeded dice, choices by the tactics, and no words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from tiltyard.dice import Dice, Rng
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import Roll
from tiltyard.engine.tables.table import Table

if TYPE_CHECKING:
    from tiltyard.engine.system import System

DICE_STREAM: Final = 0
TACTICS_STREAM: Final = 1


class RollingTable(Table):
    def __init__(self, fight: System[Any], seed: int = 0) -> None:
        super().__init__(fight)
        self.dice_rng = Rng(seed, 0, DICE_STREAM)
        self.tactics_rng = Rng(seed, 0, TACTICS_STREAM)

    def reseed(self, seed: int, number: int) -> None:
        """Start the streams of one fight of a run."""
        self.dice_rng.reseed(seed, number, DICE_STREAM)
        self.tactics_rng.reseed(seed, number, TACTICS_STREAM)

    def play_out(self, round_limit: int) -> None:
        """Play to the end. A fight that passes the limit is left undecided."""
        fight = self.fight
        current_round = fight.round
        steps_left: i64 = fight.steps_in_a_round()
        while not fight.over and fight.round <= round_limit and steps_left > 0:
            self.take_step()
            steps_left -= 1
            if fight.round != current_round:
                current_round = fight.round
                steps_left = fight.steps_in_a_round()

    def take_step(self) -> None:
        self.fight.step(self)

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        natural = dice.roll(self.dice_rng)
        modifier = self.standing_modifier(who, roll) if len(who.modifiers) else 0
        self.natural = natural
        self.modifier = modifier
        return natural + bonus + modifier

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        faces = dice.faces(self.dice_rng)
        natural = 0
        for face in faces:
            natural += face
        self.natural = natural
        self.modifier = self.standing_modifier(who, roll)
        return faces

    def lot(self, count: int) -> int:
        return self.dice_rng.below(count)

    def chance(self, count: int) -> int:
        return self.tactics_rng.below(count)
