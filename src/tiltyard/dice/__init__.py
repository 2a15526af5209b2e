"""Dice: notation, rolling, typed-in faces and exact distributions. Nothing here knows of fights."""

from tiltyard.dice.dialect import STANDARD, Dialect
from tiltyard.dice.dice import Dice, pool
from tiltyard.dice.exact.distribution import Distribution
from tiltyard.dice.notation import parse
from tiltyard.dice.rng import Rng
from tiltyard.dice.throw import Throw

__all__ = ["STANDARD", "Dialect", "Dice", "Distribution", "Rng", "Throw", "parse", "pool"]
