"""An ordinary Dask cluster as the crew. Jobs carry keys; data comes from the shared home."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin

from ..errors import InputError, OutageError
from ..storage.cache import code_version
from ..storage.home import keep_files_private
from ..storage.store import Store
from . import worker
from .failures import DIED

CONNECT_SECONDS = 5
MOST_JOBS = 1000  # in flight; each has a thread here that sleeps until it ends
GONE = "The cluster's scheduler does not answer."

_one_at_a_time = threading.Lock()  # jobs set their process's thread counts, so they cannot share it


class Cluster:
    """The connection to the scheduler, made again whenever it has been lost."""

    def __init__(self, address: str, store: Store) -> None:
        self._address, self._store = address, store
        self._client: Client | None = None
        self._lock, self._turns, self._long_jobs = threading.Lock(), threading.Condition(), 0
        for part in "client", "batched":  # an outage is logged in one line, not in their tracebacks
            logging.getLogger(f"distributed.{part}").disabled = True

    def __enter__(self) -> Cluster:
        self._connected()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._address = ""
            if self._client:
                self._client.close()

    def run(self, job: Callable[..., Any], arguments: tuple, long: bool) -> Any:
        # The scheduler learns how long tasks take from the first word of their keys.
        key = f"{'long' if long else 'short'}_{job.__name__}-{secrets.token_hex(16)}"
        priority = (job is not worker.answer) - 2 * long  # short before long, maps before questions
        try:
            with self._long_turn() if long else nullcontext():
                task = _do, code_version(), job, Arguments(arguments)
                return self._connected().submit(*task, key=key, priority=priority).result()
        except KilledWorker:
            raise InputError(DIED) from None
        except CancelledError as error:
            raise OutageError(GONE) from error

    def _connected(self) -> Client:
        with self._lock:
            if self._client and self._client.status == "running":
                return self._client
            if self._client:
                self._client.close()
            try:
                if not self._address:
                    raise ConnectionError("The server is stopping.")
                self._client = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
                self._client.register_plugin(WarmUp(self._store), name="triptych")
            except OSError as error:
                raise OutageError(GONE) from error
            return self._client

    @contextmanager
    def _long_turn(self) -> Iterator[None]:
        """Dask never sets a running task aside, so a third of the workers is left to short ones."""
        with self._turns:
            while self._long_jobs >= max(1, 2 * self._workers() // 3):
                self._turns.wait(1)
            self._long_jobs += 1
        try:
            yield
        finally:
            with self._turns:
                self._long_jobs -= 1
                self._turns.notify()

    def _workers(self) -> int:
        try:
            return len(self._connected().nthreads())
        except OSError as error:
            raise OutageError(GONE) from error


class ClusterPool(Executor):
    def __init__(self, cluster: Cluster, long: bool) -> None:
        self._cluster, self._long, self._waiting = cluster, long, ThreadPoolExecutor(MOST_JOBS)

    def submit(self, job: Callable[..., Any], /, *args: Any) -> Future:  # type: ignore[override]
        return self._waiting.submit(self._cluster.run, job, args, self._long)


class Arguments:
    """Dask looks inside tuples and dataclasses for tasks of its own, and leaves this alone."""

    def __init__(self, values: tuple) -> None:
        self.values = values


class WarmUp(WorkerPlugin):
    """The scheduler gives this to every worker that joins, replacements included."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def setup(self, **_: Any) -> None:  # type: ignore[override]
        task = code_version(), worker.warm_up, Arguments((self._store,))
        threading.Thread(target=_do, args=task, daemon=True).start()


def _do(version: str, job: Callable[..., Any], arguments: Arguments) -> Any:
    if version != code_version():
        raise InputError("A worker runs another version of Triptych. Install the same on all.")
    keep_files_private()
    with _one_at_a_time:
        return job(*arguments.values)
