"""A designer's questions, for any system: exact odds, simulation, sweeps, tuning and weighing."""

from tiltyard.lab.attack import AttackOdds, attack_odds
from tiltyard.lab.comparison import Comparison, compare
from tiltyard.lab.duel import DuelOdds, duel_odds
from tiltyard.lab.exhibit import Chart, Exhibit, Listing, Result, Series
from tiltyard.lab.simulation import Simulation, simulate
from tiltyard.lab.sweeping import Sweep, sweep
from tiltyard.lab.tuning import Tuning, tune
from tiltyard.lab.weighing import weigh
from tiltyard.lab.weights import Weighing

__all__ = [
    "AttackOdds",
    "Chart",
    "Comparison",
    "DuelOdds",
    "Exhibit",
    "Listing",
    "Result",
    "Series",
    "Simulation",
    "Sweep",
    "Tuning",
    "Weighing",
    "attack_odds",
    "compare",
    "duel_odds",
    "simulate",
    "sweep",
    "tune",
    "weigh",
]
