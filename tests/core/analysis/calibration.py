"""The trials that the verdict is held to. The tests run a few, and the benchmark runs many."""

from collections import Counter

import numpy as np
from triptych.core.analysis.verdict import judge
from triptych.core.matrix import Matrix
from triptych.core.memo import MemoryMemo, key_of
from triptych.core.methods import METHODS, draw, resolve

from .clouds import CLOUDS, Rng, Shape, patches, plant

MAPS = (("pca", {}), ("tsne", {"perplexity": 5}), ("tsne", {}), ("umap", {}))


def matrix_of(values) -> Matrix:
    return Matrix(values, key_of(values))


def map_of(values: np.ndarray, name: str, settings: dict) -> np.ndarray:
    matrix, method = matrix_of(values), METHODS[name]
    *_, last = draw(method, resolve(method, settings, matrix), matrix, MemoryMemo())
    return last.points


def answer(values, rows, metric="euclidean") -> str:
    return judge(Matrix(values, ""), metric, np.asarray(rows)).verdict


def on_patches(rng: Rng, cloud: str, shape: Shape, each: int) -> Counter[str]:
    values = CLOUDS[cloud](rng, shape)
    maps = [map_of(values, name, settings) for name, settings in MAPS]
    return Counter(answer(values, rows) for points in maps for rows in patches(rng, points, each))


def on_planted(
    rng: Rng, cloud: str, shape: Shape, size: int, deviations: float, trials: int
) -> Counter[str]:
    return Counter(
        answer(plant(rng, CLOUDS[cloud](rng, shape), size, deviations), np.arange(size))
        for _ in range(trials)
    )
