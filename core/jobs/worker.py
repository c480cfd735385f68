"""What happens inside a worker process."""

import _thread
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from types import FrameType
from typing import Any

import numpy as np
from loky import cpu_count

from ..matrix import Matrix
from ..memo import MemoryMemo
from ..methods import METHODS, draw, resolve, use_threads
from ..storage.recipe import Recipe
from ..storage.store import Store
from .lifeline import end_with
from .run import Finished, Frame, Run
from .ticket import Ticket

FRAME_SECONDS = 0.12  # between frames, and before the first: a quicker run sends only its map
FRAME_SECONDS_A_ROW = 1.5e-6  # a frame costs more to store, send and paint as it grows
PATIENCE_SECONDS = 1.0  # for a run to notice by itself that it should stop


class StoppedError(Exception):
    """Nobody wants the run any more."""


def make_map(ticket: Ticket, run: Run) -> None:
    """Send frames as the run goes, and keep its map under its key."""
    started = time.perf_counter()
    due, heard, threads, points = started + FRAME_SECONDS, 0.0, 0, None
    with suppress(StoppedError), _interruptible(ticket):
        snapshots = run.snapshots(ticket.store)
        while True:
            if time.perf_counter() > heard + 0.02:
                if not (sharers := ticket.sharers):
                    return
                heard, share = time.perf_counter(), max(1, cpu_count() // sharers)
                if share != threads:
                    use_threads(threads := share)
            if (snapshot := next(snapshots, None)) is None:
                break
            last = snapshot
            points = points if snapshot.points is None else snapshot.points
            # A first snapshot without points may be the only word before a long wait.
            if snapshot.progress < 1 and (time.perf_counter() > due or snapshot.progress == 0):
                ticket.send(Frame(replace(snapshot, points=points), time.time()))
                rows = 0 if points is None else len(points)
                due = time.perf_counter() + max(FRAME_SECONDS, rows * FRAME_SECONDS_A_ROW)
        ticket.store.results.put(run.key, Finished(last, time.perf_counter() - started))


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
        os.nice(10)


@contextmanager
def _interruptible(ticket: Ticket) -> Iterator[None]:
    """Break into a run that yields no snapshots, as the reference engine's libraries do not."""
    over = threading.Event()

    def interrupt(_: int, frame: FrameType | None) -> None:
        # A half-done import or compilation would spoil the process, so those may finish.
        files = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
        delicate = any("importlib" in file or "numba" in file for file in files)
        if not delicate and not over.is_set() and not ticket.sharers:
            raise StoppedError

    def watch() -> None:
        while not over.wait(PATIENCE_SECONDS):
            if not ticket.sharers:
                _thread.interrupt_main()

    before = signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        signal.signal(signal.SIGINT, before)


def start(store: Store, parent: int) -> None:
    """Ready a new worker, so that no user waits for an import or a compilation."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    end_with(parent)
    if hasattr(os, "nice"):
        os.nice(5)  # the page stays quick while maps are made
    matrix = Matrix(np.random.default_rng(0).random((200, 8), np.float32), "warm-up")
    # Workers take turns at each method, so that one compiles it and the rest load the result.
    waiting = deque(reversed(METHODS.values()))
    while waiting:
        method = waiting.popleft()
        with store.results.claim(f"warm:{method.name}") as mine:
            if mine:
                deque(draw(method, resolve(method, {}, matrix), matrix, MemoryMemo()), maxlen=0)
        if not mine:
            waiting.append(method)
            time.sleep(0.03)
