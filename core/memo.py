"""How a stage names its result, and asks for it to be computed only once."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse


class Memo(ABC):
    """Kept results. A stage that reports progress as it computes uses `get` and `put` apart."""

    @abstractmethod
    def get(self, key: str) -> Any:
        """Return what is kept under `key`, or None."""

    @abstractmethod
    def put(self, key: str, value: Any) -> None:
        """Keep a picklable value that nobody will change."""

    def __call__[T](self, key: str, compute: Callable[[], T]) -> T:
        """Return what is kept under `key`, or compute and keep it."""
        value = self.get(key)
        if value is None:
            value = compute()
            self.put(key, value)
        return value


class MemoryMemo(Memo):
    """Keeps results for its own lifetime: enough for one command."""

    def __init__(self) -> None:
        self._kept: dict[str, Any] = {}

    def get(self, key: str) -> Any:
        return self._kept.get(key)

    def put(self, key: str, value: Any) -> None:
        self._kept[key] = value


def key_of(*parts: object) -> str:
    """Hash arrays by their content and anything else as JSON."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, sparse.csr_array):
            digest.update(key_of(part.shape, part.indptr, part.indices, part.data).encode())
        elif isinstance(part, np.ndarray):
            digest.update(f"{part.dtype}{part.shape}".encode())
            digest.update(np.ascontiguousarray(part).data)
        else:
            digest.update(json.dumps([part], sort_keys=True).encode())
    return digest.hexdigest()[:32]
