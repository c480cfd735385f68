"""Questions for the workers: scores, verdicts and the like, which must never hold up a map.

Nobody waits long for an answer. Asking gives it or raises `PendingError`, and whoever still
wants it asks again; a question that is not asked again is dropped before it costs anything.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from ..memo import key_of
from ..preparing import Dataset
from ..storage.recipe import Recipe
from ..storage.store import Store
from . import worker
from .failures import explained, worth_retrying

T = TypeVar("T")

LANES = 2  # the other workers stay free for maps
HOLD_SECONDS = 0.15
FORGET_SECONDS = 3


class PendingError(Exception):
    """The answer is on its way."""


@dataclass
class Question:
    job: tuple  # a function and its arguments
    patient: bool  # it goes after all that are not
    asked: float = 0.0
    future: Future = field(default_factory=Future)


class Desk:
    def __init__(self, store: Store, executor: Executor) -> None:
        self._store, self._executor = store, executor
        self._questions: dict[str, Question] = {}
        self._changed = threading.Condition()
        for _ in range(LANES):
            threading.Thread(target=self._serve, daemon=True).start()

    def ask(self, question: Callable[..., T], *arguments: Any, patient: bool = False) -> T:
        """Return `question(store, *arguments)`, from the cache or else from a worker."""
        key = key_of(question.__name__, *(getattr(each, "key", each) for each in arguments))
        if (known := self._store.results.get(key)) is not None:
            return known
        return self._wait(key, (worker.answer, self._store, key, question, arguments), patient)

    def dataset(self, recipe: Recipe) -> Dataset:
        # An example is too small to send away, and shows while the workers still warm up.
        if recipe.upload and not self._store.datasets.has(recipe):
            self._wait(recipe.whole.key, (worker.make_dataset, self._store, recipe), patient=False)
        return self._store.datasets.get(recipe)

    def _wait(self, key: str, job: tuple, patient: bool) -> Any:
        with self._changed:
            question = self._questions.setdefault(key, Question(job, patient))
            question.asked = time.monotonic()
            self._changed.notify()
        if not wait([question.future], 0 if patient else HOLD_SECONDS).done:
            raise PendingError
        with self._changed:
            self._questions.pop(key, None)
        return question.future.result()

    def _serve(self) -> None:
        while True:
            with self._changed:
                while (question := self._next()) is None:
                    self._changed.wait(FORGET_SECONDS)
                question.future.set_running_or_notify_cancel()
            try:
                question.future.set_result(self._run(question.job))
            except BaseException as error:
                question.future.set_exception(explained(error))

    def _next(self) -> Question | None:
        limit = time.monotonic() - FORGET_SECONDS
        for key, question in list(self._questions.items()):
            if question.asked < limit and not question.future.running():
                del self._questions[key]
        futures = ((each, each.future) for each in self._questions.values())
        waiting = (each for each, future in futures if not (future.running() or future.done()))
        return min(waiting, key=lambda question: question.patient, default=None)

    def _run(self, job: tuple) -> Any:
        for attempt in count(1):
            future = self._executor.submit(*job)
            if (error := future.exception()) is None or not worth_retrying(error, attempt):
                break
        return future.result()
