"""Questions for the workers: scores, verdicts and the like, which must never hold up a map.

Nobody waits long for an answer. Asking gives it or raises `PendingError`, and whoever still
wants it asks again; a question that is not asked again is dropped before it costs anything.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ..memo import key_of
from ..preparing import Dataset
from ..storage.recipe import Recipe
from ..storage.store import Store
from . import worker
from .crew import Crew
from .failures import explained, worth_retrying
from .run import is_large

MOST_BYTES = 5_000_000  # of files whose reading is a short job
HOLD_SECONDS = 0.15
FORGET_SECONDS = 3


class PendingError(Exception):
    """The answer is on its way."""


@dataclass
class Question:
    job: tuple  # a function and its arguments
    long: bool
    patient: bool  # it goes after all that are not
    asked: float = 0.0
    future: Future = field(default_factory=Future)


class Desk:
    def __init__(self, store: Store, crew: Crew) -> None:
        self._store, self._crew = store, crew
        self._questions: dict[str, Question] = {}
        self._changed = threading.Condition()
        for long in (False, True) * crew.lanes:
            threading.Thread(target=self._serve, args=(long,), daemon=True).start()

    def ask[T](self, question: Callable[..., T], *arguments: Any, patient: bool = False) -> T:
        """Return `question(store, *arguments)`, from the cache or else from a worker."""
        self._crew.wake()  # a page that asks has its maps, and its sliders are next
        key = key_of(question.__name__, *(getattr(each, "key", each) for each in arguments))
        if (known := self._store.results.get(key)) is not None:
            return known
        job = worker.answer, self._store, key, question, arguments
        return self._wait(key, Question(job, self._is_about_much(arguments), patient))

    def dataset(self, recipe: Recipe) -> Dataset:
        # An example is too small to send away, and shows while the workers still warm up.
        if recipe.uploads and not self._store.datasets.has(recipe):
            files = (
                path for upload in recipe.uploads for path in self._store.uploads.paths(upload)
            )
            long = sum(path.stat().st_size for path in files) > MOST_BYTES
            job = worker.make_dataset, self._store, recipe
            self._wait(recipe.whole.key, Question(job, long, patient=False))
        return self._store.datasets.get(recipe)

    def _is_about_much(self, arguments: tuple) -> bool:
        """Whether they name a large dataset, as a recipe or as something that has one."""
        recipes = (getattr(each, "recipe", each) for each in arguments)
        about = (self.dataset(each) for each in recipes if isinstance(each, Recipe))
        return any(is_large(dataset.matrix) for dataset in about)

    def _wait(self, key: str, question: Question) -> Any:
        with self._changed:
            question = self._questions.setdefault(key, question)
            question.asked = time.monotonic()
            self._changed.notify_all()
        if not wait([question.future], 0 if question.patient else HOLD_SECONDS).done:
            raise PendingError
        with self._changed:
            self._questions.pop(key, None)
        return question.future.result()

    def _serve(self, long: bool) -> None:
        while True:
            with self._changed:
                while (question := self._next(long)) is None:
                    self._changed.wait(FORGET_SECONDS)
                question.future.set_running_or_notify_cancel()
            try:
                question.future.set_result(self._run(question))
            except BaseException as error:
                question.future.set_exception(explained(error))

    def _next(self, long: bool) -> Question | None:
        limit = time.monotonic() - FORGET_SECONDS
        for key, question in list(self._questions.items()):
            if question.asked < limit and not question.future.running():
                del self._questions[key]
        futures = ((each, each.future) for each in self._questions.values() if each.long == long)
        waiting = (each for each, future in futures if not (future.running() or future.done()))
        return min(waiting, key=lambda question: question.patient, default=None)

    def _run(self, question: Question) -> Any:
        for attempt in count(1):
            future = self._crew.doing(question.long).submit(*question.job)
            if (error := future.exception()) is None or not worth_retrying(error, attempt):
                break
        return future.result()
