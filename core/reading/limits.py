"""How much Triptych agrees to open."""

import os
from dataclasses import dataclass, field, fields

import psutil

from ..errors import InputError

GB = 10**9
# A table, its prepared copy and working room: opening takes at most this many times the array.
COPIES = 3


@dataclass(frozen=True)
class Limits:
    """Each is set by an environment variable: `rows` by TRIPTYCH_MAX_ROWS, and so on."""

    file_bytes: int = 2 * GB
    unpacked_bytes: int = 8 * GB
    rows: int = 5_000_000
    columns: int = 100_000
    memory_bytes: int = field(default_factory=lambda: psutil.virtual_memory().available)

    @classmethod
    def from_environment(cls) -> Limits:
        given = {}
        for limit in fields(cls):
            if text := os.environ.get(_variable(limit.name)):
                try:
                    given[limit.name] = int(float(text))
                except ValueError, OverflowError:
                    raise InputError(
                        f"{_variable(limit.name)} must be a number, such as 2e9, not “{text}”."
                    ) from None
        return cls(**given)

    def check_file(self, name: str, size: int) -> None:
        self._check("file_bytes", size, f"{name} is larger than the limit")

    def check_unpacked(self, name: str, size: int) -> None:
        self._check("unpacked_bytes", size, f"{name} unpacks to more than the limit")

    def check_shape(self, name: str, rows: int, columns: int, stored: int | None = None) -> None:
        """`stored` counts the cells that take up memory, where a sparse table has fewer."""
        self._check("rows", rows, f"{name} has more rows than the limit")
        self._check("columns", columns, f"{name} has more columns than the limit")
        self.check_memory(name, 4 * rows * columns if stored is None else 8 * stored)

    def check_memory(self, name: str, array_bytes: int) -> None:
        needed = COPIES * array_bytes
        problem = f"{name} needs {_size(needed)} of memory or more, which is over the limit"
        self._check("memory_bytes", needed, problem)

    def _check(self, limit: str, amount: int, problem: str) -> None:
        most = getattr(self, limit)
        if amount > most:
            shown = _size(most) if limit.endswith("bytes") else f"{most:,}"
            raise InputError(
                f"{problem} of {shown}. Open a part of it, or raise {_variable(limit)}."
            )


def _variable(limit: str) -> str:
    return f"TRIPTYCH_MAX_{limit.upper()}"


def _size(count: int) -> str:
    for unit, size in (("GB", GB), ("MB", 10**6), ("kB", 10**3)):
        if count >= size:
            return f"{round(count / size, 1):,g} {unit}"
    return f"{count} bytes"
