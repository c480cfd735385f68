"""What happens inside a worker process."""

import ctypes
import os
import platform
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from loky import cpu_count

from ..errors import OutageError
from ..methods import METHODS, Snapshot, rehearse, use_threads
from ..storage.recipe import Recipe
from ..storage.store import Store
from . import NICER
from .courier import Courier
from .run import Finished, Run
from .ticket import Ticket

HEARING_SECONDS = 0.02
PATIENCE_SECONDS = 1.0  # for a run to notice by itself that it should stop
DELICATE = {"importlib", "numba", "diskcache", "redis"}


class StoppedError(Exception):
    """Nobody wants the run any more."""


def make_map(ticket: Ticket, run: Run) -> None:
    """Send frames as the run goes, and keep its map under its key."""
    started, courier = time.perf_counter(), Courier(ticket)
    with suppress(StoppedError), _interruptible(ticket):
        for snapshot in _as_ordered(run.snapshots(ticket.store), ticket):
            courier.offer(snapshot)
        ticket.store.results.put(run.key, Finished(snapshot, time.perf_counter() - started))


def _as_ordered(snapshots: Iterator[Snapshot], ticket: Ticket) -> Iterator[Snapshot]:
    """Between snapshots, hear whether to stop, and what share of the cores to use."""
    heard, threads = 0.0, 0
    while True:
        if time.perf_counter() > heard + HEARING_SECONDS:
            if not (sharers := ticket.sharers):
                raise StoppedError
            heard, share = time.perf_counter(), max(1, cpu_count() // sharers)
            if share != threads:
                use_threads(threads := share)
        if (snapshot := next(snapshots, None)) is None:
            return
        yield snapshot


def answer(store: Store, key: str, question: Callable[..., Any], arguments: tuple) -> Any:
    """The maps come first, so a question gets one thread, of the lowest priority."""
    use_threads(1)
    with ThreadPoolExecutor(1, initializer=_give_way) as thread:
        return thread.submit(store.results, key, lambda: question(store, *arguments)).result()


def make_dataset(store: Store, recipe: Recipe) -> None:
    use_threads(cpu_count())
    store.datasets.make(recipe)


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process, for good
        os.nice(NICER)


@contextmanager
def _interruptible(ticket: Ticket) -> Iterator[None]:
    """Break into a run that yields no snapshots, as the reference engine's libraries do not."""
    over, runner = threading.Event(), threading.get_ident()

    def watch() -> None:
        with suppress(OutageError):
            while not over.wait(PATIENCE_SECONDS):
                if not ticket.sharers and not _is_delicate(runner) and not over.is_set():
                    stop = ctypes.c_ulong(runner), ctypes.py_object(StoppedError)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(*stop)
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _is_delicate(thread: int) -> bool:
    """A half-done import, compilation or write to the cache would spoil the process."""
    callers = traceback.walk_stack(sys._current_frames()[thread])
    files = [Path(caller.f_code.co_filename) for caller, _ in callers]
    return any(DELICATE.intersection(file.parts) or "importlib" in file.name for file in files)


def warm_up(store: Store) -> None:
    """Ready a new worker, so that no user waits for an import or a compilation."""
    # Workers take turns at each method, so that one compiles it and the rest load the result.
    waiting = deque(reversed(METHODS.values()))
    with suppress(OutageError):
        while waiting:
            method = waiting.popleft()
            with store.results.claim(f"warm:{platform.node()}:{method.name}") as mine:
                if mine:
                    rehearse(method)
            if not mine:
                waiting.append(method)
                time.sleep(0.03)
