"""Squared distances from many rows to one tile of candidates, for dense rows and for sparse."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite.binding import get_host_cpu_features
from numba import types
from numba.extending import overload

from ...matrix import Metric, Values
from ..compiled.access import ONE, load, store
from ..compiled.jit import OPTIONS
from ..compiled.lanes import WIDTH, axes_of, maximum

TILE = 2 * WIDTH  # candidates that are measured at once
HALVES = axes_of(2)
BATCH = 4  # dense rows that share each read of the tile
# A batch's sums must stay in registers, and only AVX-512 has enough for a whole tile.
AT_ONCE = HALVES if get_host_cpu_features().get("avx512f") else ONE


class SparseRows(NamedTuple):
    starts: np.ndarray
    features: np.ndarray
    cells: np.ndarray
    levels: np.ndarray  # mean·√features under correlation, which centres rows; otherwise 0
    squares: np.ndarray  # |row|² − level²


Rows = np.ndarray | SparseRows


def rows_of(values: Values, metric: Metric) -> Rows:
    if isinstance(values, np.ndarray):
        return values
    levels = values.sum(axis=1) * (metric == "correlation") / np.sqrt(values.shape[1])
    squares = values.power(2).sum(axis=1) - levels**2
    return SparseRows(
        values.indptr.astype(np.int64),
        values.indices.astype(np.int32),
        values.data,
        *(np.pad(each, (0, TILE)).astype(values.dtype) for each in (levels, squares)),
    )


def measure(
    rows: Rows, asking: Any, tiles: Any, tile: int, first: int, last: int, out: Any
) -> None:
    """out[i, c] = |rows[asking[i]] − candidate (first + c)|². Only kernels can call this."""
    raise NotImplementedError


@overload(measure, jit_options=OPTIONS, strict=False)
def _choose(rows: Any, *others: Any) -> Any:
    return _measure_dense if isinstance(rows, types.Array) else _measure_sparse


def _measure_dense(
    rows: Any, asking: Any, tiles: Any, tile: int, first: int, last: int, out: Any
) -> None:
    """Σ (x − y)², which unlike |x|² + |y|² − 2x·y stays exact far from the origin."""
    features, final = rows.shape[1], len(asking) - 1
    step = min(1, last - first)  # always 1; if LLVM knew that, it would unroll and spill the sums
    start = tile * features * TILE
    for i in range(0, len(asking), BATCH):
        a, b = rows[asking[i]], rows[asking[min(i + 1, final)]]
        c, d = rows[asking[min(i + 2, final)]], rows[asking[min(i + 3, final)]]
        for lane in range(0, TILE, len(AT_ONCE) * WIDTH):
            to_a = to_b = to_c = to_d = load(tiles, start + lane, AT_ONCE) * 0
            for feature in range(0, features, step):
                there = load(tiles, start + lane + feature * TILE, AT_ONCE)
                gap = there - a[feature]
                to_a += gap * gap
                gap = there - b[feature]
                to_b += gap * gap
                gap = there - c[feature]
                to_c += gap * gap
                gap = there - d[feature]
                to_d += gap * gap
            store(out, i * TILE + lane, to_a)
            store(out, (i + 1) * TILE + lane, to_b)
            store(out, (i + 2) * TILE + lane, to_c)
            store(out, (i + 3) * TILE + lane, to_d)


def _measure_sparse(
    rows: Any, asking: Any, tiles: Any, tile: int, first: int, last: int, out: Any
) -> None:
    """|x|² + |y|² − 2x·y. `tiles` is one blank tile, which holds the candidates meanwhile."""
    starts, features, cells, levels, squares = rows
    for row in range(first, last):
        for entry in range(starts[row], starts[row + 1]):
            tiles[0, features[entry], row - first] = cells[entry]
    for i, row in enumerate(asking):
        product = load(levels, first, HALVES) * -levels[row]
        own = cells[starts[row] : starts[row + 1]]
        for entry, feature in enumerate(features[starts[row] : starts[row + 1]]):
            product += load(tiles, feature * TILE, HALVES) * own[entry]
        store(out, i * TILE, maximum(load(squares, first, HALVES) + squares[row] - 2 * product, 0))
    for row in range(first, last):
        for entry in range(starts[row], starts[row + 1]):
            tiles[0, features[entry], row - first] = 0
