"""The game, put together."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tiltyard.kit import Game
from tiltyard.systems.mrpg.rulebook import CREDIT, EXAMPLE, RULES
from tiltyard.systems.mrpg.rules.fighter import Character
from tiltyard.systems.mrpg.rules.questions import DIALECT, QUESTIONS, ROLLS
from tiltyard.systems.mrpg.rules.turns import TurnRules
from tiltyard.systems.mrpg.sheet import CharacterSheet, MRPGSetting, Rulings
from tiltyard.systems.mrpg.tactics.usual import MRPGTactics


@mypyc_attr(allow_interpreted_subclasses=True)
class MRPG(TurnRules):
    game: ClassVar[Game] = Game(
        id="mrpg",
        title="MRPG",
        summary="Opposed percentage rolls, fixed damage graded by three effect dice, and Vorpal hits.",
        credit=CREDIT,
        sheet=CharacterSheet,
        fighter=Character,
        rules=RULES,
        rulings=Rulings,
        setting=MRPGSetting,
        tactics=MRPGTactics,
        questions=QUESTIONS,
        rolls=ROLLS,
        dialect=DIALECT,
        example=EXAMPLE,
    )
