"""`tiltyard odds attack` and `tiltyard odds duel`."""

from __future__ import annotations

from typing import Annotated

import typer

from tiltyard.cli.lab.given import Report, Seconds, SystemId, check_writable, varied
from tiltyard.cli.lab.showing import deliver, watching
from tiltyard.cli.options import File, Json, Pins, Rulings, Sets, Trust, open_encounter
from tiltyard.errors import InputError


def odds_attack(
    file: File,
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="Who attacks.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="Who is attacked.")],
    compare: Annotated[
        str | None, typer.Option("--compare", metavar="KEY", help="Set a choice's options side by side.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option("--vary", metavar="PATH=VALUES", help="Repeat for each value, as in Mira.armor=0..4."),
    ] = None,
    measure: Annotated[
        str | None,
        typer.Option(
            "--measure", metavar="NAME", help="What options are judged by.", show_default="the first"
        ),
    ] = None,
    seconds: Seconds = 8.0,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Show the exact result of one whole attack action."""
    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    if compare is None and not vary:
        if measure is not None:
            raise InputError("--measure goes with --compare or --vary.")
        deliver(lab.attack_odds(encounter, attacker, target, seconds=seconds), as_json, report)
        return
    with watching("Following the dice") as watch:
        result = lab.compare(
            encounter,
            attacker,
            target,
            compare,
            vary=varied(vary),
            measure=measure,
            seconds=seconds,
            trust=True,
            **watch,
        )
    deliver(result, as_json, report)


def odds_duel(
    file: File,
    one: Annotated[str, typer.Argument(metavar="A", help="One fighter.")],
    other: Annotated[str, typer.Argument(metavar="B", help="The other.")],
    first: Annotated[
        str | None,
        typer.Option("--first", metavar="NAME", help="Who acts first.", show_default="by the rules"),
    ] = None,
    seconds: Seconds = 15.0,
    system: SystemId = None,
    rulings: Rulings = None,
    sets: Sets = None,
    pins: Pins = None,
    trust: Trust = False,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Show the exact chance that each of two fighters wins, toe to toe to the end."""
    from tiltyard import lab

    check_writable(report, ".html", ".htm")
    encounter = open_encounter(file, system, rulings, sets, pins, trust)
    with watching("Following states") as watch:
        result = lab.duel_odds(encounter, one, other, first=first, seconds=seconds, **watch)
    deliver(result, as_json, report)
