"""Decorators that compile a function with Numba, and keep the result on disk."""

import hashlib
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba.extending
from filelock import FileLock
from platformdirs import user_cache_path

OPTIONS: Any = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: Callable[..., Any]) -> Any:
    """A function that only kernels call. It becomes part of them."""
    return numba.njit(function, forceinline=True, **OPTIONS | {"no_cpython_wrapper": True})


def intrinsic(function: Callable[..., Any]) -> Any:
    """A function for kernels that is given its argument types, and emits LLVM code for them."""
    return numba.extending.intrinsic(prefer_literal=True)(function)


def kernel(function: Callable[..., Any]) -> Any:
    """A function that Python calls. It releases the GIL, and is compiled once for each machine."""
    dispatcher: Any = numba.njit(function, nogil=True, **OPTIONS)
    folder = _cache_folder()
    if folder is None:
        return dispatcher
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    dispatcher.enable_caching()
    config.CACHE_DIR = usual

    compile_unguarded, among_threads = dispatcher.compile, threading.Lock()

    def compile_in_turn(signature: Any) -> Any:
        # Numba's cache can mix up two signatures that two processes save at the same moment.
        # A file lock is polled, so a process's own threads queue at a quicker one first.
        with among_threads, FileLock(folder / f"{function.__module__}.{function.__name__}.lock"):
            return compile_unguarded(signature)

    dispatcher.compile = compile_in_turn
    return dispatcher


@cache
def _cache_folder() -> Path | None:
    """Named after all the kernels' source, as Numba misses a change in a file that one calls."""
    methods = Path(__file__).parents[1]
    source = b"".join(file.read_bytes() for file in sorted(methods.glob("*/*.py")))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("triptych"))
    folder = root / f"kernels-{hashlib.sha256(source).hexdigest()[:12]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
