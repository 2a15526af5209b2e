"""Myths and Legends: d20 attacks, d100 spells, a hex map, and dying in stages."""

from tiltyard.systems.legends.rules.content import Spell, Weapon
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.system import Legends

__all__ = ["Creature", "Legends", "Spell", "Weapon"]
