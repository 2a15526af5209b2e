"""The table that rules talk to. Its drivers answer in different ways."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

from mypy_extensions import mypyc_attr

from tiltyard.dice import Dice
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import (
    ACTION,
    NEVER,
    SUCCESS,
    Option,
    Question,
    Roll,
    cuts_reached,
    grade_check,
    option_id,
)
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.cards.card import Card
    from tiltyard.engine.cards.piles import Draw
    from tiltyard.engine.system import System

F = TypeVar("F", bound=Fighter)
AnyOption = TypeVar("AnyOption", bound=Option)

_NO_ANSWERS: Final[dict[str, str]] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Intent:
    """What a fighter meant by the action that it chose: later `answers`, a `target`, a plan's `order`."""

    def __init__(
        self, fighter: Fighter, answers: dict[str, str], target: Fighter | None, order: object = None
    ) -> None:
        self.fighter = fighter
        self.answers = answers
        self.target = target
        self.order = order
        # How near a move is to come to the target, or if it backs off, how far it may go.
        self._within = 1
        self._backs_off = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Ask:
    """The choice that tactics are asked to make. It is reused, so keep no reference to it.

    `other` is the fighter that the choice concerns (else the chooser); `about` and `amount` are
    whatever else the rule passed along.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.question = ACTION
        self.other: Any = None
        self.about: Any = None
        self.amount = 0
        # It lasts for one step, which a table always runs from its start, so it need not be state.
        self.intent: Intent | None = None

    def intent_of(self, fighter: Fighter) -> Intent | None:
        intent = self.intent
        return intent if intent is not None and intent.fighter is fighter else None

    def mean_for(self, fighter: Fighter, target: Fighter) -> None:
        """Have the action that is being chosen go to this target. A plan's intent comes first."""
        if self.intent_of(fighter) is None:
            self.intent = Intent(fighter, _NO_ANSWERS, target)

    def meant(self, fighter: Fighter, candidates: list[Any]) -> Fighter | None:
        """Whom its action was meant for, if that is one of these."""
        intent = self.intent_of(fighter)
        return intent.target if intent is not None and intent.target in candidates else None


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """Gives a rule its dice and its choices, and hears what happened.

    After `total` or `faces`, `natural` is the dice alone and `modifier` is what the GM added.
    `live` is true only where somebody reads: guard work that only builds words with it.
    """

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.live = False
        self.natural = 0
        self.modifier = 0
        self.attack_rolls = 0
        self.ask = Ask(self)

    # Dice

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        """Roll, and add the bonus."""
        raise NotImplementedError

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        """The kept faces, lowest first. `bonus` is only shown: adding it is up to the rule."""
        raise NotImplementedError

    def check(
        self,
        who: Fighter,
        roll: Roll,
        dice: Dice,
        bonus: int,
        goal: int,
        critical: int = NEVER,
        fumble: int = NEVER,
    ) -> int:
        """FUMBLE, FAILURE, SUCCESS or CRITICAL. Meeting the goal succeeds."""
        total = self.total(who, roll, dice, bonus)
        return grade_check(roll, self.natural, total - self.natural, goal, critical, fumble)

    def passes(self, who: Fighter, roll: Roll, dice: Dice, bonus: int, goal: int) -> bool:
        return self.check(who, roll, dice, bonus, goal, NEVER, NEVER) >= SUCCESS

    def grade(self, who: Fighter, roll: Roll, dice: Dice, bonus: int, cuts: tuple[int, ...]) -> int:
        """How many of the cuts the total reaches."""
        return cuts_reached(self.total(who, roll, dice, bonus), cuts)

    def roll_off(self, tied: list[F], roll: Roll, dice: Dice) -> list[F]:
        """Rank fighters by a plain roll each, best first. Ties roll again."""
        if len(tied) < 2:
            return tied
        # Modifiers are left out: a large one could keep a tie from ever being fair.
        scores = [self.roll_alone(fighter, roll, dice) for fighter in tied]
        if len(tied) == 2 and scores[0] != scores[1]:
            return tied if (scores[0] < scores[1]) == roll.under else [tied[1], tied[0]]
        ranked: list[F] = []
        for score in sorted(set(scores), reverse=not roll.under):
            ranked += self.roll_off([tied[n] for n in range(len(tied)) if scores[n] == score], roll, dice)
        return ranked

    def roll_alone(self, who: Fighter, roll: Roll, dice: Dice) -> int:
        self.total(who, roll, dice, 0)
        return self.natural

    def lot(self, count: int) -> int:
        """A rule's fair draw, from 0 to count - 1."""
        raise NotImplementedError

    def take_card(self, draw: Draw) -> tuple[Card, ...]:
        """A deck's next card. Exact odds give all that read alike, and none for one that is dealt."""
        return (draw.by_lot(self.lot),)

    def chance(self, count: int) -> int:
        """The tactics' fair draw. It has a stream of its own, so it never shifts the dice."""
        raise NotImplementedError

    def standing_modifier(self, who: Fighter, roll: Roll) -> int:
        return who.modifiers.get(roll.key, 0) if len(who.modifiers) else 0

    # Choices

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        """One of the legal options."""
        if len(options) == 1:
            return options[0]
        if len(who.pins) and not question.instinct:
            pin = who.pins.get(question.key)
            for option in options:
                if option.id == pin:
                    return option
        if question.gm:
            return options[0]
        ask = self.pose(question, who if other is None else other, about, amount)
        chooser = who._chooser
        if chooser is not None:
            return cast(AnyOption, chooser.choose(ask, who, cast(list[Option], options)))
        return cast(AnyOption, self.fight.tactics.choose(ask, who, cast(list[Option], options)))

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        """One of these fighters."""
        if len(candidates) == 1:
            return candidates[0]
        if len(who.pins):
            pin = who.pins.get(question.key)
            for candidate in candidates:
                if pin is not None and option_id(candidate.name) == pin:
                    return candidate
        if question.gm:
            return candidates[0]
        ask, chooser = self.pose(question, who, about, 0), who._chooser
        if chooser is not None:
            return cast(F, chooser.pick(ask, who, cast(list[Fighter], candidates)))
        return cast(F, self.fight.tactics.pick(ask, who, candidates))

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        """A cell that the reach allows, unless the GM overrides it."""
        ask, chooser = self.pose(question, who, about, 0), who._chooser
        cell = (
            self.fight.tactics.place(ask, who, reach) if chooser is None else chooser.place(ask, who, reach)
        )
        return cell if reach._truth is None else reach._cut_short(cell)

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        """A whole number from low to high."""
        if low == high or question.gm:
            return low
        ask, chooser = self.pose(question, who, about, 0), who._chooser
        if chooser is not None:
            return chooser.number(ask, who, low, high)
        return self.fight.tactics.number(ask, who, low, high)

    def pose(self, question: Question, other: Fighter, about: object, amount: int) -> Ask:
        ask = self.ask
        ask.question = question
        ask.other = other
        ask.about = about
        ask.amount = amount
        return ask

    def bar(self, option: Option | Fighter, reason: str) -> None:
        """Say why the next choice leaves something out. The GM may pick it all the same."""

    def note(self, option: Option | Fighter, text: str) -> None:
        """Add a few words to an option of the next choice."""

    def hint(
        self, template: str, a: object = None, b: object = None, c: object = None, d: object = None
    ) -> None:
        """Add a line to the next prompt. The template is as for `tell`."""

    def show_area(self, shape: str, origin: Fighter, target: Fighter, size: int) -> None:
        """Say what this action covers, before its first roll, so that a screen can draw it in advance."""

    # What happened

    def tell(
        self,
        rule: str,
        template: str,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
        g: object = None,
    ) -> None:
        """Report an event. Values fill the template's `{names}` in order of first appearance.

        `[target: ...]` is shown only to those who may see the sheet of the fighter `{target}`,
        and `[gm: ...]` only to the GM.
        """

    def harm(self, source: Fighter | None, target: Fighter, amount: int) -> None:
        """Count vigor that the target has just lost."""
        if source is not None:
            source.dealt += amount
        target.taken += amount
        if target.is_down():
            target.fell = True

    def measure(self, name: str, value: int) -> None:
        """Give `odds attack` a measure that the state does not show."""

    def merge(self, place: str, carried: object = None) -> None:
        """Promise that from here on, earlier dice matter only through the state and `carried`.

        Exact odds then follow equal paths once, which keeps a chain of attacks from multiplying.
        Paths that chose differently stay apart, so a rule may keep a choice in a local.
        """

    def alike(self, key: object) -> None:
        """Promise that the dice and choices from here to the next `merge` go alike wherever `key` is equal,
        and that the rule keeps none of those choices in a local.

        An exact duel, where nobody has an ally, then sorts those dice once for all the states that come here.
        """
