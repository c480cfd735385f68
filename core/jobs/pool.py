"""A local pool of long-lived, warmed worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from typing import Any

import loky

from ..storage.store import Store
from . import NICENESS, NICER, worker
from .lifeline import end_with

WORKERS = 4  # a map in each of three panels, and a question about one of them

# loky replaces a worker that has grown by 300 MB, which any large map would trip.
os.environ.setdefault("LOKY_MAX_MEMORY_LEAK_SIZE", "4e9")


class LocalPool(Executor):
    """It starts with its first job, and afresh when a worker's death has broken it."""

    def __init__(self, store: Store, long: bool = False) -> None:
        self._store, self._lock, self._niceness = store, threading.Lock(), NICENESS + NICER * long
        self._pool = self._new()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        with self._lock:
            with suppress(BrokenExecutor):
                return self._pool.submit(job, *args, **kwargs)
            self._pool = self._new()
            return self._pool.submit(job, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._pool.shutdown(wait, kill_workers=True)

    def _new(self) -> loky.ProcessPoolExecutor:
        arguments = (self._store, os.getpid(), self._niceness)
        return loky.ProcessPoolExecutor(
            WORKERS, context=_context(), initializer=_start, initargs=arguments
        )


def _context() -> Any:
    if sys.platform != "linux":  # macOS's own libraries do not survive a fork
        return None
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([f"{__package__}.preloaded"])
    return context


def _start(store: Store, parent: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    end_with(parent)
    if hasattr(os, "nice"):
        os.nice(max(0, niceness - os.nice(0)))
    worker.warm_up(store)
