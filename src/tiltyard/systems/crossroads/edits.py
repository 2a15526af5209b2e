"""Checking the values that the GM sets by hand, and following them through."""

from tiltyard.kit import NOBODY, InputError, Table, option_id
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.rounds import Rounds

_COUNTS = ("fate", "actions", "leg_injuries", "arm_injuries", "dodges", "parries", "blocks")
_HIGHEST = {"momentum": terms.MOST_MOMENTUM, "owed": terms.TURN_ACTIONS} | dict.fromkeys(_COUNTS, 99)


def check_values(rules: Rounds, fighter: Character) -> None:
    rows = {"wounds": fighter.health, "armor_marked": fighter.armor, "temporary": (99, 99, 99)}
    for name, boxes in (rows | {"non_lethal": fighter.health}).items():
        marked = getattr(fighter, name)
        if len(marked) != len(boxes) or any(
            not 0 <= n <= most for n, most in zip(marked, boxes, strict=True)
        ):
            raise InputError(
                f"{name} takes three counts (Minor, Major, Mortal), from 0, 0, 0 up to {list(boxes)}."
            )
    for name, most in _HIGHEST.items():
        if not 0 <= getattr(fighter, name) <= most:
            raise InputError(f"{name} runs from 0 to {most}.")
    if fighter.momentum > 0 and not rules.keeps_momentum(fighter):
        raise InputError(f"{fighter.name} is an NPC, and has Momentum only under the ruling npc_momentum.")
    if fighter.construct and fighter.out == terms.UNCONSCIOUS:
        raise InputError(f"{fighter.name} is a construct, and cannot be unconscious. Set out to destroyed.")
    if not NOBODY <= fighter.obstructs < len(rules.fighters):
        raise InputError("obstructs is set by a Reposition. Set it to -1 to end that.")
    if not NOBODY <= fighter.guarding < rules.place_count():
        raise InputError("guarding is set by moving between two others. Set it to -1 to end that.")
    for name, known in (
        ("out", terms.WAYS_OUT),
        ("left", terms.WAYS_TO_LEAVE),
        ("readied", [option.id for option in questions.TRIGGER.options]),
        ("stance", [stance.id for stance in fighter.stances]),
    ):
        if getattr(fighter, name) not in ["", *known]:
            raise InputError(
                f"{name} is empty, or one of: {', '.join(known)}." if known else f"{name} must be empty."
            )


def follow_through(rules: Rounds, table: Table, fighter: Character) -> None:
    for name in ("eased", "spent", "damaged", "broken", "unloaded"):
        setattr(fighter, name, tuple(option_id(str(entry)) for entry in getattr(fighter, name)))
    fighter.non_lethal = tuple(map(min, fighter.non_lethal, fighter.wounds))
    if fighter.vigor() <= 0 and not (fighter.woken or fighter.unkillable):
        rules.fall(table, None, fighter, False)
    if not fighter.woken:
        rules.check_statistics(table, None, fighter)
    if not fighter.is_standing():
        rules.withdraw(table, fighter)
    if not any(fighter.wounds):
        fighter.eased = ()
