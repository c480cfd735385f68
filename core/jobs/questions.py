"""What the page asks of the workers. Each takes the store first, as `Desk.ask` expects."""

import time
from collections import deque
from dataclasses import replace

import numpy as np

from ..analysis.clusters import clusters
from ..analysis.colouring import label_codes, main_label
from ..analysis.contrast import Contrast, contrast
from ..analysis.distortion import reliability
from ..analysis.scores import Scores, score
from ..analysis.survey import Survey, survey
from ..analysis.verdict import Verdict, judge
from ..matrix import Matrix
from ..methods import Components, nearest_rows, principal_components
from ..storage.recipe import Recipe
from ..storage.store import Store
from .run import Finished, Run

SCREE_COMPONENTS = 20


def map_of(store: Store, run: Run) -> Finished:
    """A run's map: the one that its panel got, or if that has been evicted, the same again."""

    def make() -> Finished:
        started = time.perf_counter()
        return Finished(deque(run.snapshots(store), maxlen=1)[0], time.perf_counter() - started)

    return store.results(run.key, make)


def scores_of(store: Store, run: Run, recipe: Recipe) -> Scores:
    """The recipe tells apart datasets that have the same features and other labels."""
    dataset = store.datasets.get(recipe)
    labels = label_codes(dataset, main_label(dataset))
    return score(dataset.matrix, run.metric, map_of(store, run).points, labels, store.results)


def survey_of(store: Store, run: Run) -> Survey:
    return survey(store.datasets.get(run.recipe).matrix, run.metric, map_of(store, run).points)


def reliability_of(store: Store, run: Run) -> np.ndarray:
    nearest, _ = nearest_rows(store.datasets.get(run.recipe).matrix, run.metric, store.results)
    return reliability(map_of(store, run).points, nearest)


def gaps_of(store: Store, recipe: Recipe) -> np.ndarray:
    """Each row's distance to its nearest row."""
    matrix = store.datasets.get(recipe).matrix
    return nearest_rows(matrix, matrix.metric, store.results)[1][:, 0].copy()


def verdict_on(store: Store, recipe: Recipe, rows: np.ndarray) -> Verdict:
    matrix = store.datasets.get(recipe).matrix
    return judge(matrix, matrix.metric, rows)


def contrast_of(
    store: Store, recipe: Recipe, rows: np.ndarray, against: np.ndarray | None
) -> Contrast:
    return contrast(store.datasets.get(recipe), rows, against)


def components_of(store: Store, recipe: Recipe, least: int) -> Components:
    """The leading components. Of the scores, only the farthest along each is kept."""
    matrix = store.datasets.get(recipe).matrix.hosts
    count = max(least, min(SCREE_COMPONENTS, matrix.rows - 1, matrix.values.shape[1]))
    found = principal_components(matrix, count, store.results)
    return replace(found, scores=np.array([found.scores.min(axis=0), found.scores.max(axis=0)]))


def clusters_of(
    store: Store, recipe: Recipe, run: Run | None, finder: str, amount: float
) -> np.ndarray:
    """Clusters on a run's map, or without one, in the prepared features."""
    matrix = store.datasets.get(recipe).matrix
    if run:
        matrix = Matrix(map_of(store, run).points, key=f"map-{run.key}")
    return clusters(finder, matrix, amount, store.results)
