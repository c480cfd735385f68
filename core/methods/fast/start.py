"""Where the points begin."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..compiled.access import load_rows, store_rows
from ..compiled.jit import kernel
from ..compiled.lanes import WIDTH, axes_of, square_length
from ..components import principal_components
from ..method import Settings
from ..threads import in_parallel
from .edges import Edges, Some, follow, slots_of
from .step import Step

LIMIT = 4  # in spreads; a wild row would otherwise take the whole run to come in
TRACE = 0.1  # of the start, added back so that a group that has shrunk to a dot keeps its shape
SELF_WEIGHT = 0.1


def starting_layout(matrix: Matrix, settings: Settings, memo: Memo) -> np.ndarray:
    """A point for each row of the matrix; most are within 1 of the origin."""
    dims = settings["dims"]
    if settings["init"] == "random":
        rng = np.random.default_rng([settings["seed"], 1])
        return rng.uniform(-1, 1, (matrix.rows, dims)).astype(np.float32)
    scores = principal_components(matrix, dims, memo, settings["metric"]).scores
    # Quantiles, since one outlier would decide a standard deviation.
    low, middle, high = np.quantile(scores[:: 1 + matrix.rows // 20_000], [0.05, 0.5, 0.95], axis=0)
    spread = (high - low).max() / 2 or np.abs(scores).max()
    return np.clip((scores - middle) / spread, -LIMIT, LIMIT).astype(np.float32, order="C")


def gather_groups(edges: Edges, points: np.ndarray, rounds: int, every: int = 1) -> Iterator[Step]:
    """Move each point to the mean of its neighbours, `rounds` times over.

    PCA overlays groups, which then pass through each other as they part. Attraction fades with
    distance, so a large group can tear in two for good; drawing it together first prevents that.
    """
    trace = points * TRACE
    other, axes = np.empty_like(points), axes_of(points.shape[1])
    for turn in range(0, rounds - 1, 2):
        in_parallel(_average, edges.blocks, 512, edges.arrays, (every, turn), points, axes, other)
        in_parallel(
            _average, edges.blocks, 512, edges.arrays, (every, turn + 1), other, axes, points
        )
        yield Step(0.0, points)
    points += trace


@kernel
def _average(
    first: int, last: int, edges: Any, some: Some, points: Any, axes: Any, out: Any
) -> None:
    """(s·y + Σⱼ w·yⱼ) / (s + Σⱼ w) over each point's edges, where s is SELF_WEIGHT."""
    for block in range(first, last):
        moment = load_rows(points, block * WIDTH, 1, axes) * SELF_WEIGHT
        total = square_length(moment * 0, SELF_WEIGHT)
        for slot in slots_of(edges, block, some):
            there, weight = follow(edges, slot, points, axes)
            moment += weight * there
            total += weight
        store_rows(out, block * WIDTH, moment / total)
