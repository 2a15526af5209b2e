"""MRPG: opposed percentage rolls, fixed damage graded by three effect dice, and Vorpal hits."""

from tiltyard.systems.mrpg.rules.attack import HIT, MISS
from tiltyard.systems.mrpg.rules.fighter import Ability, Character, Weapon
from tiltyard.systems.mrpg.rules.tiers import CRITICAL_HIT, FULL_HIT, GLANCING, STRIKE, VORPAL
from tiltyard.systems.mrpg.system import MRPG

__all__ = [
    "CRITICAL_HIT",
    "FULL_HIT",
    "GLANCING",
    "HIT",
    "MISS",
    "MRPG",
    "STRIKE",
    "VORPAL",
    "Ability",
    "Character",
    "Weapon",
]
