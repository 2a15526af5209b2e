"""Questions under way and answered. They belong to the server, so a reloaded page finds them again."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import InputError
from tiltyard.lab import Exhibit
from tiltyard.systems import source_of
from tiltyard.web.studio.lab import worker
from tiltyard.web.studio.lab.questions import Question

KEPT = 20
CRASHED = "The work ended without an answer. The terminal that runs Tiltyard shows why."
STOPPED = "Stopped before there was anything to show."


class Job:
    """One worker process. A thread keeps `done`, `total`, `answer` and `refusal` up to date."""

    def __init__(self, encounter: Encounter, job: str, *arguments: object) -> None:
        data = encounter.data()
        if data["map"]:
            data["map"]["image"] = None
        task = pickle.dumps(((source_of(encounter.system), data, encounter.position), job, arguments))
        self.done = self.total = 0
        self.answer: Any = None
        self.refusal = ""
        self.finished = threading.Event()
        self.stopping = False
        self._sent = threading.Event()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        threading.Thread(target=self._follow, args=(task,), daemon=True).start()

    def stop(self) -> None:
        """Ask for what is known so far. Work that has nothing yet, or does not listen, is ended."""
        if not self.stopping:
            self.stopping = True
            threading.Thread(target=self._insist, daemon=True).start()

    def _insist(self) -> None:
        assert self._process.stdin is not None
        self._sent.wait()
        with suppress(OSError):
            self._process.stdin.close()
        if not self.finished.wait(worker.GRACE_SECONDS if self.done else 0):
            self._process.kill()

    def _follow(self, task: bytes) -> None:
        process = self._process
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError):
            process.stdin.write(task)
            process.stdin.flush()
        self._sent.set()
        with suppress(OSError), process:
            try:
                kind, value = pickle.load(process.stdout)
                while kind == "progress":
                    self.done, self.total = value
                    kind, value = pickle.load(process.stdout)
                self.answer, self.refusal = (value, "") if kind == "answer" else (None, value)
            except (EOFError, pickle.UnpicklingError):
                self.refusal = STOPPED if self.stopping else CRASHED
            finally:
                self.finished.set()


@dataclass(frozen=True)
class Answer:
    exhibit: Exhibit
    partial: bool
    csv: str


class Run:
    """`source` names the encounter as the page's address does. `typed` is the form as it was filled in."""

    def __init__(
        self, source: str, encounter: Encounter, question: Question, typed: dict[str, Any], checkpoints: Path
    ) -> None:
        self.source, self.question, self.typed = source, question, typed
        self.encounter = question.changed(encounter)
        self.began = monotonic()
        self.job = Job(encounter, "answer", question.name, question.model_dump(), checkpoints)

    @property
    def is_going(self) -> bool:
        return not self.job.finished.is_set()

    @property
    def answer(self) -> Answer | None:
        return None if self.job.answer is None else Answer(*self.job.answer)

    def report(self) -> str:
        """The HTML report. This waits for another process, so call it from a thread."""
        assert self.answer is not None
        job = Job(self.encounter, "report", self.answer.exhibit)
        job.finished.wait()
        if job.refusal:
            raise InputError(job.refusal)
        return str(job.answer)


class Runs:
    """The latest runs, newest first. One goes at a time, since each uses every core."""

    def __init__(self) -> None:
        self.all: list[Run] = []

    def going(self) -> Run | None:
        return next((run for run in self.all if run.is_going), None)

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
