"""The distinct rows of a matrix, placed so that Euclidean distance stands for the metric."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...errors import InputError
from ...matrix import Metric, Values
from ..metric import NOTHING_VARIES, as_measured, frame_of, sparse_as_measured
from ..threads import share_out, slices

CELLS_AT_ONCE = 2**16  # few enough to stay in the processor's cache between NumPy's passes
GLIMPSE = 64  # features that are enough to tell most wide rows apart
FARTHEST = 1e12  # in typical distances; squares of more could overflow float32


@dataclass(frozen=True, eq=False)
class Space:
    values: Values  # in an order that the order of the matrix has no part in
    unit: float  # the measured distance that is 1 here
    source: np.ndarray  # for each distinct row, a row of the matrix that equals it
    place: np.ndarray  # for each row of the matrix, its distinct row


def space_of(values: Values, metric: Metric) -> Space:
    _, source, place = np.unique(_hashes(values, metric), return_index=True, return_inverse=True)
    if len(source) == 1:
        raise InputError(NOTHING_VARIES[metric])
    frame = frame_of(as_measured(values[source[:256]], metric))
    dtype = np.float64 if frame.delicate else np.float32

    if sparse.issparse(values):
        kept = sparse_as_measured(values[source], metric)
        kept.data = np.clip(kept.data / frame.unit, -FARTHEST, FARTHEST).astype(dtype)
        return Space(kept, frame.unit, source, place)

    placed = np.empty((len(source), values.shape[1]), dtype)
    # The origin is made of the data's own values, so subtracting it loses nothing in their type.
    plain = metric == "euclidean" and not frame.delicate and 1e-20 < frame.unit < 1e20
    origin = np.asarray(frame.origin, values.dtype if plain else np.float64)

    @np.errstate(over="ignore")  # it is clipped
    def fill(rows: slice) -> None:
        part = as_measured(values[source[rows]], metric) - origin
        part *= 1 / frame.unit
        placed[rows] = part.clip(-FARTHEST, FARTHEST, out=part)

    share_out(fill, _chunks(*placed.shape))
    return Space(placed, frame.unit, source, place)


def _hashes(values: Values, metric: Metric) -> np.ndarray:
    """64 bits for each row, equal where the metric cannot tell the rows apart."""
    salts = np.random.default_rng(0).integers(2**63, size=values.shape[1:], dtype=np.uint64)
    salts = salts * 2 + 1  # odd, so that multiplying by one loses no bits
    if sparse.issparse(values):
        measured = sparse_as_measured(values, metric)
        running = np.cumulative_sum(
            _scrambled(measured.data, salts[measured.indices]), include_initial=True
        )
        return np.diff(running[measured.indptr])

    everyone = np.arange(len(values))
    if metric != "euclidean" or len(salts) <= 3 * GLIMPSE:
        return _dense_hashes(values, metric, salts, everyone)
    glimpse = slice(len(salts) // 2, len(salts) // 2 + GLIMPSE)
    hashes = _dense_hashes(values[:, glimpse], metric, salts[glimpse], everyone)
    _, kind, alike = np.unique(hashes, return_inverse=True, return_counts=True)
    unsure = np.flatnonzero(alike[kind] > 1)
    hashes[unsure] = _dense_hashes(values, metric, salts, unsure)
    return hashes


def _dense_hashes(
    values: np.ndarray, metric: Metric, salts: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    hashes = np.empty(len(rows), np.uint64)

    def fill(part: slice) -> None:
        hashes[part] = _scrambled(as_measured(values[rows[part]], metric), salts).sum(axis=1)

    share_out(fill, _chunks(len(rows), len(salts)))
    return hashes


def _scrambled(cells: np.ndarray, salts: np.ndarray) -> np.ndarray:
    """Zero stays zero, so it makes no difference whether a sparse matrix stores it."""
    bits = np.add(cells, 0.0, dtype=np.float64).view(np.uint64)  # adding 0 turns -0.0 into 0.0
    bits ^= bits >> 32
    bits *= salts
    bits ^= bits >> 29
    return bits


def _chunks(rows: int, features: int) -> list[slice]:
    return slices(rows, max(1, CELLS_AT_ONCE // features))
