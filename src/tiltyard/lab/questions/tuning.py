"""The value that gives a wanted win rate."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, Unpack

from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import InputError
from tiltyard.lab.axes import Values, is_numeric, label, point, read_values
from tiltyard.lab.questions.sweep import Cell, cell_listing, win_series
from tiltyard.lab.report.exhibit import Chart, Exhibit, percent, span, spelled
from tiltyard.lab.report.result import Played
from tiltyard.lab.runs.dispatch import Dispatcher, Stint
from tiltyard.lab.runs.effort import Unstated, affordable, is_slow
from tiltyard.lab.runs.jobs import Entry
from tiltyard.lab.runs.stats import rate_json, wilson
from tiltyard.lab.runs.tally import Batch, Tally
from tiltyard.lab.sides import has_players, team_called
from tiltyard.run_options import RunOptions, takes_run_options

FIGHTS = Unstated(10_000)
SURVEYED = 11
SURVEY_SHARE = 5
SMALLEST_SURVEY = 200
SMALLEST_EXPERT_SURVEY = 40
# Two intervals this wide that do not overlap differ by more than chance, even among many pairs.
Z_APART = 2.5


@dataclass(frozen=True, kw_only=True)
class Tuning(Played):
    """`value` gives the rate nearest to `target`, which is `win`, between `low` and `high`.

    `reached` is false when every value tried falls to one side of the target. `tried` is in order
    of value, and `crossings` are the neighbors in it that lie either side of the target.
    """

    path: str
    team: str
    target: float
    value: Any
    win: float
    low: float
    high: float
    reached: bool
    monotonic: bool
    crossings: tuple[tuple[Any, Any], ...]
    tried: tuple[Cell, ...]

    @property
    def plausible(self) -> list[Any]:
        """The values tried whose 95% interval holds the target."""
        rates = [(cell.values[self.path], cell.tally.win(self.team)) for cell in self.tried]
        return [value for value, rate in rates if rate.low <= self.target <= rate.high]

    def json(self) -> dict[str, Any]:
        names = "value win low high path team target reached monotonic plausible"
        tried = [
            {
                "value": cell.values[self.path],
                "fights": cell.tally.fights,
                **rate_json("win", cell.tally.win(self.team)),
            }
            for cell in self.tried
        ]
        return {
            **{name: getattr(self, name) for name in names.split()},
            "crossings": list(map(list, self.crossings)),
            "tried": tried,
            **self._assumed(),
        }

    def exhibit(self) -> Exhibit:
        if not self.tried:
            return self._exhibit(["Stopped before any fight was played."])
        values = [cell.values[self.path] for cell in self.tried]
        chart = Chart(
            "lines" if is_numeric(values) else "columns",
            f"How often team {self.team} wins",
            self.path,
            "Wins",
            tuple(map(spelled, values)),
            (win_series(self.team, self.tried, self.team),),
            mark=self.target,
        )
        table = cell_listing(self.tried, self.team, has_players(self.encounter))
        return self._exhibit(self._summary(), [table], [chart])

    def _summary(self) -> tuple[str, ...]:
        wanted = f"{100 * self.target:g}%"
        lines = ["Stopped early. This is the best so far."] if self.partial else []
        if not self.reached:
            side = "below" if self.win < self.target else "above"
            lines.append(f"This range cannot reach {wanted}: every value tried stays {side} it.")
        lines.append(
            f"{label({self.path: self.value})} comes nearest to {wanted}: team {self.team} wins "
            f"{percent(self.win)} (95% interval {span(self.low, self.high)})."
        )
        if others := [spelled(value) for value in self.plausible if value != self.value]:
            lines.append(f"Also within the noise of {wanted}: {', '.join(others)}.")
        elif self.reached and not self.plausible and self.monotonic and not self.partial:
            one, other = map(spelled, self.crossings[0])
            lines.append(f"No value gives {wanted} itself: the rate steps past it from {one} to {other}.")
        if not self.monotonic:
            where = "; ".join(f"between {spelled(a)} and {spelled(b)}" for a, b in self.crossings)
            lines.append(
                "The win rate is not monotonic: it both rises and falls over this range, so a value "
                "that was not tried may do as well." + (f" It passes {wanted} {where}." if where else "")
            )
        return tuple(lines)


class _Search:
    """Values go by their place in the list. A quick look at many comes first, then halving."""

    def __init__(self, size: int, team: str, target: float, fights: int, least: int) -> None:
        self.team = team
        self.target = target
        self.fights = fights
        self.glance = min(fights, max(least, fights // SURVEY_SHARE))
        self.survey = sorted({round(n * (size - 1) / (SURVEYED - 1)) for n in range(SURVEYED)})
        self.tallies: dict[int, Tally] = {}

    def miss(self, place: int) -> float:
        return self.tallies[place].win(self.team).share - self.target

    def crossings(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in pairwise(sorted(self.tallies)) if self.side(a) != self.side(b)]

    def side(self, place: int) -> bool:
        return self.miss(place) >= 0 if self.target else self.miss(place) > 0

    def finalists(self) -> tuple[int, ...]:
        """Either side of the first crossing, or else the one that comes nearest."""
        crossings = self.crossings()
        return crossings[0] if crossings else (min(sorted(self.tallies), key=lambda it: abs(self.miss(it))),)

    def wanted(self) -> dict[int, int]:
        """The fights that each place should have next. Empty when the search is over."""
        if not self.tallies:
            return dict.fromkeys(self.survey, self.glance)
        finalists = self.finalists()
        if finalists[-1] - finalists[0] > 1:
            return {sum(finalists) // 2: self.glance}
        return {place: self.fights for place in finalists if self.tallies[place].fights < self.fights}

    def is_monotonic(self) -> bool:
        rates = [wilson(it.wins(self.team), it.fights, Z_APART) for _, it in sorted(self.tallies.items())]
        rises = any(a.high < b.low for a, b in combinations(rates, 2))
        return not (rises and any(a.low > b.high for a, b in combinations(rates, 2)))


@takes_run_options
def tune(
    encounter: Encounter,
    path: str,
    values: Values,
    *,
    win: float,
    team: str | None = None,
    fights: int = FIGHTS,
    **options: Unpack[RunOptions],
) -> Tuning:
    """Find which of the values, such as `"1..12"`, brings the team's win rate nearest to `win`."""
    if not 0 <= win <= 1:
        raise InputError(f"The wanted win rate must be from 0% to 100%, not {100 * win:g}%.")
    scale = read_values(path, values)
    if len(scale) < 2:
        raise InputError(f"Tuning needs a range of values, as in {path}=1..8.")
    if is_numeric(scale):
        scale.sort()
    ends = [point(encounter, {path: value}).encounter for value in (scale[0], scale[-1])]
    stated, fights = fights, affordable(fights, ends)
    least = SMALLEST_EXPERT_SURVEY if any(map(is_slow, ends)) else SMALLEST_SURVEY
    search = _Search(len(scale), team_called(team, encounter, *ends), win, fights, least)
    tallies = search.tallies
    wanted: dict[int, int] = {}

    def take(stint: int, batch: Batch) -> None:
        place = list(wanted)[stint]
        tallies[place] = tallies.get(place, Tally()) + batch.tally

    whole = True
    with Dispatcher(options) as dispatcher:
        while whole and (wanted := search.wanted()):
            stints = [
                Stint(
                    Entry(point(encounter, {path: scale[at]}).encounter),
                    tallies.get(at, Tally()).fights,
                    until,
                )
                for at, until in wanted.items()
            ]
            whole = dispatcher.play(
                stints, take, 0 if fights in wanted.values() else 2 * (fights - search.glance)
            )

    best = min(search.finalists(), key=lambda place: abs(search.miss(place))) if tallies else None
    rate = (Tally() if best is None else tallies[best]).win(search.team)
    return Tuning(
        encounter=encounter,
        partial=not whole,
        path=path,
        team=search.team,
        target=win,
        value=None if best is None else scale[best],
        win=rate.share,
        low=rate.low,
        high=rate.high,
        reached=best is not None and (bool(search.crossings()) or rate.low <= win <= rate.high),
        monotonic=search.is_monotonic(),
        crossings=tuple((scale[a], scale[b]) for a, b in search.crossings()),
        tried=tuple(Cell({path: scale[place]}, tallies[place]) for place in sorted(tallies)),
        terms=dispatcher.terms,
        seconds=dispatcher.seconds,
        shortened=fights < stated,
    )
