"""What callers do with a method: settle its settings, name the run, and run it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..matrix import Matrix, Metric
from ..memo import Memo, MemoryMemo, key_of
from .method import ENGINE_VERSION, Method, Settings, Snapshot
from .threads import repeatable_blas

FEWEST_ROWS = 3


def resolve(method: Method, given: Mapping[str, Any], matrix: Matrix) -> dict[str, Any]:
    """Return every setting, checked and capped to the matrix. None stands for automatic."""
    names = [setting.name for setting in method.settings]
    for name in given:
        if name not in names:
            raise InputError(f"{method.title} has no setting {name!r}. It has {', '.join(names)}.")
    rows, features = shape = matrix.values.shape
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
    return key_of("run", ENGINE_VERSION, method.name, dict(settings), matrix.key)


def draw(method: Method, settings: Settings, matrix: Matrix, memo: Memo) -> Iterator[Snapshot]:
    """Run a method with resolved settings. To stop the run, stop iterating."""
    run = method.fit(matrix, settings, memo)
    while True:
        with repeatable_blas():  # not held across the yield: the caller's BLAS is its own
            snapshot = next(run, None)
        if snapshot is None:
            return
        yield snapshot


def nearest_rows(matrix: Matrix, metric: Metric, memo: Memo) -> tuple[np.ndarray, np.ndarray]:
    """Each row's 16 nearest other rows, or all if fewer, nearest first; and their distances."""
    from .neighbours import rows

    with repeatable_blas():
        return rows.nearest_rows(matrix, metric, memo)


def warm_up() -> None:
    """Load the libraries and kernels that default runs use, compiling those not yet on disk."""
    from . import METHODS

    values = np.random.default_rng(0).random((1500, 3))  # enough rows to take every kernel
    matrix, memo = Matrix(values, "warm-up"), MemoryMemo()
    for method in METHODS.values():
        brief = {each.name: each.low for each in method.settings if each.name == "steps"}
        for _ in draw(method, resolve(method, brief, matrix), matrix, memo):
            pass
