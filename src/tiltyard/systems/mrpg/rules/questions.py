"""The game's dice, rolls and choices, and the grades of a hit."""

from typing import Final

from tiltyard.kit import ACTION, ATTACK, END, Dialect, Option, Question, Roll, parse, pool

DIALECT: Final = Dialect(percent_from_zero=True)
PERCENTAGE: Final = parse("d%", DIALECT)
EFFECT_DICE: Final = pool(3, 6)

ORDER_ROLL: Final = Roll("initiative", "for order", "M23")
ATTACK_ROLL: Final = Roll("attack", "to hit", "M3")
DEFENSE_ROLL: Final = Roll("defense", "to defend", "M3", opposed=True)
DODGE_ROLL: Final = Roll("dodge", "to dodge", "M4", opposed=True)
RESISTANCE_ROLL: Final = Roll("resistance", "to resist", "M22", opposed=True)
EFFECT_ROLL: Final = Roll("effect", "the effect dice", "M8", summed=False)
BONUS_ROLL: Final = Roll("bonus_damage", "bonus damage", "M15")
HEALING_ROLL: Final = Roll("healing", "healing", "M21")
# The effect dice have no total, and so take no modifier.
ROLLS: Final = (ORDER_ROLL, ATTACK_ROLL, DEFENSE_ROLL, DODGE_ROLL, RESISTANCE_ROLL, BONUS_ROLL, HEALING_ROLL)

OPENLY: Final = Option("no", "No, the target can react")
SNEAKING: Final = Option("yes", "Yes, a sneak attack")
SNEAK: Final = Question("sneak", "Sneak attack", "M5", [OPENLY, SNEAKING], gm=True)

PLAIN: Final = Option("none", "Plain attack")
ABILITY: Final = Question("ability", "Special attack or spell", "M18", usual=True)
WEAPON: Final = Question("weapon", "Attack with", "M2", usual=True)

QUESTIONS: Final = (Question(ACTION.key, ACTION.title, "M23", [ATTACK, END]), ABILITY, WEAPON, SNEAK)

# An attack roll gives MISS, HIT or VORPAL. The effect dice then grade a HIT into a tier.
MISS: Final = -2
HIT: Final = -1
GLANCING: Final = 0
STRIKE: Final = 1
FULL_HIT: Final = 2
CRITICAL_HIT: Final = 3
VORPAL: Final = 4
TIERS: Final = ("glancing", "strike", "full_hit", "critical", "vorpal")
