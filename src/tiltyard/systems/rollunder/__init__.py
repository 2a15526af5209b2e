"""A roll-under d6 game: a handful of dice at or under a statistic."""

from tiltyard.systems.rollunder.rules.attack import Hit
from tiltyard.systems.rollunder.rules.fighter import Combatant, Weapon
from tiltyard.systems.rollunder.system import RollUnder

__all__ = ["Combatant", "Hit", "RollUnder", "Weapon"]
