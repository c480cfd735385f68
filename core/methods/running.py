"""What callers do with a method: settle its settings, name the run, and run it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..matrix import Matrix, Metric
from ..memo import Memo, MemoryMemo, key_of
from .method import Method, Settings, Snapshot
from .placing import among_neighbours
from .threads import repeatable_blas

FEWEST_ROWS = 3


def resolve(method: Method, given: Mapping[str, Any], matrix: Matrix) -> dict[str, Any]:
    """Return every setting, checked and capped to the matrix. None stands for automatic."""
    names = [setting.name for setting in method.settings]
    for name in given:
        if name not in names:
            raise InputError(f"{method.title} has no setting {name!r}. It has {', '.join(names)}.")
    rows, features = shape = matrix.hosts.values.shape
    if rows < FEWEST_ROWS or features < 1:
        raise InputError(
            f"A map needs at least {FEWEST_ROWS} rows and 1 feature, and this table has "
            f"{rows} by {features}. Add more data."
        )
    settings = {each.name: each.settle(given.get(each.name), shape) for each in method.settings}
    if "metric" in settings:
        settings["metric"] = settings["metric"] or matrix.metric
    return settings


def run_key(method: Method, settings: Settings, matrix: Matrix) -> str:
    return key_of("run", method.name, dict(settings), matrix.key)


def draw(method: Method, settings: Settings, matrix: Matrix, memo: Memo) -> Iterator[Snapshot]:
    """Run a method with resolved settings. To stop the run, stop iterating."""
    run = seating(method.fit(matrix.hosts, settings, memo), method, settings, matrix, memo)
    while True:
        with repeatable_blas():  # not held across the yield: the caller's BLAS is its own
            snapshot = next(run, None)
        if snapshot is None:
            return
        yield snapshot


def seating(
    run: Iterable[Snapshot], method: Method | None, settings: Settings, matrix: Matrix, memo: Memo
) -> Iterator[Snapshot]:
    """Add the matrix's guests to each snapshot of its hosts."""
    place = None
    for snapshot in run:
        if not matrix.guests or snapshot.points is None:
            yield snapshot
            continue
        if method and method.placer:
            place = place or method.placer(matrix, settings, memo)
        place = place or among_neighbours(matrix, settings.get("metric", matrix.metric), memo)
        points = np.vstack([snapshot.points, place(snapshot.points)], dtype=np.float32)
        yield replace(snapshot, points=points)


def rehearse(method: Method, rows: int = 200, dims: int = 2) -> None:
    """Load the libraries and kernels that such a run uses, compiling those not yet on disk."""
    matrix = Matrix(np.random.default_rng(0).random((rows, 8), np.float32), "rehearsal")
    deque(draw(method, resolve(method, {"dims": dims}, matrix), matrix, MemoryMemo()), maxlen=0)


def nearest_rows(matrix: Matrix, metric: Metric, memo: Memo) -> tuple[np.ndarray, np.ndarray]:
    """Each row's 16 nearest other rows, or all if fewer, nearest first; and their distances."""
    from .neighbours import rows

    with repeatable_blas():
        return rows.nearest_rows(matrix, metric, memo)
