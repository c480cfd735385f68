"""Rows as a metric sees them, and the origin, unit and precision that keep them apart."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Metric, Values

NOTHING_VARIES: dict[Metric, str] = {
    "euclidean": "Nothing varies: every row is the same. Add features that differ between rows.",
    "cosine": "Every row has the same direction, so cosine finds no difference. Use Euclidean.",
    "correlation": "All rows rise and fall alike, so correlation finds no difference. "
    "Use Euclidean.",
}
NO_DIRECTION: dict[Metric, str] = {
    "cosine": "A row of zeros has no direction, so cosine cannot place it. "
    "Remove such rows or use the Euclidean metric.",
    "correlation": "A row whose values are all equal has no correlation with any other. "
    "Remove such rows or use the Euclidean metric.",
}


def as_measured(values: Values, metric: Metric) -> Values:
    """Under cosine and correlation, rows of length 1: the metric is half their squared distance.

    Correlation also centres each row. Sparse rows are scaled as if centred, but keep their zeros.
    """
    if sparse.issparse(values):
        return sparse_as_measured(values, metric)
    if metric == "euclidean":
        return values
    rows = np.array(values, np.float64)
    if metric == "correlation":
        rows -= rows[:, :1].copy()  # leaves exact zeros in a row of equal values
        rows -= rows.mean(axis=1, keepdims=True)
    rows /= _nonzero(np.abs(rows).max(axis=1), metric)[:, None]  # squares then cannot overflow
    rows /= np.sqrt(np.square(rows).sum(axis=1, keepdims=True))
    return rows


def sparse_as_measured(values: sparse.csr_array, metric: Metric) -> sparse.csr_array:
    rows = values.astype(np.float64)
    rows.sum_duplicates()
    if metric == "euclidean":
        return rows
    stored = np.diff(rows.indptr)
    rows.data /= np.repeat(_nonzero(abs(rows).max(axis=1).toarray(), metric), stored)
    squares = rows.power(2).sum(axis=1)
    if metric == "correlation":
        squares -= rows.sum(axis=1) ** 2 / rows.shape[1]
    rows.data /= np.repeat(np.sqrt(_nonzero(squares, metric)), stored)
    return rows


def _nonzero(lengths: np.ndarray, metric: Metric) -> np.ndarray:
    if lengths.min() <= 0:
        raise InputError(NO_DIRECTION[metric])
    return lengths


def middle_of(values: np.ndarray) -> np.ndarray:
    """For each feature, one of its values near the median."""
    sample = values[:: len(values) // 32 + 1]
    return np.sort(sample, axis=0)[len(sample) // 2]


@dataclass(frozen=True, eq=False)
class Frame:
    origin: np.ndarray | float  # amid the rows; 0 for sparse ones
    unit: float  # a power of two near the distance of most rows from the origin
    delicate: bool  # whether float32 would blur neighbours even so, as on far-apart islands


def frame_of(sample: Values) -> Frame:
    """Judge by a sample of distinct rows, in a way that a few wild ones cannot sway."""
    if not isinstance(sample, np.ndarray):
        origin: np.ndarray | float = 0.0
        rows, finest = sample[:, np.unique(sample.indices)].toarray(), 1e-2
    else:
        origin = middle_of(sample).astype(np.float64)
        rows, finest = sample - origin, 1e-4
    reach = np.abs(rows).max(axis=1)
    unit = 2.0 ** np.floor(np.log2(np.quantile(reach[reach > 0], 0.9, method="lower")))
    rows = np.clip(rows / unit, -1e100, 1e100)
    lengths = np.square(rows).sum(axis=1)
    gaps = lengths[:, None] + lengths - 2 * (rows @ rows.T)
    crowded = (gaps < finest**2 * lengths[:, None]).sum(axis=1) > 3
    return Frame(origin, float(unit), bool(crowded.any()))
