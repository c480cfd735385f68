"""Divide the rows into compact cells, so that a search need only look in a few."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ...matrix import Values
from ..threads import share_out, slices
from .centres import k_means
from .scan import ROWS_AT_ONCE

GUIDE_FEATURES = 64
NOTED = 16  # nearest cells that are remembered for each row; most searches need no more
CELL_SIZES = (96, 160)  # rows, on average: from a small table to a large one


def guide_of(values: Values) -> np.ndarray:
    """Dense, narrow stand-ins for the rows. They choose candidates, and never rank them."""
    if not sparse.issparse(values) and values.shape[1] <= 2 * GUIDE_FEATURES:
        return values
    count = min(GUIDE_FEATURES, values.shape[1])
    axes = randomized_svd(values[:3000], count, n_oversamples=0, n_iter=1, random_state=0)[2]
    axes = np.ascontiguousarray(axes.T)
    guide = np.empty((values.shape[0], count), values.dtype)

    def project(rows: slice) -> None:
        guide[rows] = values[rows] @ axes

    share_out(project, slices(len(guide), ROWS_AT_ONCE))
    return guide


class Cells:
    """Each row belongs to its nearest centre. Rows are numbered anew, sorted by cell."""

    def __init__(self, guide: np.ndarray) -> None:
        size = np.clip(np.sqrt(len(guide)) / 2, *CELL_SIZES)
        self._guide, self._centres = guide, k_means(guide, min(int(len(guide) / size), 2**16))
        centres = self._centres.points
        self._noted = np.empty((len(guide), min(NOTED, len(centres))), np.uint16)
        # Cells are numbered along a tour, so that near rows end up near in memory too.
        self._numbers = np.argsort(_tour(centres)).astype(np.uint16)

    def assign(self, rows: np.ndarray) -> None:
        """Call this for all the rows, then `close`."""
        self._noted[rows] = self._rank(rows, self._noted.shape[1])

    def close(self) -> None:
        self.order = np.argsort(self._noted[:, 0], kind="stable")
        self.sizes = np.bincount(self._noted[:, 0], minlength=len(self._numbers))
        self._noted = self._noted.take(self.order, axis=0)

    def nearest(self, asking: np.ndarray, count: int) -> np.ndarray:
        if count <= self._noted.shape[1]:
            return self._noted[asking, :count]
        return self._rank(self.order[asking], count)

    def recalls(self, asking: np.ndarray, neighbours: np.ndarray, most: int) -> np.ndarray:
        """The share of the neighbours that lie in each row's nearest 1, 2, … `most` cells."""
        homes, tried = self._noted[neighbours, 0], self.nearest(asking, most)
        met = sum(
            (cells[:, None] == own).sum(axis=1) for cells, own in zip(tried, homes, strict=True)
        )
        return np.cumsum(met) / neighbours.size

    def _rank(self, rows: np.ndarray, count: int) -> np.ndarray:
        return self._numbers[self._centres.nearest(self._guide, rows, count)]


def _tour(centres: np.ndarray) -> np.ndarray:
    """An order that halves the centres along a long direction, then each half, and so on."""
    if len(centres) <= 8:
        return np.arange(len(centres))
    gaps = centres - centres.mean(axis=0)
    order = np.argsort(gaps @ gaps[np.square(gaps).sum(axis=1).argmax()], kind="stable")
    return np.concatenate([half[_tour(centres[half])] for half in np.array_split(order, 2)])
