"""Other processes to play in: a pool on this machine, or a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import parent_process
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from tiltyard.errors import InputError

CONNECT_SECONDS = 5
_STARTING = threading.Lock()


class _Worker(SpawnProcess):
    def start(self) -> None:
        """Spawning would run the caller's script again in the worker, which needs nothing from it."""
        with _STARTING, _interrupts_held():
            script = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


class _Context(SpawnContext):
    Process = _Worker


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits the mask, so Ctrl-C cannot catch it halfway through its imports."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def local_pool(workers: int, closing: ExitStack) -> Executor:
    pool = ProcessPoolExecutor(workers, _Context(), _settle_in)
    closing.callback(pool.shutdown, cancel_futures=True)
    return pool


def cluster(address: str, closing: ExitStack) -> tuple[Executor, int]:
    """An executor on a Dask scheduler, and the number of its workers."""
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask. Install it with: pip install 'tiltyard[cluster]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at '{address}': {error}") from None
    closing.callback(client.close)
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InputError(f"The Dask scheduler at '{address}' has no workers.") from None
    executor = client.get_executor(pure=False)
    closing.callback(executor.shutdown, wait=False)
    return executor, len(client.nthreads())
