"""What happens inside a worker process."""

import _thread
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

import numpy as np
import psutil
from loky import cpu_count

from ..matrix import Matrix
from ..memo import MemoryMemo
from ..methods import METHODS, draw, resolve, use_threads
from ..storage.store import Store
from .run import Finished, Frame, Run

FRAME_SECONDS = 0.12  # between frames, and before the first: a quicker run sends only its map
FRAME_SECONDS_A_ROW = 1.5e-6  # a frame costs more to store, send and paint as it grows
PATIENCE_SECONDS = 1.0  # for a run to notice by itself that it should stop
KEEP_SECONDS = 600  # how long frames and orders stay in the cache


@dataclass(frozen=True)
class Ticket:
    """The line between the web process and one job, which runs through the cache."""

    store: Store
    name: str

    def order(self, sharers: int) -> None:
        """Tell the job how many runs share the machine. Zero tells it to stop."""
        self.store.results.put(f"sharers:{self.name}", sharers, KEEP_SECONDS)

    @property
    def sharers(self) -> int:
        ordered = self.store.results.get(f"sharers:{self.name}")
        return 1 if ordered is None else ordered

    def send(self, frame: Frame) -> None:
        self.store.results.put(f"frame:{self.name}", frame, KEEP_SECONDS)
        self.store.results.put(f"newest:{self.name}", frame.number, KEEP_SECONDS)

    def frame_after(self, number: float) -> Frame | None:
        newest = self.store.results.get(f"newest:{self.name}") or 0
        return self.store.results.get(f"frame:{self.name}") if newest > number else None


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
    use_threads(1)  # the maps come first
    return store.results(key, lambda: question(store, *arguments))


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
    threading.Thread(target=_end_with, args=(psutil.Process(parent),), daemon=True).start()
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


def _end_with(parent: psutil.Process) -> None:
    while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.5)
    os._exit(1)
