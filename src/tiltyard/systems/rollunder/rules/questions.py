"""The game's rolls and choices."""

from typing import Final

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Option, Question, Roll

ORDER_ROLL: Final = Roll("initiative", "for order", "R2", under=True)
ATTACK_ROLL: Final = Roll("attack", "to hit", "R6", under=True, verdicts=("miss", "hit"))
BLOCK_ROLL: Final = Roll("block", "to block", "R14", under=True)
DODGE_ROLL: Final = Roll("dodge", "to dodge", "R15", under=True)
DAMAGE_ROLL: Final = Roll("damage", "damage", "R11")
ROLLS: Final = (ORDER_ROLL, ATTACK_ROLL, BLOCK_ROLL, DODGE_ROLL, DAMAGE_ROLL)

NO_AIM: Final = Option("none", "No aim", number=0)
VITAL: Final = Option("vital", "Vital shot", number=1)
ARM: Final = Option("arm", "Cripple an arm", number=2)
LEG: Final = Option("leg", "Cripple a leg", number=3)
AIM: Final = Question("aim", "Aim", "R8", [NO_AIM, VITAL, ARM, LEG], usual=True)

# Each option's number is the dice that it rolls.
NORMAL: Final = Option("normal", number=4)
DIFFICULTY: Final = Question(
    "difficulty", "Difficulty", "R7", [NORMAL, Option("easy", number=3), Option("hard", number=5)], gm=True
)

NO_DEFENSE: Final = Option("none", "Take the hit", number=0)
BLOCK: Final = Option("block", number=1)
DODGE: Final = Option("dodge", number=2)
DEFENSE: Final = Question("defense", "Defend", "R12", [NO_DEFENSE, BLOCK, DODGE])

WEAPON: Final = Question("weapon", "Attack with", "R4", usual=True)
AMBUSHER: Final = Question("ambusher", "Who goes next", "R1")

QUESTIONS: Final = (
    Question(ACTION.key, ACTION.title, "R3", [ATTACK, MOVE, END]),
    WEAPON,
    AIM,
    DIFFICULTY,
    DEFENSE,
)

CRIPPLED_ARM: Final = "crippled_arm"
CRIPPLED_LEG: Final = "crippled_leg"
