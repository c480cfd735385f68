"""Finding clusters with libraries, in the prepared features or on a map."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Matrix
from ..memo import Memo
from ..methods import Setting, nearest_rows
from ..methods.metric import as_measured

HDBSCAN_WORK = 2e10  # rows² × columns: it compares every pair, and this takes about half a minute
NO_LEIDEN = (
    "Leiden needs scikit-network, which is not installed. Choose another method, "
    "or install a C++ compiler and then run: pip install scikit-network"
)


@dataclass(frozen=True)
class Finder:
    title: str
    amount: Setting  # its one setting
    find: Callable[[Matrix, float, Memo], np.ndarray]


def clusters(finder: str, matrix: Matrix, amount: float, memo: Memo) -> np.ndarray:
    """A code for each row: 0 for the largest cluster, and so on, or −1 for none."""
    found = FINDERS[finder].find(matrix, amount, memo)
    by_size = np.argsort(-np.bincount(found[found >= 0]), kind="stable")
    return np.append(np.argsort(by_size), -1)[found]


def usual_finder() -> str:
    return "leiden" if find_spec("sknetwork") else "hdbscan"


def _communities(matrix: Matrix, resolution: float, memo: Memo) -> np.ndarray:
    try:
        from sknetwork.clustering import Leiden
    except ModuleNotFoundError:
        raise InputError(NO_LEIDEN) from None

    nearest, _ = nearest_rows(matrix, matrix.metric, memo)
    starts = np.arange(0, nearest.size + 1, nearest.shape[1])
    shape = (matrix.rows, matrix.rows)
    graph = sparse.csr_matrix((np.ones(nearest.size), nearest.ravel(), starts), shape)
    # Shuffled, so that the order of the file plays no part.
    leiden = Leiden(resolution, shuffle_nodes=True, return_probs=False, random_state=0)
    return leiden.fit_predict(graph + graph.T)


def _hdbscan(matrix: Matrix, smallest: float, memo: Memo) -> np.ndarray:
    from sklearn.cluster import HDBSCAN

    if matrix.rows**2 * matrix.values.shape[1] > HDBSCAN_WORK:
        raise InputError("HDBSCAN would take too long on this much. Use communities or k-means.")
    found = HDBSCAN(int(smallest), copy=True).fit_predict(as_measured(matrix.values, matrix.metric))
    return np.maximum(found, -1)


def _k_means(matrix: Matrix, count: float, memo: Memo) -> np.ndarray:
    from sklearn.cluster import KMeans

    model = KMeans(int(count), n_init=4, random_state=0)
    return model.fit_predict(as_measured(matrix.values, matrix.metric))


def _amount(label: str, sentence: str, default: float, low: float) -> Setting:
    return Setting("amount", label, sentence, type(default), default, low, cap=lambda rows, _: rows)


FINDERS = {
    "leiden": Finder(
        "Leiden communities",
        _amount("Resolution", "Higher cuts the neighbour graph into more clusters.", 1.0, 0.01),
        _communities,
    ),
    "hdbscan": Finder(
        "HDBSCAN",
        _amount("Smallest cluster", "Rows outside any dense group get no cluster.", 15, 2),
        _hdbscan,
    ),
    "kmeans": Finder(
        "k-means",
        _amount("Clusters", "It finds this many, whether or not they are there.", 8, 2),
        _k_means,
    ),
}
