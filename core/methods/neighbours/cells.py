"""Divide the rows into compact cells, so that a search need only look in a few."""

import numpy as np
from scipy import sparse

from ...matrix import Values
from ..threads import share_out, slices
from .scan import Candidates

GUIDE_FEATURES = 48
ROWS_AT_ONCE = 1024


def guide_of(values: Values) -> np.ndarray:
    """Dense, narrow stand-ins for the rows. They choose cells, and never measure a neighbour."""
    if not sparse.issparse(values) and values.shape[1] <= 2 * GUIDE_FEATURES:
        return values
    from sklearn.utils.extmath import randomized_svd

    count = min(GUIDE_FEATURES, values.shape[1])
    axes = randomized_svd(values[:3000], count, n_oversamples=0, n_iter=2, random_state=0)[2]
    axes = np.ascontiguousarray(axes.T)
    guide = np.empty((values.shape[0], count), values.dtype)

    def project(rows: slice) -> None:
        guide[rows] = values[rows] @ axes

    share_out(project, slices(len(guide), ROWS_AT_ONCE))
    return guide


def centres_of(guide: np.ndarray) -> np.ndarray:
    """A few rounds of k-means on the first rows, which are a fair sample of all."""
    count = int(min(2 * np.sqrt(len(guide)), len(guide) / 96))
    centres, sample = guide[:count], guide[: 24 * count]
    for _ in range(3):
        homes = homes_of(sample, centres)
        members = sparse.csr_array((np.ones(len(sample), guide.dtype), (homes, range(len(sample)))))
        sizes = members.sum(axis=1)
        centres = (members @ sample)[sizes > 0] / sizes[sizes > 0, None]
    return _in_tour_order(centres)


def homes_of(guide: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The nearest centre to each row."""
    candidates, homes = Candidates(centres), np.empty(len(guide), np.int64)

    def assign(rows: slice) -> None:
        homes[rows] = candidates.nearest(guide, np.arange(rows.start, rows.stop), 1).indices[:, 0]

    share_out(assign, slices(len(guide), ROWS_AT_ONCE))
    return homes


def _in_tour_order(centres: np.ndarray) -> np.ndarray:
    """Near centres get near numbers, so that near rows end up near in memory too."""
    if len(centres) <= 8:
        return centres
    gaps = centres - centres.mean(axis=0)
    along = gaps @ gaps[np.square(gaps).sum(axis=1).argmax()]
    order, half = np.argsort(along, kind="stable"), len(centres) // 2
    return np.vstack([_in_tour_order(centres[part]) for part in (order[:half], order[half:])])
