"""Results that can be computed again, shared by all processes."""

import pickle
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from ..errors import OutageError
from ..memo import Memo, key_of
from .backends import Backend

LEASE_SECONDS = 3  # how long the claim of a process that has died holds up the others


@cache
def code_version() -> str:
    """A hash of `core`, so that nothing computed or pickled by other code is ever served."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return key_of([source.read_text(encoding="utf-8") for source in sources])[:12]


class Results(Memo):
    """An entry that is damaged, or was too large to keep, is simply not there."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._version = backend, code_version()

    def get(self, key: str) -> Any:
        with self._backend.reached() as kept:
            return _unsealed(kept.get(f"{self._version}:{key}"))

    def put(self, key: str, value: Any, seconds: int = 0) -> None:
        if len(sealed := _sealed(value)) <= self._backend.largest:
            with self._backend.reached() as kept:
                kept.set(f"{self._version}:{key}", sealed, seconds)

    def __call__[T](self, key: str, compute: Callable[[], T]) -> T:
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
        key, done = f"claim:{key}", threading.Event()
        with self._backend.reached() as kept:
            mine = kept.add(key, 1, LEASE_SECONDS)

        def hold() -> None:
            with suppress(OutageError), self._backend.reached() as kept:
                while not done.wait(LEASE_SECONDS / 3):
                    kept.set(key, 1, LEASE_SECONDS)
                kept.delete(key)

        if mine:
            threading.Thread(target=hold, daemon=True).start()
        try:
            yield mine
        finally:
            done.set()


def _sealed(value: Any) -> bytes:
    """A pickle followed by its checksum."""
    pickle.dump(value, stream := BytesIO(), pickle.HIGHEST_PROTOCOL)
    stream.write(_checksum(stream.getbuffer()))
    return stream.getvalue()


def _unsealed(sealed: object) -> Any:
    if not isinstance(sealed, bytes) or not (content := memoryview(sealed)[:-4]):
        return None
    return pickle.loads(content) if sealed[-4:] == _checksum(content) else None


def _checksum(content: memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)
