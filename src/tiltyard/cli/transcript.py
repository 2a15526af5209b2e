"""A fight's log in the terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from tiltyard.cli.console import console, emit_json, plain
from tiltyard.cli.screen import print_status
from tiltyard.encounter.encounter import Encounter
from tiltyard.play import Controls, LiveFight, begin, view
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


def print_all(out: Console, live: LiveFight) -> None:
    print_log(out, live.log())
    if not live.fight.over:
        out.print(f"Still undecided after {live.round_limit} rounds: a draw.")


def show_fight(encounter: Encounter, seed: int, number: int, round_limit: int) -> None:
    """One fight of a simulation, blow by blow."""
    controls = all_on_tactics(encounter)
    live = begin(encounter, seed=seed, number=number, controls=controls, round_limit=round_limit)
    print_all(console(), live)


def report(live: LiveFight, as_json: bool) -> None:
    if as_json:
        emit_json(view(live) | {"seed": live.store.get("seed"), "log": [line.text for line in live.log()]})
        return
    out = console()
    out.print(plain(f"{live.encounter.title} (seed {live.store.get('seed')})"), style="bold")
    print_all(out, live)
    out.print()
    print_status(out, live)
