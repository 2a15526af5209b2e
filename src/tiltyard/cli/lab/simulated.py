"""`tiltyard simulate`, `sweep`, `tune` and `weigh`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tiltyard.cli.lab.given import (
    ROUND_LIMIT,
    Report,
    RoundLimit,
    Scheduler,
    SystemId,
    Team,
    Workers,
    check_writable,
    share,
    varied,
)
from tiltyard.cli.lab.showing import deliver, watching
from tiltyard.cli.options import File, Json, Pins, Rulings, Seed, Sets, Trust, open_encounter
from tiltyard.errors import InputError


def simulate(
    file: File,
    fights: Annotated[
        int | None, typer.Option("--fights", metavar="N", help="How many to play.", show_default="10,000")
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(
            "--precision", metavar="P", help="Play until win rates are known this well, as in 0.5%."
        ),
    ] = None,
    count: Annotated[
        list[str] | None, typer.Option("--count", metavar="RULE", help="Tally a rule's events. Repeatable.")
    ] = None,
    show: Annotated[
        int | None, typer.Option("--show", metavar="N", help="Print that one fight of the run, blow by blow.")
    ] = None,
    seed: Seed = None,
    round_limit: RoundLimit = ROUND_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Play many fights with the tactics, and show who wins and at what cost."""
    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    if show is not None:
        if seed is None:
            raise InputError("--show needs the run's --seed, which is printed with its results.")
        if show < 1 or show > (fights or show):
            raise InputError(f"There is no fight {show}. A run's fights are numbered from 1 to --fights.")
        if as_json or report:
            raise InputError("--show prints words, so it goes with neither --json nor --report.")
        from tiltyard.cli.transcript import show_fight

        show_fight(encounter, seed, show, round_limit)
        return
    with watching("Fighting") as watch:
        result = lab.simulate(
            encounter,
            fights=fights,
            precision=None if precision is None else share("--precision", precision),
            count=count or (),
            seed=seed,
            round_limit=round_limit,
            workers=workers,
            scheduler=scheduler,
            **watch,
        )
    deliver(result, as_json, report)


def sweep(
    file: File,
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary", metavar="PATH=VALUES", help="An axis: Wolf.count=1..8, Mira.armor=0,2,4. Repeatable."
        ),
    ],
    team: Team = None,
    fights: Annotated[int, typer.Option("--fights", metavar="N", help="How many in each cell.")] = 2000,
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE.csv", help="Write a row a cell.")] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start over, and do not resume a stopped sweep.")
    ] = False,
    seed: Seed = None,
    round_limit: RoundLimit = ROUND_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Simulate a grid of sheet values, counts, rulings, tactics or systems."""
    from platformdirs import user_cache_path

    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    check_writable(csv, ".csv")
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    with watching("Sweeping") as watch:
        result = lab.sweep(
            encounter,
            varied(vary),
            team=team,
            fights=fights,
            checkpoints=user_cache_path("tiltyard", appauthor=False) / "sweeps",
            resume=not fresh,
            trust=True,
            seed=seed,
            round_limit=round_limit,
            workers=workers,
            scheduler=scheduler,
            **watch,
        )
    deliver(result, as_json, report, (csv, result.csv()) if csv else None)


def tune(
    file: File,
    vary: Annotated[list[str], typer.Option("--vary", metavar="PATH=LOW..HIGH", help="The value to find.")],
    win: Annotated[str, typer.Option("--win", metavar="P", help="The wanted win rate: 75% or 0.75.")],
    team: Team = None,
    fights: Annotated[
        int, typer.Option("--fights", metavar="N", help="How many behind the answer.")
    ] = 10_000,
    seed: Seed = None,
    round_limit: RoundLimit = ROUND_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Find the value that gives a wanted win rate."""
    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    if len(vary) > 1:
        raise InputError("tune finds one value, so it takes one --vary. Use sweep for a grid.")
    [(path, values)] = varied(vary).items()
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    with watching("Tuning") as watch:
        result = lab.tune(
            encounter,
            path,
            values,
            win=share("--win", win),
            team=team,
            fights=fights,
            seed=seed,
            round_limit=round_limit,
            workers=workers,
            scheduler=scheduler,
            **watch,
        )
    deliver(result, as_json, report)


def weigh(
    file: File,
    team: Team = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="KIND", help="Just stats, rulings, tactics or choices. Repeatable."),
    ] = None,
    fights: Annotated[int, typer.Option("--fights", metavar="N", help="How many for each change.")] = 4000,
    seed: Seed = None,
    round_limit: RoundLimit = ROUND_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Rank what +1 of each stat, each ruling, each tactic and each choice does to the result."""
    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    with watching("Weighing") as watch:
        result = lab.weigh(
            encounter,
            team=team,
            only=[kind for kinds in only for kind in kinds.split(",")] if only else None,
            fights=fights,
            seed=seed,
            round_limit=round_limit,
            workers=workers,
            scheduler=scheduler,
            **watch,
        )
    deliver(result, as_json, report)
