"""Questions under way and answered. They belong to the server, so a reloaded page finds them again."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import monotonic
from traceback import print_exception
from typing import Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import InputError, TooLarge
from tiltyard.lab import Coaching, Exhibit, Sweep
from tiltyard.lab.runs.jobs import Parcel, parcel
from tiltyard.lab.runs.pools import Home, Pool
from tiltyard.run_options import Watch
from tiltyard.web.studio.lab.questions import QUESTIONS, Question

KEPT = 20
GRACE_SECONDS = 20
CLOSING_SECONDS = 5
PROGRESS_SECONDS = 0.1
CRASHED = "The work ended without an answer. The terminal that runs Tiltyard shows why."
STOPPED = "Stopped before there was anything to show."
TOO_LARGE = (
    "This is too large to work out exactly in the time allowed. What if can pin a choice, and More settings "
    "can allow longer."
)


@dataclass(frozen=True)
class Answer:
    """`plans` are the encounter's with the coach's in them, if it found any."""

    exhibit: Exhibit
    partial: bool
    csv: str
    plans: list[dict[str, Any]]


def _answer(sent: Parcel, name: str, asked: dict[str, Any], checkpoints: Path) -> Answer | str:
    """In the worker. A refusal comes back in words."""
    reported = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if monotonic() - reported >= PROGRESS_SECONDS:
            reported = monotonic()
            Home.line.send((done, total))

    question, watch = QUESTIONS[name].model_validate(asked), Watch(progress=progress, cancel=Home.stop_asked)
    try:
        result = question.answer(question.changed(sent.open()), watch, checkpoints)
    except InputError as error:
        return TOO_LARGE if isinstance(error, TooLarge) else str(error)
    plans = result.coached.plans if isinstance(result, Coaching) and result.plans else ()
    csv = result.csv() if isinstance(result, Sweep) else ""
    return Answer(result.exhibit(), result.partial, csv, [plan.data() for plan in plans])


def _report(sent: Parcel, exhibit: Exhibit) -> bytes:
    from tiltyard.lab.report.page import page

    return page(exhibit, sent.open()).encode()


class Job:
    """Work in a process of its own, so that no table waits for it. A thread keeps the fields up to date."""

    def __init__(self, work: Callable[..., object], *arguments: object) -> None:
        self.done = self.total = 0
        self.answer: Any = None
        self.refusal = ""
        self.finished = threading.Event()
        self.stopping = False
        self._deadline = inf
        self._pool = Pool(1, lowly=True)
        future = self._pool.executor.submit(work, *arguments)
        threading.Thread(target=self._follow, args=(future,), daemon=True).start()

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """Ask for what is known so far. Work that has nothing yet, or does not listen, is ended."""
        self.stopping = True
        self._deadline = min(self._deadline, monotonic() + (grace if self.done else 0))
        if not self.finished.is_set():
            self._pool.line.send("stop")

    def _follow(self, future: Future[object]) -> None:
        with closing(self._pool):
            while not wait([future], PROGRESS_SECONDS).done and monotonic() < self._deadline:
                while self._pool.line.poll():
                    self.done, self.total = self._pool.line.recv()
            if not future.done():
                self.refusal = STOPPED
            elif error := future.exception():
                print_exception(error)
                self.refusal = CRASHED
            elif isinstance(result := future.result(), str):
                self.refusal = result
            else:
                self.answer = result
        self.finished.set()


class Run:
    """`source` names the encounter as the page's address does. `typed` is the form as it was filled in."""

    def __init__(
        self, source: str, encounter: Encounter, question: Question, typed: dict[str, Any], checkpoints: Path
    ) -> None:
        self.source, self.question, self.typed = source, question, typed
        self.encounter = question.changed(encounter)
        self.began = monotonic()
        self.job = Job(_answer, parcel(encounter), question.name, question.model_dump(), checkpoints)

    @property
    def is_going(self) -> bool:
        return not self.job.finished.is_set()

    @property
    def answer(self) -> Answer | None:
        return self.job.answer if isinstance(self.job.answer, Answer) else None

    def report(self) -> bytes:
        """The HTML report. This waits for another process, so call it from a thread."""
        assert self.answer is not None
        job = Job(_report, parcel(self.encounter), self.answer.exhibit)
        job.finished.wait()
        if job.refusal:
            raise InputError(job.refusal)
        return bytes(job.answer)


class Runs:
    """The latest runs, newest first. One goes at a time, since each uses every core."""

    def __init__(self) -> None:
        self.all: list[Run] = []

    def going(self) -> Run | None:
        return next((run for run in self.all if run.is_going), None)

    def close(self) -> None:
        if going := self.going():
            going.job.stop(CLOSING_SECONDS)

    def of(self, source: str) -> list[Run]:
        return [run for run in self.all if run.source == source]

    def start(
        self, source: str, encounter: Encounter, question: Question, typed: dict[str, Any], checkpoints: Path
    ) -> Run:
        if going := self.going():
            raise InputError(f"The Lab is still working on '{going.encounter.title}'. Wait, or stop it.")
        run = Run(source, encounter, question, typed, checkpoints)
        self.all = [run, *(earlier for earlier in self.all if earlier.answer)][:KEPT]
        return run
