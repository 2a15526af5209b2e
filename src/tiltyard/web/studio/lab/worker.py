"""The process that answers one question, so that no table on the server waits for it.

It reads one pickled task, and writes pickled (kind, value) messages. The end of its input, whether the
server closed it or died, asks it to stop. Only the server that started it is at the other end.
"""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from tiltyard.encounter.encounter import Encounter, build_encounter
from tiltyard.errors import InputError, TooLarge

NICENESS = 5
GRACE_SECONDS = 20
PROGRESS_SECONDS = 0.1
TOO_LARGE = "This is too large to work out exactly in the time allowed. More settings can allow longer."


class _Line:
    """The pipes are moved off the standard streams, where a system's own `print` would corrupt them."""

    def __init__(self) -> None:
        self.inlet = os.dup(0)
        self.outlet: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.cancel = threading.Event()
        self._reported = 0.0

    def receive(self) -> Any:
        with os.fdopen(self.inlet, "rb", closefd=False) as stream:
            task = pickle.load(stream)
        threading.Thread(target=self._wait_for_the_end, daemon=True).start()
        return task

    def _wait_for_the_end(self) -> None:
        os.read(self.inlet, 1)
        self.cancel.set()
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    def send(self, kind: str, value: object) -> None:
        with suppress(OSError):
            pickle.dump((kind, value), self.outlet)
            self.outlet.flush()

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported >= PROGRESS_SECONDS:
            self._reported = time.monotonic()
            self.send("progress", (done, total))


def _answer(line: _Line, encounter: Encounter, name: str, asked: dict[str, Any], checkpoints: Path) -> None:
    from tiltyard.lab import Sweep
    from tiltyard.web.studio.lab.questions import QUESTIONS, Watch

    question = QUESTIONS[name].model_validate(asked)
    watch = Watch(progress=line.progress, cancel=line.cancel)
    result = question.answer(question.changed(encounter), watch, checkpoints)
    line.send("answer", (result.exhibit(), result.partial, result.csv() if isinstance(result, Sweep) else ""))


def _report(line: _Line, encounter: Encounter, exhibit: Any) -> None:
    from tiltyard.lab.report.page import page

    line.send("answer", page(exhibit, encounter))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    line = _Line()
    (source, data, position), job, arguments = line.receive()
    try:
        encounter = build_encounter(source.load(), data, position)
        if job == "report":
            _report(line, encounter, *arguments)
        else:
            _answer(line, encounter, *arguments)
    except TooLarge:
        line.send("refusal", TOO_LARGE)
    except InputError as error:
        line.send("refusal", str(error))


if __name__ == "__main__":
    main()
