"""The reference engine: plain calls to scikit-learn and umap-learn.

Ordinary data reaches them as it is, so that the map is the one that a notebook gives.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Matrix, Metric, Values
from ..memo import Memo
from .fast.start import starting_layout
from .method import Settings, Snapshot
from .metric import middle_of
from .neighbours.graph import inverse
from .neighbours.rows import nearest_rows
from .neighbours.space import space_of
from .threads import usual_openmp

FEWEST_TSNE_STEPS = 300  # scikit-learn spends its first 250 on exaggeration
UMAP_FIXED = {
    "disconnection_distance": np.inf,  # or a row opposite to all others would get no place
    "compatibility_layout": True,  # the default, which warns unless it is named
    "n_jobs": 1,  # as a seed implies
}


def fit_tsne(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    is_sparse = sparse.issparse(matrix.values)
    if (settings["steps"] or FEWEST_TSNE_STEPS) < FEWEST_TSNE_STEPS:
        raise InputError(
            f"The reference t-SNE cannot take {settings['steps']} steps. "
            f"Give at least {FEWEST_TSNE_STEPS}, or use the fast engine."
        )
    if is_sparse and settings["metric"] == "correlation":
        raise InputError(
            "The reference t-SNE has no correlation metric for sparse data. "
            "Use cosine, or the fast engine."
        )
    yield Snapshot("Running scikit-learn", 0.0)
    from sklearn.manifold import TSNE

    given = _input(matrix, settings["metric"], memo)
    options = _chosen(settings, init="init", max_iter="steps", learning_rate="learning_rate")
    if settings["init"] != "random" and (is_sparse or _too_small_for_pca(matrix, settings)):
        options["init"] = 1e-4 * _own_start(matrix, settings, memo)[given.order]
    model = TSNE(
        n_components=settings["dims"],
        perplexity=settings["perplexity"],
        early_exaggeration=settings["exaggeration"],
        metric=given.metric,
        random_state=settings["seed"],
        **options,
    )
    # Whole numbers may be stored as float32, but a notebook has float64 and gets another map.
    values = given.values.astype(np.float64)
    with usual_openmp():
        points = model.fit_transform(values)
    loss = model.n_iter_ + 1, float(model.kl_divergence_)
    yield Snapshot("Done", 1.0, points[inverse(given.order)], (loss,))


def fit_umap(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    yield Snapshot("Running umap-learn", 0.0)
    given = _input(matrix, settings["metric"], memo)
    from umap import UMAP

    options = _chosen(settings, init="init", n_epochs="steps", learning_rate="learning_rate")
    if settings["init"] != "random" and _too_small_for_pca(matrix, settings):
        options["init"] = _own_start(matrix, settings, memo)[given.order]
    model = UMAP(
        n_components=settings["dims"],
        n_neighbors=settings["n_neighbors"],
        min_dist=settings["min_dist"],
        metric=given.metric,
        random_state=settings["seed"],
        **UMAP_FIXED,
        **options,
    )
    yield Snapshot("Done", 1.0, model.fit_transform(given.values)[inverse(given.order)])


def _chosen(settings: Settings, **names: str) -> dict[str, Any]:
    """The settings that are not automatic, under the library's names."""
    return {theirs: settings[ours] for theirs, ours in names.items() if settings[ours] is not None}


def _too_small_for_pca(matrix: Matrix, settings: Settings) -> bool:
    return min(matrix.rows - 3, matrix.values.shape[1]) < settings["dims"]


def _own_start(matrix: Matrix, settings: Settings, memo: Memo) -> np.ndarray:
    start = starting_layout(matrix, settings, memo)
    return start + 0.01 * np.random.default_rng(settings["seed"]).random(start.shape, np.float32)


@dataclass(frozen=True, eq=False)
class _Input:
    values: Values
    metric: Metric
    order: np.ndarray  # the row of the matrix that each row of `values` is


def _input(matrix: Matrix, metric: Metric, memo: Memo) -> _Input:
    """The matrix, moved only if float32 would lose it and shuffled only if it is full of ties."""
    values, order = matrix.values, np.arange(matrix.rows)
    distances = nearest_rows(matrix, metric, memo)[1]
    farthest = distances[:, -1]
    # Both libraries give a tie to the earlier row, which draws the order of the file as groups.
    tied = farthest - distances[:, distances.shape[1] // 2] <= 1e-4 * farthest
    if tied.any() or farthest.min() < 1e-4 * farthest.mean():
        order = np.random.default_rng(0).permutation(matrix.rows)
    if not _suits_float32(values):
        space = space_of(values, metric)
        values, metric = space.values[space.place], "euclidean"
    values = values[order]
    return _Input(sparse.csr_matrix(values) if sparse.issparse(values) else values, metric, order)


def _suits_float32(values: Values) -> bool:
    if sparse.issparse(values):
        return bool(1e-6 < abs(values).max() < 1e12)
    middle = middle_of(values).astype(np.float64)
    reaches = np.abs(values - middle).max(axis=1)
    usual = np.median(reaches) or reaches.max()
    return bool(usual > max(1e-6, 1e-3 * np.abs(middle).max()) and reaches.max() < 1e12)
