"""The threads that kernels run on.

Kernels release the GIL and run on ordinary Python threads. These sleep when idle, so processes
share cores well, and the kernels compile several times faster than with Numba's `parallel=True`.
Every piece of work writes its own outputs only, so no result depends on the number of threads.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_helpers = ThreadPoolExecutor(thread_name_prefix="kernel")


def use_threads(count: int) -> None:
    """Let this process keep `count` threads busy. It may be called in the middle of a run."""
    global _count
    _count = max(1, count)
    _libraries().limit(limits=_count)


def repeatable_blas() -> AbstractContextManager[Any]:
    """BLAS rounds differently on different numbers of threads, so maps are made with one."""
    return _libraries().limit(limits=1, user_api="blas")


@cache
def _libraries() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (SciPy's own BLAS must be loaded to be found)

    return ThreadpoolController()
