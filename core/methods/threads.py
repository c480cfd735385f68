"""The threads that kernels run on.

Kernels release the GIL and run on ordinary Python threads. These sleep when idle, so processes
share cores well, and the kernels compile several times faster than with Numba's `parallel=True`.
Every piece of work writes its own outputs only, so no result depends on the number of threads.
"""

import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from itertools import pairwise
from queue import Empty, SimpleQueue
from typing import Any

from threadpoolctl import ThreadpoolController

CORES = os.process_cpu_count() or 1
_count, _lent = CORES, 0
_helpers = ThreadPoolExecutor(max(CORES, 8), thread_name_prefix="kernel")

# OpenMP reads this as it loads. Spinning beside a busy process made a run several times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def use_threads(count: int) -> None:
    """Let this process keep `count` threads busy. It may be called in the middle of a run."""
    global _count
    _count = max(1, count)
    _libraries().limit(limits=_count)


def thread_count() -> int:
    return _count


def share_out[T](work: Callable[[T], object], pieces: Sequence[T]) -> None:
    """Call `work` on every piece, each on the first thread that is free."""
    waiting = SimpleQueue[T]()
    for piece in pieces:
        waiting.put(piece)

    def take_pieces() -> None:
        with suppress(Empty):
            while True:
                work(waiting.get_nowait())

    helpers = [_helpers.submit(take_pieces) for _ in range(min(_count - _lent, len(pieces)) - 1)]
    take_pieces()
    for helper in helpers:
        if not helper.cancel():
            helper.result()


@contextmanager
def alongside[T](work: Callable[[], T]) -> Iterator[Future[T]]:
    """Lend one of the threads to `work` for the block. If there is only one, `work` goes first."""
    global _lent
    future, _lent = _helpers.submit(work), 1
    try:
        if _count == 1:
            wait([future])
        yield future
    finally:
        _lent = 0
        wait([future])


def in_parallel(
    kernel: Callable[..., None], count: int, grain: int, *arguments: object, first: int = 0
) -> None:
    """Cover `count` items from `first` on with calls of kernel(start, stop, *arguments).

    `grain` is the fewest items that repay waking a thread.
    """
    parts = min(count // grain, 4 * _count)
    parts -= parts % _count if parts > _count else 0  # so that no thread waits for an odd one
    if parts < 2 or _count == 1:
        kernel(first, first + count, *arguments)
        return
    bounds = [first + count * part // parts for part in range(parts + 1)]
    share_out(lambda span: kernel(*span, *arguments), list(pairwise(bounds)))


def in_turns(
    kernel: Callable[..., None], count: int, grain: int, turn: int, *arguments: object
) -> Iterator[None]:
    """As `in_parallel`, but yield after each `turn` items, so that a long pass can be stopped."""
    for first in range(0, count, turn):
        in_parallel(kernel, min(turn, count - first), grain, *arguments, first=first)
        yield


def finished[T](work: Generator[Any, None, T]) -> T:
    """Run a generator to its end, and give what it returns."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def slices(count: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, count)) for first in range(0, count, size)]


def repeatable_blas() -> AbstractContextManager[Any]:
    """BLAS rounds differently on different numbers of threads, so maps are made with one."""
    return _libraries().limit(limits=1, user_api="blas")


def usual_openmp() -> AbstractContextManager[Any]:
    """The OpenMP threads that a notebook has, since scikit-learn's t-SNE depends on how many."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return _libraries().limit(limits=int(asked) if asked.isdigit() else CORES, user_api="openmp")


def _libraries() -> ThreadpoolController:
    return _find_libraries(len(sys.modules))


@lru_cache(1)
def _find_libraries(modules_loaded: int) -> ThreadpoolController:
    """Looking takes milliseconds, and only an import can bring a new library."""
    return ThreadpoolController()
