"""The local pool of long-lived, warmed worker processes."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any

import loky

from ..storage.store import Store
from . import worker

WORKERS = 4  # a map in each of three panels, and a question about one of them

# loky replaces a worker that has grown by 300 MB, which any large map would trip.
ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}


class LocalPool(Executor):
    """A process pool that starts afresh when a worker's death has broken it."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._pool = self._start()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        with self._lock:
            try:
                return self._pool.submit(job, *args, **kwargs)
            except BrokenExecutor:
                self._pool = self._start()
                return self._pool.submit(job, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, kill_workers=True)

    def _start(self) -> loky.ProcessPoolExecutor:
        arguments = (self._store, os.getpid())
        pool = loky.ProcessPoolExecutor(
            WORKERS, initializer=worker.start, initargs=arguments, env=ENVIRONMENT
        )
        pool.submit(int)  # loky starts its workers with the first job
        return pool
