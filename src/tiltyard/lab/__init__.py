"""A designer's questions, for any system: exact odds, simulation, sweeps, tuning and weighing."""

from tiltyard.lab.coaching.advice import Coaching
from tiltyard.lab.coaching.search import coach
from tiltyard.lab.exact.attack import AttackOdds, attack_odds
from tiltyard.lab.exact.comparison import Comparison, compare
from tiltyard.lab.exact.duel import DuelOdds, duel_odds
from tiltyard.lab.questions.findings import Weighing
from tiltyard.lab.questions.simulation import Simulation, simulate
from tiltyard.lab.questions.skills import Spread, compare_skills
from tiltyard.lab.questions.sweep import Sweep, sweep
from tiltyard.lab.questions.tuning import Tuning, tune
from tiltyard.lab.questions.weighing import weigh
from tiltyard.lab.report.exhibit import Chart, Exhibit, Listing, Series
from tiltyard.lab.report.result import Result

__all__ = [
    "AttackOdds",
    "Chart",
    "Coaching",
    "Comparison",
    "DuelOdds",
    "Exhibit",
    "Listing",
    "Result",
    "Series",
    "Simulation",
    "Spread",
    "Sweep",
    "Tuning",
    "Weighing",
    "attack_odds",
    "coach",
    "compare",
    "compare_skills",
    "duel_odds",
    "simulate",
    "sweep",
    "tune",
    "weigh",
]
