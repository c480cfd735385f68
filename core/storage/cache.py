"""Results that can be computed again, shared by all processes and bounded in bytes."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import diskcache
import psutil
from flask import Flask
from flask_caching import Cache
from flask_caching.backends.base import BaseCache

from ..memo import Memo, key_of

T = TypeVar("T")


def cache_bytes() -> int:
    return int(float(os.environ.get("TRIPTYCH_CACHE_GB", "4")) * 1e9)


@cache
def code_version() -> str:
    """A hash of `core`, so that nothing computed or pickled by other code is ever served."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return key_of([source.read_text(encoding="utf-8") for source in sources])[:12]


class DiskBackend(BaseCache):
    """diskcache behind Flask-Caching, whose own file backend bounds entries and not bytes."""

    def __init__(self, folder: str, limit: int) -> None:
        super().__init__()
        self._disk = diskcache.Cache(
            folder, size_limit=limit, eviction_policy="least-recently-used"
        )

    @classmethod
    def factory(cls, app: Flask, config: dict, args: list, kwargs: dict) -> "DiskBackend":
        return cls(config["CACHE_DIR"], kwargs["limit"])

    def get(self, key: str) -> Any:
        return self._disk.get(key, retry=True)

    def set(self, key: str, value: Any, timeout: Any = None) -> bool:
        return self._disk.set(key, value, expire=timeout or None, retry=True)

    def add(self, key: str, value: Any, timeout: Any = None) -> bool:
        return self._disk.add(key, value, expire=timeout or None, retry=True)

    def delete(self, key: str) -> bool:
        return self._disk.delete(key, retry=True)


class Results(Memo):
    """The cache that all processes share."""

    def __init__(self, folder: Path, limit: int) -> None:
        config = {
            "CACHE_TYPE": f"{__name__}.{DiskBackend.__name__}",
            "CACHE_DIR": str(folder),
            "CACHE_OPTIONS": {"limit": limit},
        }
        app = Flask(__name__)  # Flask-Caching wants an app, and a worker has none of its own
        flask_cache = Cache(app, config=config)
        self._backend = app.extensions["cache"][flask_cache]
        self._version = code_version()

    def get(self, key: str) -> Any:
        return self._backend.get(f"{self._version}:{key}")

    def put(self, key: str, value: Any, seconds: int = 0) -> None:
        self._backend.set(f"{self._version}:{key}", value, seconds)

    def __call__(self, key: str, compute: Callable[[], T]) -> T:
        """Where another process is computing the same thing, wait for it instead."""
        while (value := self.get(key)) is None:
            with self.claim(key) as mine:
                if mine:
                    return super().__call__(key, compute)
            time.sleep(0.02)
        return value

    @contextmanager
    def claim(self, key: str) -> Iterator[bool]:
        """Yield whether this process may do the work named `key`, which no other then may."""
        key = f"claim:{key}"
        holder = self._backend.get(key)
        if holder is not None and _identity(holder[0]) != holder:
            self._backend.delete(key)
        mine = self._backend.add(key, _identity(os.getpid()))
        try:
            yield mine
        finally:
            if mine:
                self._backend.delete(key)


def _identity(pid: int) -> tuple[int, float] | None:
    """A living process's number with its time of birth, since numbers are reused."""
    try:
        return pid, psutil.Process(pid).create_time()
    except psutil.NoSuchProcess:
        return None
