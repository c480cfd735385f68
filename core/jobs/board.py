"""The web process's table of running jobs. A run goes on for as long as somebody watches it."""

import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from ..errors import InputError
from ..memo import key_of
from ..methods import Snapshot
from ..preparing import Dataset
from ..storage.recipe import Recipe
from ..storage.store import Store
from . import worker
from .run import Finished, Frame, Run

T = TypeVar("T")

POLL_SECONDS = 0.5  # the longest that a request for a frame is held open
SILENCE_SECONDS = 15  # after which a watcher is taken to have gone
QUESTIONS_AT_ONCE = 2  # the other workers stay free for maps
ATTEMPTS = 2  # a worker's death ends every job in its pool, the blameless ones too
DIED = (
    "The process that was working on this ended, most likely for lack of memory. "
    "Try fewer rows or features, or close other programs."
)


@dataclass
class Job:
    future: Future
    ticket: worker.Ticket
    attempt: int


@dataclass
class Watch:
    turn: int  # a watcher counts its wishes, so that one which arrives late changes nothing
    key: str | None
    seen: float


class Board:
    def __init__(self, store: Store, executor: Executor) -> None:
        self.store, self._executor = store, executor
        self._jobs: dict[str, Job] = {}
        self._watches: dict[str, Watch] = {}
        self._lock = threading.RLock()
        self._questions = threading.BoundedSemaphore(QUESTIONS_AT_ONCE)
        threading.Thread(target=self._forget_the_silent, daemon=True).start()

    def dataset(self, recipe: Recipe) -> Dataset:
        if recipe.upload and not self.store.datasets.has(recipe):  # examples are too small to send
            self._call(_make_dataset, self.store, recipe)
        return self.store.datasets.get(recipe)

    def ask(self, question: Callable[..., T], *arguments: Any) -> T:
        """Return `question(store, *arguments)`, from the cache or else from a worker."""
        key = key_of(question.__name__, *(getattr(each, "key", each) for each in arguments))
        if (known := self.store.results.get(key)) is not None:
            return known
        with self._questions:
            return self._call(worker.answer, self.store, key, question, arguments)

    def watch(self, watcher: str, turn: int, run: Run | None) -> bool:
        """Make `run` the one that the watcher wants, unless it has since wished for another."""
        with self._lock:
            before = self._watches.get(watcher)
            if before and before.turn > turn:
                return False
            self._watches[watcher] = Watch(turn, run.key if run else None, time.monotonic())
            self._stop_unwatched()
            return True

    def next_frame(self, run: Run, after: float) -> Finished | Frame:
        """The run's map if it is made; else a frame newer than `after`; else word to wait on."""
        deadline = time.monotonic() + POLL_SECONDS
        while (finished := self.store.results.get(run.key)) is None:
            job = self._job_for(run)
            if job is None or time.monotonic() > deadline:
                return Frame(Snapshot("", 0.0), after)
            if not wait([job.future], timeout=0.02).done and (
                frame := job.ticket.frame_after(after)
            ):
                return frame
        return finished

    def _job_for(self, run: Run) -> Job | None:
        """The job that makes a watched run's map, started now if need be."""
        with self._lock:
            if all(watch.key != run.key for watch in self._watches.values()):
                return None
            job, attempt = self._jobs.get(run.key), 1
            if job and not job.future.done():
                return job
            if job and (error := job.future.exception()):
                attempt = job.attempt + 1
                if not isinstance(error, BrokenExecutor) or attempt > ATTEMPTS:
                    del self._jobs[run.key]
                    raise _explained(error)
            elif job and self.store.results.get(run.key):
                return job
            elif job:
                del self._jobs[run.key]
                raise InputError("This map does not fit in the cache. Raise TRIPTYCH_CACHE_GB.")
            ticket = worker.Ticket(self.store, secrets.token_hex(8))
            future = self._executor.submit(worker.make_map, ticket, run)
            self._jobs[run.key] = job = Job(future, ticket, attempt)
            self._share_cores()
        # On a thread of its own: the executor calls back holding locks that `submit` needs.
        future.add_done_callback(lambda _: threading.Thread(target=self._share_cores).start())
        return job

    def _share_cores(self) -> None:
        with self._lock:
            running = [job for job in self._jobs.values() if not job.future.done()]
            for job in running:
                job.ticket.order(len(running))

    def _stop_unwatched(self) -> None:
        watched = {watch.key for watch in self._watches.values()}
        for key in self._jobs.keys() - watched:
            job = self._jobs.pop(key)
            if not job.future.done():
                job.ticket.order(0)

    def _forget_the_silent(self) -> None:
        while True:
            time.sleep(1)
            with self._lock:
                limit = time.monotonic() - SILENCE_SECONDS
                self._watches = {
                    k: watch for k, watch in self._watches.items() if watch.seen > limit
                }
                self._stop_unwatched()

    def _call(self, job: Callable[..., T], *arguments: Any) -> T:
        for _ in range(ATTEMPTS):
            future = self._executor.submit(job, *arguments)
            if (error := future.exception()) is None:
                return future.result()
            if not isinstance(error, BrokenExecutor):
                break
        raise _explained(error)


def _make_dataset(store: Store, recipe: Recipe) -> None:
    store.datasets.make(recipe)


def _explained(error: BaseException) -> BaseException:
    return InputError(DIED) if isinstance(error, BrokenExecutor | MemoryError) else error
