"""The game's rolls and choices."""

from typing import Final

from mypy_extensions import i64

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Option, Question, Roll

INITIATIVE_ROLL: Final = Roll("initiative", "for initiative", "L3")
TIE_ROLL: Final = Roll("tie_break", "to break a tie", "L4")
STAT_ROLL: Final = Roll("extra_action", "for the Extra Action", "L6")
STRAIN_ROLL: Final = Roll("strain", "Fortitude to go on", "L10")
ATTACK_ROLL: Final = Roll("attack", "to hit", "L19", verdicts=("miss", "hit"))
DAMAGE_ROLL: Final = Roll("damage", "damage", "L20")
ACCURACY_ROLL: Final = Roll("accuracy", "accuracy", "L21")
CASTING_ROLL: Final = Roll("casting", "to cast", "L27")
BACKLASH_ROLL: Final = Roll("backlash", "damage to itself", "L28")
DELAYED_HARM_ROLL: Final = Roll("backlash", "delayed backlash", "L29", secret=True)
DELAYED_HEALING_ROLL: Final = Roll("healing", "delayed healing", "L29", secret=True)
SPELL_DAMAGE_ROLL: Final = Roll("spell_damage", "spell damage", "L31")
HEALING_ROLL: Final = Roll("healing", "healing", "L31")
LINGERING_ROLL: Final = Roll("lingering", "lingering damage", "L24")
RESILIENCE_ROLL: Final = Roll("resilience", "for Resilience", "L32")
DEATH_SAVE: Final = Roll("death_save", "a death save", "L34", verdicts=("failed", "passed"))
# What a sheet may modify. The casting roll is left out, since L27 has it unmodified.
ROLLS: Final = (
    INITIATIVE_ROLL,
    ATTACK_ROLL,
    DAMAGE_ROLL,
    ACCURACY_ROLL,
    SPELL_DAMAGE_ROLL,
    HEALING_ROLL,
    RESILIENCE_ROLL,
    STAT_ROLL,
    STRAIN_ROLL,
    DEATH_SAVE,
)

CAST: Final = Option("cast")
EXTRA: Final = Option("extra", "Extra Action")
RUSH: Final = Option("rush")
JUMP: Final = Option("jump")
ACTIONS: Final = (ATTACK, CAST, EXTRA, MOVE, RUSH, JUMP)
_MENUS: Final = [[ACTIONS[n] for n in range(6) if bits >> n & 1] + [END] for bits in range(64)]


def menu(attack: bool, cast: bool, extra: bool, move: bool, rush: bool, jump: bool) -> list[Option]:
    """These actions, and END. Every fight shares the list, so copy it to change it."""
    bits = i64(attack) | i64(cast) << 1 | i64(extra) << 2 | i64(move) << 3 | i64(rush) << 4 | i64(jump) << 5
    return _MENUS[bits]


ARMS: Final = Question(
    "arms",
    "Attack with",
    "L17",
    [Option("equipped", "Equipped weapons"), Option("natural", "Natural weapons")],
    usual=True,
)
USE: Final = Option("use", "Use it")
HOLD: Final = Option("hold", "Hold it back")
NEXT_WEAPON: Final = Question("next_weapon", "Next weapon", "L17", [USE, HOLD], usual=True, follow_up=True)
# The same, where a friend is in the way, so that no answer goes without saying.
RISKY_WEAPON: Final = Question("next_weapon", "Next weapon", "L17", [USE, HOLD], follow_up=True)
WEAPON: Final = Question("weapon", "Strike with", "L13", usual=True)

NO_AIM: Final = Option("none", "No aim", number=0)
BODY_PARTS: Final = [Option("head", number=1), Option("arm", number=2), Option("leg", number=3)]
AIM: Final = Question("aim", "Aim", "L21", [NO_AIM, *BODY_PARTS], usual=True)

MORE_DAMAGE: Final = Option("damage", "Extra damage")
STATUS: Final = Option("status", "Status effect")
PRECISION: Final = Question("precision", "A precise hit", "L23", [MORE_DAMAGE, STATUS])

TAKE: Final = Option("take", "Take a precise hit")
ROLL: Final = Option("roll", "Roll for accuracy")
CRITICAL_ACCURACY: Final = Question("critical_accuracy", "An aimed critical", "L26", [TAKE, ROLL])

SPELL: Final = Question("spell", "Cast", "L27")
EXTRA_ACTION: Final = Question("extra_action", "Extra Action", "L6")

GAIT: Final = Question(
    "gait", "Move by", "L9", [Option("walk"), Option("fly"), Option("swim"), Option("climb")], usual=True
)
STRAIN_TEST: Final = Option("roll", "Ask for a Fortitude roll")
STRAIN: Final = Question("strain", "Hard going", "L10", [Option("none", "No roll"), STRAIN_TEST], gm=True)

QUESTIONS: Final = (
    Question(ACTION.key, ACTION.title, "L5", [*ACTIONS, END]),
    ARMS,
    NEXT_WEAPON,
    WEAPON,
    AIM,
    PRECISION,
    CRITICAL_ACCURACY,
    SPELL,
    EXTRA_ACTION,
    GAIT,
    STRAIN,
)
