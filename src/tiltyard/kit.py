"""Everything that a rule system is written with. The built-in systems use nothing else."""

from tiltyard.dice import Dialect, Dice, parse, pool
from tiltyard.engine.cards.card import Card, playing_cards
from tiltyard.engine.cards.deck import Deck
from tiltyard.engine.display import Command, Display, Meter, Tag, Track
from tiltyard.engine.fighter import DONE, LASTING, NOBODY, RANDOM, TARGETING, Effect, Fighter
from tiltyard.engine.game import Game, Rule
from tiltyard.engine.hitpoints import HitPointFighter, HitPointSystem
from tiltyard.engine.knowledge import is_open_to_attack, knows
from tiltyard.engine.outcome import outcome
from tiltyard.engine.positions import (
    cover,
    fighters_in_shape,
    has_positions,
    in_range_from,
    leaves_range_at,
    rivals_near,
    terrain_of,
    why_out_of_range,
)
from tiltyard.engine.questions import (
    ACTION,
    ATTACK,
    CRITICAL,
    DESTINATION,
    END,
    FAILURE,
    FUMBLE,
    MOVE,
    SUCCESS,
    TARGET,
    Option,
    Question,
    Roll,
    option_id,
)
from tiltyard.engine.rounds.places import SeveralTurns
from tiltyard.engine.rounds.simultaneous import Simultaneous
from tiltyard.engine.sheets import HitPointSheet, Setting, Sheet, TeamName
from tiltyard.engine.state import carried, each_fight, each_turn
from tiltyard.engine.system import System
from tiltyard.engine.tables.table import Ask, Intent, Table
from tiltyard.engine.tactics.forecast import Forecast
from tiltyard.engine.tactics.memo import Case
from tiltyard.engine.tactics.objectives import by_the_clock, has_deadline, holds_out, is_mark, rounds_left
from tiltyard.engine.tactics.shelter import make_for
from tiltyard.engine.tactics.targeting import first_to_fell, has_plain_choice, would_last
from tiltyard.engine.tactics.usual import Tactics, singled_out
from tiltyard.engine.turns import goals_of
from tiltyard.errors import InputError, unknown
from tiltyard.reading.records import DiceText, Record, stocked
from tiltyard.space.bands import ADJACENT, BAND_NAMES, CLOSE, FAR, VERY_FAR
from tiltyard.space.grids import (
    CLIFF,
    GAP,
    GROUND,
    NOWHERE,
    ROOF,
    WALL,
    WATER,
    Gait,
    GridMap,
    HexMap,
    Reach,
    Terrain,
)

__all__ = [
    "ACTION",
    "ADJACENT",
    "ATTACK",
    "BAND_NAMES",
    "CLIFF",
    "CLOSE",
    "CRITICAL",
    "DESTINATION",
    "DONE",
    "END",
    "FAILURE",
    "FAR",
    "FUMBLE",
    "GAP",
    "GROUND",
    "LASTING",
    "MOVE",
    "NOBODY",
    "NOWHERE",
    "RANDOM",
    "ROOF",
    "SUCCESS",
    "TARGET",
    "TARGETING",
    "VERY_FAR",
    "WALL",
    "WATER",
    "Ask",
    "Card",
    "Case",
    "Command",
    "Deck",
    "Dialect",
    "Dice",
    "DiceText",
    "Display",
    "Effect",
    "Fighter",
    "Forecast",
    "Gait",
    "Game",
    "GridMap",
    "HexMap",
    "HitPointFighter",
    "HitPointSheet",
    "HitPointSystem",
    "InputError",
    "Intent",
    "Meter",
    "Option",
    "Question",
    "Reach",
    "Record",
    "Roll",
    "Rule",
    "Setting",
    "SeveralTurns",
    "Sheet",
    "Simultaneous",
    "System",
    "Table",
    "Tactics",
    "Tag",
    "TeamName",
    "Terrain",
    "Track",
    "by_the_clock",
    "carried",
    "cover",
    "each_fight",
    "each_turn",
    "fighters_in_shape",
    "first_to_fell",
    "goals_of",
    "has_deadline",
    "has_plain_choice",
    "has_positions",
    "holds_out",
    "in_range_from",
    "is_mark",
    "is_open_to_attack",
    "knows",
    "leaves_range_at",
    "make_for",
    "option_id",
    "outcome",
    "parse",
    "playing_cards",
    "pool",
    "rivals_near",
    "rounds_left",
    "singled_out",
    "stocked",
    "terrain_of",
    "unknown",
    "why_out_of_range",
    "would_last",
]
