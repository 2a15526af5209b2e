"""Arguments and options that mean the same in every command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from tiltyard.errors import InputError

if TYPE_CHECKING:
    from tiltyard.encounter.encounter import Encounter

File = Annotated[str, typer.Argument(metavar="FILE", help="An encounter, a saved fight or a sample's name.")]
Rulings = Annotated[
    list[str] | None, typer.Option("--ruling", metavar="NAME=VALUE", help="Switch a ruling. Repeatable.")
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a sheet, as in Wolf.hp=14. Repeatable."),
]
Pins = Annotated[
    list[str] | None,
    typer.Option("--choose", metavar="KEY=OPTION", help="Pin a choice for everyone. Repeatable."),
]
Trust = Annotated[bool, typer.Option("--trust", help="Run the .py system that the file names.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="S", help="One seed gives one result.")]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    found = {}
    for pair in given or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{flag} takes NAME=VALUE, not '{pair}'.")
        found[name.strip()] = value.strip()
    return found


def load_under(file: str, system: str | None, trust: bool) -> Encounter:
    """The encounter, sample or saved fight, under `system` if one is given."""
    from tiltyard.play import is_save, load
    from tiltyard.systems import load_system

    rules = None if system is None else load_system(system, trust=True)
    if rules is None or not is_save(file):
        return load(file, trust=trust, system=rules)
    from tiltyard.lab.axes import under_system

    # Only the system that wrote a save can tell whether another keeps the same state.
    return under_system(load(file, trust=trust), rules, trust)


def open_encounter(
    file: str,
    system: str | None,
    rulings: list[str] | None,
    sets: list[str] | None,
    pins: list[str] | None,
    trust: bool,
) -> Encounter:
    """The encounter, sample or saved fight, with the shared options applied."""
    return load_under(file, system, trust).changed(
        pairs("--set", sets), rulings=pairs("--ruling", rulings), choose=pairs("--choose", pins)
    )
