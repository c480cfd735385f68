"""How a stage names its result, and asks for it to be computed only once."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import numpy as np
from scipy import sparse

T = TypeVar("T")


class Memo(Protocol):
    def __call__(self, key: str, compute: Callable[[], T]) -> T:
        """Return what is kept under `key`, or compute and keep it."""


class MemoryMemo:
    """Keeps results for its own lifetime: enough for one command."""

    def __init__(self) -> None:
        self._kept: dict[str, Any] = {}

    def __call__(self, key: str, compute: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = compute()
        return self._kept[key]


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
