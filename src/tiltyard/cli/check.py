"""`tiltyard check`."""

from typing import Annotated, Any

import typer

from tiltyard.cli.console import emit_json, plain
from tiltyard.cli.options import Json, Trust


def check(
    path: Annotated[str, typer.Argument(help="An encounter, library, roster, saved fight or .py system.")],
    system: Annotated[str | None, typer.Option(metavar="ID", help="The system that a roster is for.")] = None,
    trust: Trust = False,
    as_json: Json = False,
) -> None:
    """Check a file, and list all that is wrong with it."""
    from tiltyard.files import check_file
    from tiltyard.play import is_save
    from tiltyard.play.saves import check_save

    summary: dict[str, Any] = (
        check_save(path, trust=trust) if is_save(path) else check_file(path, system=system, trust=trust)
    )
    if as_json:
        emit_json(summary)
        return
    print(plain(f"{path} is sound."))
    for key, value in summary.items():
        shown = ", ".join(map(str, value)) if isinstance(value, list | dict) else value
        print(plain(f"  {key}: {shown}"))
