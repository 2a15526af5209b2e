"""A rolling table that also counts some rules' events or the choices made, and that can be stopped."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import Question
from tiltyard.engine.system import System
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.table import AnyOption
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.engine.tactics.imagining import Imagining, Resolve

OFFERED: Final = "offered"
TAKEN: Final = "taken"
_SLOT: Final = re.compile(r"\{(\w+)[^{}]*\}")
_PRIVATE: Final = re.compile(r"\[\w+:([^][]*)\]")


class Stopped(Exception):
    """The run was stopped in mid-fight."""


class Watch:
    """How many `times` each thing happened, and in how many fights it was `seen`."""

    def __init__(self) -> None:
        self.number = 0
        self.is_stopped: Callable[[], bool] = bool
        self.times: dict[tuple[str, ...], int] = {}
        self.seen: dict[tuple[str, ...], int] = {}
        self.last: dict[tuple[str, ...], int] = {}

    def clear(self) -> None:
        self.times = {}
        self.seen = {}
        self.last = {}

    def count(self, key: tuple[str, ...]) -> None:
        self.times[key] = self.times.get(key, 0) + 1
        if self.last.get(key, 0) != self.number:
            self.last[key] = self.number
            self.seen[key] = self.seen.get(key, 0) + 1


def outline(template: str, teams: tuple[str, ...]) -> str:
    """An event's words, with each fighter's team for its name and a gap for any other value."""
    pieces = _SLOT.split(_PRIVATE.sub(r"\1", template))
    slots = list(dict.fromkeys(pieces[1::2]))
    for position in range(1, len(pieces), 2):
        team = teams[slots.index(pieces[position])]
        pieces[position] = f"[{team}]" if team else "…"
    return "".join(pieces)


class _Stoppable(Imagining):
    """An expert's time goes on imagined fights, so a stop is looked for before each."""

    def __init__(self, fight: System[Any], watch: Watch) -> None:
        super().__init__(fight)
        self.watch = watch

    def finish_step(self, decision: Decision, seed: int, resolve: Resolve | None = None) -> None:
        # Calling plain Python also lets compiled code hear Ctrl-C.
        if self.watch.is_stopped():
            raise Stopped()
        super().finish_step(decision, seed, resolve)


class WatchingTable(ExpertTable):
    """Events count as (rule, words), and choices as (OFFERED or TAKEN, team, key, option)."""

    def __init__(self, fight: System[Any], watch: Watch, rules: tuple[str, ...], choices: bool) -> None:
        super().__init__(fight)
        self.watch = watch
        self.lookahead.table = _Stoppable(fight, watch)
        self.rules = rules
        self.choices = choices
        self.outlines: dict[object, str] = {}
        # Rules may skip events that nobody reads.
        self.live = len(rules) > 0

    def tell(
        self,
        rule: str,
        template: str,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
        g: object = None,
    ) -> None:
        if rule in self.rules:
            names = self.fight.teams
            teams = tuple([names[it.team] if isinstance(it, Fighter) else "" for it in [a, b, c, d, e, f, g]])
            key = (template, teams)
            if key not in self.outlines:
                self.outlines[key] = outline(template, teams)
            self.watch.count((rule, self.outlines[key]))

    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        taken = super().choose(who, question, options, other, about, amount)
        if self.choices and len(options) > 1 and not question.gm:
            team = self.fight.teams[who.team]
            for option in options:
                self.watch.count((OFFERED, team, question.key, option.id))
            self.watch.count((TAKEN, team, question.key, taken.id))
        return taken
