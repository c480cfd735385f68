"""How good a map is, measured with none of the code that made it."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, stats
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from triptych.core.matrix import Metric, Values

NEIGHBOURS = 15
SAMPLED_ROWS = 5000
SAMPLED_PAIRS = 50_000


class Quality(NamedTuple):
    neighbours_kept: float
    label_accuracy: float  # NaN without labels
    distance_correlation: float

    def equals(self, peer: Quality) -> bool:
        """Whether no figure is behind the peer's by more than its margin."""
        return not np.any(np.subtract(peer, self) > (0.01, 0.015, 0.03))

    def __str__(self) -> str:
        return " / ".join("–" if np.isnan(figure) else f"{figure:.3f}" for figure in self)


class Yardstick:
    """The exact neighbours and distances of a fixed sample, to hold maps and searches against."""

    def __init__(self, values: Values, labels: np.ndarray | None, metric: Metric) -> None:
        space = normalize(values) if metric == "cosine" else values
        rng, rows = np.random.default_rng(0), values.shape[0]
        self.labels = labels
        self.sample = rng.choice(rows, min(rows, SAMPLED_ROWS), replace=False)
        self.pairs = rng.integers(rows, size=(2, SAMPLED_PAIRS))
        self.neighbours = self._neighbours_in(space)
        self.distances = self._distances_in(space)

    def quality(self, points: np.ndarray) -> Quality:
        near = self._neighbours_in(points)
        accuracy = np.nan
        if self.labels is not None:
            votes = stats.mode(self.labels[near], axis=1).mode
            accuracy = np.mean(votes == self.labels[self.sample])
        correlation = stats.spearmanr(self.distances, self._distances_in(points)).statistic
        return Quality(self._share_found(near), float(accuracy), float(correlation))

    def recall(self, found: np.ndarray) -> float:
        """The share of true neighbours among the first that a search found for each row."""
        return self._share_found(found[self.sample, :NEIGHBOURS])

    def _share_found(self, near: np.ndarray) -> float:
        return float((self.neighbours[:, :, None] == near[:, None, :]).any(axis=2).mean())

    def _neighbours_in(self, space: Values) -> np.ndarray:
        search = NearestNeighbors(n_neighbors=NEIGHBOURS + 1).fit(space)
        near = search.kneighbors(space[self.sample], return_distance=False)
        itself_last = np.argsort(near == self.sample[:, None], axis=1, kind="stable")
        return np.take_along_axis(near, itself_last[:, :NEIGHBOURS], axis=1)

    def _distances_in(self, space: Values) -> np.ndarray:
        gaps = space[self.pairs[0]] - space[self.pairs[1]]
        return (
            np.sqrt((gaps * gaps).sum(axis=1))
            if sparse.issparse(gaps)
            else np.linalg.norm(gaps, axis=1)
        )
