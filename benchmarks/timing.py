"""How long one map takes when warm, and the most memory that its process holds meanwhile."""

from __future__ import annotations  # PEER_PYTHON may be older, and lacks Triptych

import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import psutil

if TYPE_CHECKING:
    from triptych.core.matrix import Metric, Values

WARMING_ROWS = 5000  # more than any of the implementations searches exhaustively
REPEATS = 3
PATIENCE = 6  # seconds; after this long no further repeat is begun

_warmed: set[tuple[object, ...]] = set()


class Timing(NamedTuple):
    seconds: float  # the fastest repeat
    memory: int  # bytes resident, the data and the libraries included
    points: np.ndarray


def timed(
    make_map: Callable[..., np.ndarray], method: str, values: Values, metric: Metric, dims: int
) -> Timing:
    kind = type(values), values.shape[0] < WARMING_ROWS, metric, dims  # what compiled code is for
    if kind not in _warmed:
        make_map(method, values[:WARMING_ROWS], metric, dims)
        _warmed.add(kind)

    process, finished = psutil.Process(), threading.Event()
    resident = [process.memory_info().rss]

    def watch() -> None:
        while not finished.wait(0.02):
            resident.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    seconds: list[float] = []
    while len(seconds) < REPEATS and sum(seconds) < PATIENCE:
        began = time.perf_counter()
        points = make_map(method, values, metric, dims)
        seconds.append(time.perf_counter() - began)
    finished.set()
    return Timing(min(seconds), max(resident), points)


def timed_by(python: str, *arguments: object) -> Timing:
    """As `timed`, under another interpreter."""
    command, root = [python, "-m", __name__], Path(__file__).parents[1]
    answer = subprocess.check_output(command, input=pickle.dumps(arguments), cwd=root)
    return Timing(*pickle.loads(answer))


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(tuple(timed(*pickle.load(sys.stdin.buffer)))))
