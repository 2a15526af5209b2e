"""A result as it is shown: sentences, tables and charts as plain data, for any front end to draw.

Every string may hold a user's text, so whoever draws it must keep it text.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tiltyard.encounter.encounter import Encounter
    from tiltyard.run_options import Terms


@dataclass(frozen=True)
class Series:
    """One value for each of the chart's labels, None where unknown. `low` and `high` may be empty."""

    name: str
    values: tuple[float | None, ...]
    low: tuple[float | None, ...] = ()
    high: tuple[float | None, ...] = ()


@dataclass(frozen=True)
class Chart:
    """`columns` and `lines` run the labels along the bottom, and `bars` down the side.

    In `heat`, each series is a row, and `series_title` says what the rows are. With `percent`,
    values are shares of 1. `mark` is a value worth a line across the chart.
    """

    kind: Literal["columns", "bars", "lines", "heat"]
    title: str
    label_title: str
    value_title: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    percent: bool = True
    mark: float | None = None
    series_title: str = ""


@dataclass(frozen=True)
class Listing:
    """A table of formatted cells. The columns numbered in `words` hold words, the rest figures."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    words: tuple[int, ...] = (0,)


@dataclass(frozen=True)
class Exhibit:
    """`summary` answers the question. `inputs` are the names and values that it rests on."""

    title: str
    summary: tuple[str, ...]
    tables: tuple[Listing, ...]
    charts: tuple[Chart, ...]
    inputs: tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    """What every question returns. `partial` means that the work was stopped early."""

    encounter: Encounter
    partial: bool = False

    def json(self) -> dict[str, Any]:
        """The figures, as data that `json.dumps` takes."""
        raise NotImplementedError

    def exhibit(self) -> Exhibit:
        """The figures, ready to be shown."""
        raise NotImplementedError

    def html(self) -> str:
        """One self-contained page, with the charts and the inputs."""
        from tiltyard.lab.report.page import page

        return page(self.exhibit(), self.encounter)

    def __str__(self) -> str:
        return "\n".join(self.exhibit().summary)


@dataclass(frozen=True, kw_only=True)
class Played(Result):
    """The result of playing fights. `seconds` is the time spent on them, without the start of any workers."""

    terms: Terms
    seconds: float

    @property
    def seed(self) -> int:
        return self.terms["seed"] or 0

    @property
    def round_limit(self) -> int:
        return self.terms["round_limit"]

    def _assumed(self) -> dict[str, Any]:
        return {**self.terms, "partial": self.partial, **assumptions(self.encounter)}

    def _exhibit(
        self,
        summary: Iterable[str],
        tables: Iterable[Listing] = (),
        charts: Iterable[Chart] = (),
        **more: object,
    ) -> Exhibit:
        given = inputs(self.encounter, **more, **self.terms)
        return Exhibit(self.encounter.title, tuple(summary), tuple(tables), tuple(charts), given)


def percent(share: float) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def span(low: float, high: float) -> str:
    return f"{low:.1%} to {high:.1%}"


def points(difference: float) -> str:
    """A difference between two rates, in percentage points."""
    return f"{round(100 * difference, 1) + 0.0:+.1f}"


def spelled(value: object) -> str:
    """A value as it is typed in a file."""
    return str(value).lower() if isinstance(value, bool) else "none" if value is None else str(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def assumptions(encounter: Encounter) -> dict[str, Any]:
    """The system, rulings, tactics and pinned choices behind a result."""
    pins = dict(encounter.setting.choose)
    for sheet in encounter.sheets:
        pins |= {f"{sheet.name}.{key}": option for key, option in sheet.choose.items()}
    return {
        "system": encounter.system.game.id,
        "rulings": encounter.rulings.model_dump(mode="json"),
        "tactics": {sheet.name: sheet.tactics for sheet in encounter.sheets if sheet.count},
        "choose": pins,
    }


def inputs(encounter: Encounter, **more: object) -> tuple[tuple[str, str], ...]:
    assumed = assumptions(encounter)
    styles: dict[str, list[str]] = {}
    for name, style in assumed["tactics"].items():
        styles.setdefault(style, []).append(name)
    named = {
        "System": encounter.system.game.title,
        "Start": "" if encounter.position is None else "where the saved fight stands",
        "Rulings": ", ".join(f"{name}={spelled(value)}" for name, value in assumed["rulings"].items()),
        "Tactics": "; ".join(f"{style} ({', '.join(names)})" for style, names in styles.items()),
        "Pinned": ", ".join(f"{key}={option}" for key, option in assumed["choose"].items()),
        **{name.replace("_", " ").capitalize(): str(value) for name, value in more.items()},
    }
    return tuple((name, value) for name, value in named.items() if value)
