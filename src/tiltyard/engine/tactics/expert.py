"""The table for simulating experts: it keeps each step's answers, so that a decision can be resumed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, cast

from tiltyard.dice import Dice
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import Option, Question, Roll
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import AnyOption
from tiltyard.engine.tactics.alternatives import cells_to_try, fighters_to_try, numbers_to_try, options_to_try
from tiltyard.engine.tactics.lookahead import Lookahead
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.cards.card import Card
    from tiltyard.engine.cards.piles import Draw
    from tiltyard.engine.system import System

F = TypeVar("F", bound=Fighter)


def has_experts(fight: System[Any]) -> bool:
    return any(fighter._is_expert for fighter in fight.fighters)


def thinks_about(who: Fighter, question: Question) -> bool:
    """A pin stays a pin, and the GM's questions and instincts are nobody's to play."""
    return who._is_expert and not (question.gm or question.instinct) and question.key not in who.pins


class ExpertTable(RollingTable):
    def __init__(self, fight: System[Any]) -> None:
        super().__init__(fight)
        self.lookahead = Lookahead(fight)
        self.has_experts = has_experts(fight)
        self.start: Snapshot = ()
        self.answers: list[Answered] = []

    def take_step(self) -> None:
        self.answers = []
        if self.has_experts:
            self.start = self.fight.snapshot()
        self.fight.step(self)

    def _best(self, who: Fighter, question: Question, answers: list[Any]) -> Any:
        decision = Decision(self.start, self.answers)
        best = self.lookahead.best(decision, who, question.key, answers, self.ask.intent_of(who))
        if best != answers[0]:
            self.ask.intent = None
        return best

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        total = super().total(who, roll, dice, bonus)
        self.answers.append(Answered(roll.key, self.natural, self.modifier))
        return total

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        faces = super().faces(who, roll, dice, bonus)
        self.answers.append(Answered(roll.key, self.natural, self.modifier, None, faces))
        return faces

    def lot(self, count: int) -> int:
        drawn = super().lot(count)
        self.answers.append(Answered("", drawn))
        return drawn

    def take_card(self, draw: Draw) -> tuple[Card, ...]:
        card: Card = draw.by_lot(self.dice_rng.below)
        self.answers.append(Answered(draw.piles.key, card.id))
        return (card,)

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        chosen = super().choose(who, question, options, other, about, amount)
        if thinks_about(who, question):
            best = self._best(who, question, options_to_try(chosen, cast(list[Option], options)))
            chosen = next((option for option in options if option.id == best), chosen)
        self.answers.append(Answered(question.key, chosen.id))
        return chosen

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        picked = super().pick(who, question, candidates, about)
        if thinks_about(who, question):
            names = fighters_to_try(self.fight, who, picked, cast(list[Fighter], candidates))
            best = self._best(who, question, names)
            picked = next((candidate for candidate in candidates if candidate.name == best), picked)
        self.answers.append(Answered(question.key, picked.name))
        return picked

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        cell = super().place(who, question, reach, about)
        if thinks_about(who, question):
            cell = self._best(who, question, cells_to_try(self.fight, who, cell, reach))
            cell = reach._cut_short(cell)
        self.answers.append(Answered(question.key, cell))
        return cell

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        number = super().number(who, question, low, high, about)
        if thinks_about(who, question):
            number = self._best(who, question, numbers_to_try(number, low, high))
        self.answers.append(Answered(question.key, number))
        return number
