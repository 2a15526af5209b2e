"""A grid of encounters, all played from the same seeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Unpack

from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.build import is_compiled
from tiltyard.errors import InputError
from tiltyard.files.formats.cells import csv_text
from tiltyard.lab.axes import Values, grid, is_numeric, label, plain_value, read_axes
from tiltyard.lab.questions.simulation import tally_json
from tiltyard.lab.report.exhibit import Chart, Exhibit, Listing, Series, percent, span, spelled
from tiltyard.lab.report.result import Played
from tiltyard.lab.runs.checkpoint import Checkpoint
from tiltyard.lab.runs.dispatch import Dispatcher, Stint
from tiltyard.lab.runs.effort import Unstated, affordable
from tiltyard.lab.runs.jobs import Entry
from tiltyard.lab.runs.tally import Batch, Tally
from tiltyard.lab.sides import has_players, team_called, teams_of
from tiltyard.run_options import RunOptions, takes_run_options

FIGHTS = Unstated(2000)
MOST_CURVES = 8
WIDEST_GRID = 10


@dataclass(frozen=True)
class Cell:
    """One value for each path, and the fights played with them."""

    values: dict[str, Any]
    tally: Tally


def win_series(name: str, cells: Sequence[Cell], team: str) -> Series:
    rates = [cell.tally.win(team) if cell.tally.fights else (None, None, None) for cell in cells]
    return Series(name, *zip(*rates, strict=True))


def cell_listing(cells: Sequence[Cell], team: str, players: bool) -> Listing:
    """A row a cell, without the columns that would say nothing."""
    played = [cell for cell in cells if cell.tally.fights]
    tallies = [cell.tally for cell in played]
    paths = list(cells[0].values)
    columns = [
        *((path, [spelled(cell.values[path]) for cell in played]) for path in paths),
        ("Wins", [percent(tally.win(team).share) for tally in tallies]),
        ("95% interval", [span(*tally.win(team)[1:]) for tally in tallies]),
        ("Rounds", [f"{tally.mean_rounds():.1f}" for tally in tallies]),
    ]
    if any(tally.draw() for tally in tallies):
        columns.append(("Draws", [percent(tally.draw()) for tally in tallies]))
    if players:
        columns.append(("A player dies", [percent(tally.player_death().share) for tally in tallies]))
    if len({tally.fights for tally in tallies}) > 1:
        columns.append(("Fights", [f"{tally.fights:,}" for tally in tallies]))
    heads, figures = zip(*columns, strict=True)
    return Listing(f"Team {team}", heads, tuple(zip(*figures, strict=True)), tuple(range(len(paths))))


@dataclass(frozen=True, kw_only=True)
class Sweep(Played):
    """`cells` run through `axes` with the last path changing fastest.

    `resumed` counts the fights taken from a checkpoint, and `resumable` says that one was left.
    """

    axes: dict[str, list[Any]]
    cells: tuple[Cell, ...]
    team: str
    teams: list[str]
    fights: int
    resumed: int
    resumable: bool

    def json(self) -> dict[str, Any]:
        return {
            "axes": self.axes,
            "team": self.team,
            "cells": [{"values": cell.values, **tally_json(cell.tally, self.teams)} for cell in self.cells],
            "fights": self.fights,
            "seconds": self.seconds,
            "compiled": is_compiled(),
            "resumed": self.resumed,
            **self._assumed(),
        }

    def csv(self) -> str:
        """A row for each cell that was played."""
        rates = [f"{team} {part}" for team in self.teams for part in ("win", "low", "high")]
        rows = [[*self.axes, "fights", *rates, "draw", "mean rounds", "player death"]]
        for cell in self.cells:
            tally = cell.tally
            if tally.fights:
                figures = [part for team in self.teams for part in tally.win(team)]
                figures += [tally.draw(), tally.mean_rounds(), tally.player_death().share]
                rows.append(
                    [*map(spelled, cell.values.values()), str(tally.fights), *(f"{n:.6f}" for n in figures)]
                )
        return csv_text(rows)

    def exhibit(self) -> Exhibit:
        tables = [cell_listing(self.cells, self.team, has_players(self.encounter))]
        if len(self.axes) == 2 and min(map(len, self.axes.values())) <= WIDEST_GRID and not self.partial:
            tables.append(self._grid())
        return self._exhibit(self._summary(), tables, self._charts(), fights_a_cell=f"{self.fights:,}")

    def _summary(self) -> tuple[str, ...]:
        lines = [f"Resumed after {self.resumed:,} fights."] if self.resumed else []
        if self.partial:
            done = sum(cell.tally.fights for cell in self.cells)
            again = " Run the same sweep again to go on." if self.resumable else ""
            lines.append(f"Stopped early, after {done:,} of {self.fights * len(self.cells):,} fights.{again}")
        shares = [
            (cell.tally.win(self.team).share, label(cell.values)) for cell in self.cells if cell.tally.fights
        ]
        if shares:
            (low, worst), (high, best) = min(shares, key=lambda it: it[0]), max(shares, key=lambda it: it[0])
            lines.append(
                f"Team {self.team} wins from {percent(low)} ({worst}) to {percent(high)} ({best})."
                if low < high
                else f"Team {self.team} wins {percent(low)} in every cell."
            )
        return tuple(lines)

    def _curves(self) -> tuple[Series, ...]:
        """Along the first path, one for each combination of the others."""
        count = len(self.cells) // len(next(iter(self.axes.values())))
        names = [", ".join(map(spelled, list(cell.values.values())[1:])) for cell in self.cells[:count]]
        return tuple(
            win_series(name or self.team, self.cells[n::count], self.team) for n, name in enumerate(names)
        )

    def _grid(self) -> Listing:
        (down, rows), (across, columns) = self.axes.items()
        table = [[percent(share or 0) for share in curve.values] for curve in self._curves()]
        if len(columns) <= WIDEST_GRID:
            table = [list(row) for row in zip(*table, strict=True)]
        else:
            down, rows, across, columns = across, columns, down, rows
        return Listing(
            f"Wins by {down} (down) and {across} (across)",
            (down, *map(spelled, columns)),
            tuple((spelled(value), *row) for value, row in zip(rows, table, strict=True)),
        )

    def _charts(self) -> tuple[Chart, ...]:
        path, *others = self.axes
        curves = self._curves()
        kinds: list[Literal["lines", "columns", "heat"]] = []
        if len(curves) <= MOST_CURVES:
            kinds.append("lines" if is_numeric(self.axes[path]) else "columns")
        if len(curves) > 1:
            kinds.append("heat")
        title, labels = f"How often team {self.team} wins", tuple(map(spelled, self.axes[path]))
        return tuple(
            Chart(kind, title, path, "Wins", labels, curves, series_title=", ".join(others)) for kind in kinds
        )


@takes_run_options
def sweep(
    encounter: Encounter,
    vary: Mapping[str, Values],
    *,
    team: str | None = None,
    fights: int = FIGHTS,
    checkpoints: Path | None = None,
    resume: bool = True,
    trust: bool = False,
    **options: Unpack[RunOptions],
) -> Sweep:
    """Simulate every combination of the values, as in `{"Wolf.count": "1..8", "Mira.armor": [0, 2]}`.

    With a folder for `checkpoints`, the same call goes on from where an earlier one stopped.
    `trust` lets the path `system` name a `.py` file.
    """
    if not vary:
        raise InputError("A sweep needs something to vary, such as Wolf.count=1..8.")
    axes = read_axes(vary)
    points = grid(encounter, axes, trust)
    encounters = [point.encounter for point in points]
    team = team_called(team, encounter, *encounters)
    stated, fights = fights, affordable(fights, encounters)
    tallies = [Tally()] * len(points)
    dispatcher = Dispatcher(options)
    # The seed as it was asked for: a sweep that was given none goes on with the one that it drew.
    asked = {**dispatcher.terms, "seed": options["seed"], "fights": fights}
    checkpoint = Checkpoint(Path(checkpoints), encounters, asked) if checkpoints else None
    if checkpoint and resume and (stored := checkpoint.load()):
        dispatcher.terms["seed"], tallies = stored
    resumed = dispatcher.played = sum(tally.fights for tally in tallies)

    def take(cell: int, batch: Batch) -> None:
        tallies[cell] += batch.tally
        if checkpoint and checkpoint.is_due():
            checkpoint.save(dispatcher.terms["seed"], tallies)

    with dispatcher:
        whole = dispatcher.play(
            [Stint(Entry(it), done.fights, fights) for it, done in zip(encounters, tallies, strict=True)],
            take,
        )
    if checkpoint and whole:
        checkpoint.clear()
    return Sweep(
        encounter=encounter,
        partial=not whole,
        axes={path: list(map(plain_value, values)) for path, values in axes.items()},
        cells=tuple(Cell(point.values, tally) for point, tally in zip(points, tallies, strict=True)),
        team=team,
        teams=teams_of(encounter, *encounters),
        fights=fights,
        terms=dispatcher.terms,
        seconds=dispatcher.seconds,
        shortened=fights < stated,
        resumed=resumed,
        resumable=checkpoint is not None and not whole and checkpoint.save(dispatcher.terms["seed"], tallies),
    )
