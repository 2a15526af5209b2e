"""What a team knows. The rules, the tactics and the screens all ask here."""

from tiltyard.engine.fighter import Fighter


def is_in_view(fighter: Fighter) -> bool:
    """Whether other teams know of it."""
    return fighter.present and not fighter.hidden


def knows(fighter: Fighter, other: Fighter) -> bool:
    """Whether a fighter's team knows that the other is in the fight."""
    return other.present if other.team == fighter.team else is_in_view(other)


def is_open_to_attack(fighter: Fighter) -> bool:
    return is_in_view(fighter) and fighter.is_standing()
