"""Each of the lab's questions as a record, which the page draws as a form and a worker answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field, ValidationInfo, create_model, field_validator

from tiltyard import lab
from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import InputError
from tiltyard.lab.axes import point, read_values
from tiltyard.lab.coaching import search as coaching
from tiltyard.lab.exact.attack import SECONDS
from tiltyard.lab.questions import simulation
from tiltyard.lab.runs.effort import EXPERT_FIGHTS
from tiltyard.reading.records import Record
from tiltyard.run_options import OFFERED, TERMS, Watch


class Change(Record):
    path: str = Field(title="Set")
    value: str = Field(title="To")


class Axis(Record):
    path: str = Field(title="Vary")
    values: str = Field(title="Over")
    """A range such as 1..8 or 10..50:5, or a list such as 0,2,4."""

    @field_validator("values")
    @classmethod
    def _readable(cls, values: str, info: ValidationInfo) -> str:
        read_values(info.data.get("path", "This"), values)
        return values


def _by_path(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    paths = [path for path, _ in pairs]
    for path in paths:
        if paths.count(path) > 1:
            raise InputError(f"{path} is listed twice. Keep one.")
    return dict(pairs)


class Question(Record):
    """`unit` is what its progress counts."""

    name: ClassVar[str]
    icon: ClassVar[str]
    asks: ClassVar[str]
    unit: ClassVar[str] = "fights"

    changes: list[Change] = Field(default_factory=list, title="What if")
    """Change a value, a ruling or a choice for this question only."""

    def changed(self, encounter: Encounter) -> Encounter:
        return point(encounter, _by_path([(it.path, it.value) for it in self.changes])).encounter

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        raise NotImplementedError


class Simulated(Question):
    """`QUESTIONS` gives each of these a field for each term of a run."""

    skill: dict[str, Literal["careless", "usual", "expert"]] = Field(default_factory=dict)
    """How well a team plays, if not as usual. Experts look ahead, and are slow."""

    def changed(self, encounter: Encounter) -> Encounter:
        return super().changed(encounter).with_skill(self.skill)

    def _play(self, question: Callable[..., lab.Result], *arguments: Any, **keywords: Any) -> lab.Result:
        """A keyword that is None is left to the question's own default."""
        stated = {name: value for name, value in keywords.items() if value is not None}
        return question(*arguments, **stated, **self.model_dump(include=set(TERMS)))


class Exact(Question):
    seconds: int = Field(default=int(SECONDS), ge=1, le=600)
    """Give up on exact work after this long."""


class Simulate(Simulated):
    name, icon, asks = "Simulate", "casino", "Who wins, how soon, and at what cost?"

    fights: int | None = Field(default=None, ge=1, le=1_000_000_000)
    """Left empty: 10,000, 200 with experts, or as many as the precision needs."""
    precision: float | None = Field(default=None, ge=100 * simulation.FINEST, lt=50, title="Precision, ± %")
    """Play until every win rate is known this well, such as 0.5."""
    count: list[str] = Field(default_factory=list, title="Tally rules")
    """How often these rules come into play."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        within = self.precision and self.precision / 100
        return self._play(
            lab.simulate, encounter, fights=self.fights, precision=within, count=self.count, **watch
        )


class Skills(Simulated):
    name, icon, asks = "Skills", "psychology", "How much does it matter how well a team plays?"

    team: str
    """It plays as careless, usual and expert, on the same dice."""
    fights: int = Field(default=EXPERT_FIGHTS, ge=1, title="Fights a skill")

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        return self._play(lab.compare_skills, encounter, team=self.team, fights=self.fights, **watch)


class Attack(Exact):
    name, icon, asks = "Attack", "gps_fixed", "What exactly does one attack do, and which option is best?"
    unit = "cases"

    attacker: str
    target: str
    compare: str | None = None
    """Set the options of a choice side by side."""
    measure: str | None = Field(default=None, title="Judge by")
    """What makes an option best. Left empty, the first measure."""
    vary: list[Axis] = Field(default_factory=list)
    """See where the best option changes."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        if self.compare is None and not self.vary:
            return lab.attack_odds(encounter, self.attacker, self.target, seconds=self.seconds)
        return lab.compare(
            encounter,
            self.attacker,
            self.target,
            self.compare,
            vary=_by_path([(axis.path, axis.values) for axis in self.vary]),
            measure=self.measure,
            seconds=self.seconds,
            **watch,
        )


class Duel(Exact):
    name, icon, asks = "Duel", "sports_kabaddi", "Toe to toe to the end, who wins, exactly?"
    unit = "states"

    one: str = Field(title="Fighter")
    other: str = Field(title="Against")
    first: str | None = Field(default=None, title="Acts first")
    """Left empty, the rules decide."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        return lab.duel_odds(encounter, self.one, self.other, first=self.first, seconds=self.seconds, **watch)


class Sweep(Simulated):
    name, icon, asks = "Sweep", "grid_on", "How does the win rate move as values change?"

    team: str
    """Whose wins count."""
    fights: int | None = Field(default=None, ge=1, title="Fights a cell")
    """Left empty: 2,000, or 200 with experts."""
    vary: list[Axis] = Field(min_length=1)
    """One value gives a curve, and two a grid. A stopped sweep goes on where it left off."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        vary = _by_path([(axis.path, axis.values) for axis in self.vary])
        return self._play(
            lab.sweep, encounter, vary, team=self.team, fights=self.fights, checkpoints=checkpoints, **watch
        )


class Tune(Simulated, Axis):
    name, icon, asks = "Tune", "tune", "Which value gives the win rate that you want?"

    team: str
    """Whose wins count."""
    win: float = Field(default=75, ge=0, le=100, title="Wanted win rate, %")
    fights: int | None = Field(default=None, ge=1)
    """How many stand behind the answer. Left empty: 10,000, or 200 with experts."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        wanted = {"win": self.win / 100, "team": self.team, "fights": self.fights}
        return self._play(lab.tune, encounter, self.path, self.values, **wanted, **watch)


class Weigh(Simulated):
    name, icon, asks = "Weigh", "balance", "Which stats, rulings, tactics and choices matter?"

    team: str
    """Whose wins count."""
    fights: int | None = Field(default=None, ge=1, title="Fights a change")
    """Left empty: 4,000, or 200 with experts."""
    only: list[Literal["stats", "rulings", "tactics", "choices"]] = Field(default_factory=list)
    """Left empty, all four are weighed."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        return self._play(
            lab.weigh, encounter, team=self.team, only=self.only or None, fights=self.fights, **watch
        )


class Coach(Simulated):
    name, icon, asks = "Coach", "sports", "Is there a better way for a team to fight?"

    team: str
    """Who is coached."""
    search: float = Field(default=coaching.SECONDS, gt=0, le=coaching.MOST_SECONDS, title="Seconds to search")
    """A longer search finds smaller gains."""

    def answer(self, encounter: Encounter, watch: Watch, checkpoints: Path) -> lab.Result:
        return self._play(lab.coach, encounter, team=self.team, seconds=self.search, **watch)


def _with_terms(question: type[Question]) -> type[Question]:
    terms: dict[str, Any] = {
        name: (kind, Field(offered.default, ge=offered.least, description=offered.about))
        for name, (kind, offered) in OFFERED.items()
        if name in TERMS and issubclass(question, Simulated)
    }
    return create_model(question.name, __base__=question, **terms)


QUESTIONS = {it.name: _with_terms(it) for it in (Simulate, Skills, Attack, Duel, Sweep, Tune, Weigh, Coach)}
