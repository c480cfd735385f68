"""Where cached bytes are kept, behind Flask-Caching: on disk, or in Redis for a cluster."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import diskcache
from flask import Flask
from flask_caching import Cache
from flask_caching.backends.base import BaseCache

from ..errors import InputError, OutageError

REDIS_LARGEST = 500 * 2**20  # Redis drops the connection of a client that sends over 512 MiB
REDIS_SECONDS = 10


class DiskCache(BaseCache):
    """diskcache behind Flask-Caching, whose own file backend bounds entries and not bytes."""

    def __init__(self, folder: str, limit: int) -> None:
        super().__init__()
        self._limit = limit
        options = {"cull_limit": 0, "eviction_policy": "least-recently-used"}
        try:
            self._disk = diskcache.Cache(folder, **options)
        except sqlite3.DatabaseError:  # a damaged index; all that it lists can be made again
            shutil.rmtree(folder)
            self._disk = diskcache.Cache(folder, **options)

    @classmethod
    def factory(cls, app: Flask, config: dict, args: list, kwargs: dict) -> DiskCache:
        return cls(config["CACHE_DIR"], kwargs["limit"])

    def get(self, key: str) -> Any:
        return self._disk.get(key, retry=True)

    def set(self, key: str, value: Any, timeout: Any = None) -> bool:
        # Room is made first. diskcache makes it afterwards, ten entries at a time, the new one too.
        self._disk.size_limit = self._limit - sys.getsizeof(value)
        self._disk.cull(retry=True)
        return self._disk.set(key, value, expire=timeout or None, retry=True)

    def add(self, key: str, value: Any, timeout: Any = None) -> bool:
        return self._disk.add(key, value, expire=timeout or None, retry=True)

    def delete(self, key: str) -> bool:
        return self._disk.delete(key, retry=True)


class Backend:
    def __init__(
        self, config: dict[str, Any], largest: int, faults: tuple[type, ...], outage: str
    ) -> None:
        app = Flask(__name__)  # Flask-Caching wants an app, and a worker has none of its own
        flask_cache = Cache(app, config=config)
        self._cache = app.extensions["cache"][flask_cache]
        self.largest, self._faults, self._outage = largest, faults, outage

    @contextmanager
    def reached(self) -> Iterator[BaseCache]:
        try:
            yield self._cache
        except self._faults as error:  # type: ignore[misc]
            raise OutageError(self._outage) from error


def on_disk(folder: Path, limit: int) -> Backend:
    config = {
        "CACHE_TYPE": f"{__name__}.{DiskCache.__name__}",
        "CACHE_DIR": str(folder),
        "CACHE_OPTIONS": {"limit": limit},
    }
    outage = "The server cannot write its cache. Its disk is most likely full."
    return Backend(config, limit, (OSError, sqlite3.Error), outage)


def in_redis(url: str) -> Backend:
    from redis import RedisError
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    config = {
        "CACHE_TYPE": "RedisCache",
        "CACHE_REDIS_URL": url,
        "CACHE_KEY_PREFIX": "triptych:",
        # One more try replaces a connection that an earlier outage left dead.
        "CACHE_OPTIONS": {"socket_timeout": REDIS_SECONDS, "retry": Retry(NoBackoff(), 1)},
    }
    outage = "The server's cache, Redis, does not answer or is full."
    try:
        return Backend(config, REDIS_LARGEST, (RedisError,), outage)
    except ValueError:
        raise InputError("--cache-url must be of the form redis://host:6379/0.") from None
