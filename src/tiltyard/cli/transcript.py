"""A fight's log in the terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from tiltyard.cli.console import console, plain
from tiltyard.encounter.encounter import Encounter
from tiltyard.play import Controls, LiveFight, begin
from tiltyard.play.live.events import LogLine

STYLES = {"round": "bold yellow", "turn": "bold cyan", "end": "bold green", "gm": "magenta"}


def print_log(out: Console, lines: Iterable[LogLine]) -> None:
    for line in lines:
        if line.kind == "round":
            text = Text(f"\n== {plain(line.text)} ==", STYLES["round"])
        else:
            text = Text(
                ("" if line.kind in ("turn", "end") else "  ") + plain(line.text), STYLES.get(line.kind, "")
            )
        marks = " ".join(mark for mark in (line.rule, f"#{line.roll}" if line.roll else "") if mark)
        out.print(text.append(f"  ({plain(marks)})", "dim") if marks else text, soft_wrap=True)


def all_on_tactics(encounter: Encounter) -> Controls:
    return Controls(tactics=frozenset(range(len(encounter.cast))))


def print_stall(out: Console, live: LiveFight) -> None:
    if not live.fight.over:
        out.print(f"Still undecided after {live.round_limit} rounds: a draw.")


def show_fight(encounter: Encounter, seed: int, number: int, round_limit: int) -> None:
    """One fight of a simulation, blow by blow."""
    live = begin(
        encounter, seed=seed, number=number, controls=all_on_tactics(encounter), round_limit=round_limit
    )
    out = console()
    print_log(out, live.log())
    print_stall(out, live)
