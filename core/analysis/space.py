"""Exact distances between rows, for dense or sparse values under any metric."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..matrix import Metric, Values, dense

BLOCK_CELLS = 2**20  # values converted at a time: 8 MB, whatever the size of the matrix


@dataclass(frozen=True, eq=False)
class Block:
    """Rows as float64 vectors whose straight-line distances are in the order of the metric."""

    vectors: Values
    squares: np.ndarray  # the squared length of each vector
    # Centring a sparse row would fill it, so its length along (1, …, 1) is set aside instead.
    levels: np.ndarray | None = None

    def products(self, other: Block) -> np.ndarray:
        """The inner product of each of these rows with each of the other's."""
        products = dense(self.vectors @ other.vectors.T)
        if self.levels is not None and other.levels is not None:
            products -= np.outer(self.levels, other.levels)
        return products

    def squares_to(self, other: Block) -> np.ndarray:
        """|a − b|² = |a|² + |b|² − 2 a·b, for each of these rows and each of the other's."""
        squares = self.products(other)
        squares *= -2
        squares += other.squares
        squares += self.squares[:, None]
        return squares


class Space:
    """Values seen through a metric. They are read a block at a time and never copied whole."""

    def __init__(self, values: Values, metric: Metric = "euclidean") -> None:
        self.values = values
        self.metric = metric
        self.rows, self.columns = values.shape
        width = values.nnz / self.rows if isinstance(values, sparse.csr_array) else self.columns
        self._block_rows = max(1, int(BLOCK_CELLS / max(width, 1)))
        self._origin: np.ndarray | float = 0.0
        if metric == "euclidean" and isinstance(values, np.ndarray):
            # Inner products lose small differences beside a large offset.
            self._origin = np.median(values[:: self.rows // 128 + 1], axis=0)

    def block(self, rows: np.ndarray | slice) -> Block:
        vectors = self.values[rows].astype(np.float64)
        if self.metric != "euclidean":
            return _on_unit_sphere(vectors, centred=self.metric == "correlation")
        if isinstance(vectors, np.ndarray):
            vectors -= self._origin
        return Block(vectors, _row_products(vectors, vectors))

    def spans(self, count: int, limit: int = BLOCK_CELLS) -> Iterator[slice]:
        """Cut `count` rows into runs that each fit in a block and hold at most `limit` rows."""
        step = min(self._block_rows, limit)
        return (slice(start, min(start + step, count)) for start in range(0, count, step))

    def distances(self, squares: np.ndarray) -> np.ndarray:
        """Squared distances between vectors, in the metric's own units: 1 − cos = |a − b|² / 2."""
        squares = np.maximum(squares, 0)
        return np.sqrt(squares) if self.metric == "euclidean" else squares / 2

    def paired_squares(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The squared distance from each left row to the right row beside it."""
        squares = np.empty(len(left))
        for span in self.spans(len(left), limit=2048):
            a, b = self.block(left[span]), self.block(right[span])
            products = _row_products(a.vectors, b.vectors)
            if a.levels is not None and b.levels is not None:
                products -= a.levels * b.levels
            squares[span] = a.squares + b.squares - 2 * products
        return np.where(left == right, 0, np.maximum(squares, 0))


def column_variances(values: Values) -> np.ndarray:
    if isinstance(values, np.ndarray):
        return values.var(axis=0, dtype=np.float64)
    values = values.astype(np.float64)
    return (values * values).mean(axis=0) - values.mean(axis=0) ** 2


def _row_products(a: Values, b: Values) -> np.ndarray:
    return np.einsum("ij,ij->i", a, b) if isinstance(a, np.ndarray) else (a * b).sum(axis=1)


def _on_unit_sphere(vectors: Values, centred: bool) -> Block:
    """A row without a direction counts as being at right angles to every other."""
    levels = np.zeros(vectors.shape[0])
    if centred and isinstance(vectors, np.ndarray):
        vectors -= vectors.mean(axis=1, keepdims=True)
    elif centred:
        levels = vectors.sum(axis=1) / np.sqrt(vectors.shape[1])
    squares = _row_products(vectors, vectors) - levels**2
    scales = 1 / np.sqrt(np.where(squares > 1e-12 * levels**2, squares, np.inf))
    if isinstance(vectors, np.ndarray):
        vectors *= scales[:, None]
        return Block(vectors, np.ones_like(scales))
    vectors.data *= np.repeat(scales, np.diff(vectors.indptr))
    return Block(vectors, np.ones_like(scales), levels * scales if centred else None)
