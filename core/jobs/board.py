"""The web process's table of running maps. A run goes on for as long as somebody watches it."""

import secrets
import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass

from ..errors import InputError
from ..methods import Snapshot
from ..storage.store import Store
from . import worker
from .crew import Crew
from .failures import explained, worth_retrying
from .run import Finished, Frame, Run
from .ticket import Ticket

POLL_SECONDS = 0.3  # the longest that a request for a frame is held open
SILENCE_SECONDS = 15  # after which a watcher is taken to have gone


@dataclass
class Job:
    future: Future
    ticket: Ticket
    attempt: int


@dataclass
class Watch:
    turn: int  # a watcher counts its wishes, so that one which arrives late changes nothing
    key: str | None
    seen: float


class Board:
    def __init__(self, store: Store, crew: Crew) -> None:
        self._store, self._crew = store, crew
        self._jobs: dict[str, Job] = {}
        self._watches: dict[str, Watch] = {}
        self._lock = threading.RLock()
        threading.Thread(target=self._forget_the_silent, daemon=True).start()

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
        while (finished := self._store.results.get(run.key)) is None:
            job = self._job_for(run)
            if job is None or time.monotonic() > deadline:
                return Frame(Snapshot("", 0.0), after)
            over = wait([job.future], timeout=0.05).done
            if not over and (frame := job.ticket.frame_after(after)):
                return frame
        return finished

    def _job_for(self, run: Run) -> Job | None:
        """The job that makes a watched run's map, started now if need be."""
        with self._lock:
            if all(watch.key != run.key for watch in self._watches.values()):
                return None
            job = self._jobs.get(run.key)
            if job is None:
                return self._start(run, 1)
            if not job.future.done() or self._store.results.get(run.key):
                return job
            # With no error and no map, the map has been evicted since it was made.
            error = job.future.exception()
            if worth_retrying(error, job.attempt) if error else job.attempt == 1:
                return self._start(run, job.attempt + 1)
            del self._jobs[run.key]
            crowded_out = InputError("This map does not fit in the cache. Raise TRIPTYCH_CACHE_GB.")
            raise explained(error or crowded_out)

    def _start(self, run: Run, attempt: int) -> Job:
        ticket = Ticket(self._store, secrets.token_hex(8))
        future = self._crew.doing(run.long).submit(worker.make_map, ticket, run)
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
                    n: watch for n, watch in self._watches.items() if watch.seen > limit
                }
                self._stop_unwatched()
