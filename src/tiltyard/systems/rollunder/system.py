"""The game, put together."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tiltyard.kit import Game
from tiltyard.systems.rollunder.rulebook import CREDIT, EXAMPLE, RULES
from tiltyard.systems.rollunder.rules.fighter import Combatant
from tiltyard.systems.rollunder.rules.questions import QUESTIONS, ROLLS
from tiltyard.systems.rollunder.rules.turns import TurnRules
from tiltyard.systems.rollunder.sheet import CombatantSheet, RollUnderSetting, Rulings
from tiltyard.systems.rollunder.tactics.usual import RollUnderTactics


@mypyc_attr(allow_interpreted_subclasses=True)
class RollUnder(TurnRules):
    game: ClassVar[Game] = Game(
        id="rollunder",
        title="Roll-under d6",
        summary="A handful of d6 at or under a statistic. Harder tasks add dice.",
        credit=CREDIT,
        sheet=CombatantSheet,
        fighter=Combatant,
        rules=RULES,
        rulings=Rulings,
        setting=RollUnderSetting,
        tactics=RollUnderTactics,
        questions=QUESTIONS,
        rolls=ROLLS,
        board="hexes",
        example=EXAMPLE,
    )
