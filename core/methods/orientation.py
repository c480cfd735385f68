"""Turn or mirror a map to match the principal components, so that the panels agree."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..matrix import Matrix
from ..memo import Memo
from .components import principal_components
from .method import Snapshot


def oriented(run: Iterator[Snapshot], matrix: Matrix, memo: Memo) -> Iterator[Snapshot]:
    target = None
    for snapshot in run:
        if snapshot.points is None:
            yield snapshot
            continue
        if target is None:
            scores = principal_components(matrix, snapshot.points.shape[1], memo).scores
            target = (scores / np.abs(scores).max()).astype(np.float32)
        yield replace(
            snapshot, points=turned(snapshot.points.astype(np.float32, copy=False), target)
        )


def turned(points: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Centre the points and apply the orthogonal R that minimises |points·R − target|."""
    left, _, right = np.linalg.svd(points.T @ target)
    middle = np.full(len(points), 1 / len(points), np.float32) @ points
    # Unlike a BLAS product, einsum rounds every row alike, so copies keep one place.
    return np.einsum("ij,jk->ik", points - middle, left @ right, dtype=np.float32)
