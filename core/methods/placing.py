"""Places for guest rows on their hosts' map. No host moves, and no guest sways another."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..matrix import Matrix, Metric
from ..memo import Memo, key_of
from .metric import as_measured, middle_of
from .threads import slices

type Placer = Callable[[np.ndarray], np.ndarray]  # from the hosts' points to the guests'

NEIGHBOURS = 15
ROUNDS = 8
ROWS_AT_ONCE = 4096


def among_neighbours(matrix: Matrix, metric: Metric, memo: Memo) -> Placer:
    key = key_of("hosts", matrix.key, metric)
    return partial(_amid, *memo(key, lambda: _nearest_hosts(matrix, metric)))


def _nearest_hosts(matrix: Matrix, metric: Metric) -> tuple[np.ndarray, np.ndarray]:
    """Each guest's nearest hosts, weighted by 1 / distance⁴, so that a copy lands on its twin."""
    from sklearn.neighbors import NearestNeighbors

    values, count = as_measured(matrix.values, metric), matrix.rows - matrix.guests
    if isinstance(values, np.ndarray):  # the search multiplies rows, which an offset would blur
        values = values - middle_of(values[:count])
    hosts, guests = values[:count], values[count:]
    searched = "euclidean" if isinstance(values, np.ndarray) else metric
    searched = "cosine" if searched == "correlation" else searched  # centring would fill the zeros
    search = NearestNeighbors(n_neighbors=min(NEIGHBOURS, count), metric=searched)
    distances, nearest = search.fit(hosts).kneighbors(guests)
    distances = (np.sqrt(distances) if searched == "cosine" else distances) + 1e-300
    weights = (distances[:, :1] / distances) ** 4
    return nearest, weights / weights.sum(axis=1, keepdims=True)


def _amid(nearest: np.ndarray, weights: np.ndarray, points: np.ndarray) -> np.ndarray:
    parts = slices(len(nearest), ROWS_AT_ONCE)
    return np.vstack([_settled(points[nearest[rows]], weights[rows]) for rows in parts])


def _settled(around: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Where the pull Σ w·(y − yⱼ) / (s² + |y − yⱼ|²) of the neighbours cancels, as in t-SNE.

    A plain mean would strand a row between two groups. So it starts on the neighbour that has the
    most weight near it, and s is the usual gap between neighbours, which suits any map's units.
    """
    around = around.astype(np.float64)
    squares = np.square(around[:, :, None] - around[:, None]).sum(axis=3)
    reach = np.median(np.sort(squares, axis=2)[:, :, 2], axis=1, keepdims=True) + 1e-100
    support = (weights[:, None] / (reach[:, None] + squares)).sum(axis=2)
    place = around[np.arange(len(around)), support.argmax(axis=1)]
    for _ in range(ROUNDS):
        pulls = weights / (reach + np.square(around - place[:, None]).sum(axis=2))
        place = (pulls[:, :, None] * around).sum(axis=1) / pulls.sum(axis=1, keepdims=True)
    return place
