"""Crossroads MVP: opposed 3d6 rolls, Reactions, Momentum, wound boxes and range bands."""

from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.system import Crossroads

__all__ = ["Blow", "Character", "Crossroads", "Gear", "Throw"]
