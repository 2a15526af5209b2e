"""`tiltyard odds attack` and `tiltyard odds duel`."""

from typing import Annotated

import typer

from tiltyard.cli.lab.given import Given, Seconds, lab_command, varied
from tiltyard.errors import InputError
from tiltyard.run_options import DUEL_SECONDS


@lab_command(plays_fights=False)
def odds_attack(
    given: Given,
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
            "--measure",
            metavar="NAME",
            help="What options are judged by.",
            show_default="the harm done, less any to the attacker",
        ),
    ] = None,
    seconds: Seconds = 8.0,
) -> None:
    """Show the exact result of one whole attack action."""
    from tiltyard import lab

    if compare is None and not vary:
        if measure is not None:
            raise InputError("--measure goes with --compare or --vary.")
        given.deliver(lab.attack_odds(given.encounter, attacker, target, seconds=seconds))
        return
    asked = {"vary": varied(vary), "measure": measure, "seconds": seconds, "trust": True}
    given.deliver(
        given.ask("Following the dice", lab.compare, given.encounter, attacker, target, compare, **asked)
    )


@lab_command(plays_fights=False)
def odds_duel(
    given: Given,
    one: Annotated[str, typer.Argument(metavar="A", help="One fighter.")],
    other: Annotated[str, typer.Argument(metavar="B", help="The other.")],
    first: Annotated[
        str | None,
        typer.Option("--first", metavar="NAME", help="Who acts first.", show_default="by the rules"),
    ] = None,
    seconds: Seconds = DUEL_SECONDS,
) -> None:
    """Show the exact chance that each of two fighters wins, toe to toe to the end."""
    from tiltyard import lab

    asked = {"first": first, "seconds": seconds}
    given.deliver(given.ask("Following states", lab.duel_odds, given.encounter, one, other, **asked))
