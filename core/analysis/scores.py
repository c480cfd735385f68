"""How faithful a map is to the prepared features."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..matrix import Matrix, Metric
from ..memo import Memo, key_of
from .nearest import nearest_on_map, share_kept, tree_of
from .ranks import rank_correlation
from .space import Space
from .truth import WIDEST_NEIGHBOURHOOD, Truth, true_ranks, truth_of

if TYPE_CHECKING:
    from scipy.spatial import KDTree

NEIGHBOURS = 15
SIZES = (1, 2, 5, 10, NEIGHBOURS, 30, 50, WIDEST_NEIGHBOURHOOD)
SHEPARD_PAIRS = 2000
VOTING_ROWS = 10_000  # a vote is all or nothing, so it needs a larger sample; it is also cheaper


@dataclass(frozen=True, eq=False)
class Scores:
    neighbours_kept: float  # share of a row's 15 nearest rows that are among its 15 nearest points
    distance_correlation: float  # Spearman's, between data and map, over random pairs of rows
    label_accuracy: float | None  # how often the 15 nearest points vote for a row's own label
    trustworthiness: float  # 1 less a penalty for each false neighbour, by how far it really is
    sampled_rows: int | None  # None where every row was scored
    kept_by_size: tuple[tuple[int, float], ...]  # (neighbourhood size, neighbours kept)
    shepard: np.ndarray  # for each of some pairs of rows: distance in the data, distance on the map
    placed_accuracy: float | None = None  # label accuracy of the guests, with only hosts voting


def score(
    matrix: Matrix, metric: Metric, points: np.ndarray, labels: np.ndarray | None, memo: Memo
) -> Scores:
    """Score a map that has a point for each row. Labels are integer codes, −1 where missing."""
    space = Space(matrix.values, metric)
    truth = memo(key_of("truth", matrix.key, metric), lambda: truth_of(space))
    tree = tree_of(points)
    on_map = nearest_on_map(tree, truth.rows, truth.nearest.shape[1])

    def kept(size: int) -> float:
        return float(share_kept(truth.nearest[:, :size], on_map[:, :size]).mean())

    size = neighbourhood(matrix.rows)
    sizes = sorted({size, *(other for other in SIZES if other < matrix.rows / 2)})
    left, right = truth.pairs
    map_distances = np.linalg.norm(tree.data[left] - tree.data[right], axis=1)
    shown = np.flatnonzero(left != right)[:SHEPARD_PAIRS]
    return Scores(
        neighbours_kept=kept(size),
        distance_correlation=rank_correlation(truth.pair_distances, map_distances),
        label_accuracy=None if labels is None else _label_accuracy(tree, labels, size),
        placed_accuracy=_placed_accuracy(points, labels, matrix.guests),
        trustworthiness=_trustworthiness(space, truth, on_map[:, :size]),
        sampled_rows=len(truth.rows) if len(truth.rows) < matrix.rows else None,
        kept_by_size=tuple((other, kept(other)) for other in sizes),
        shepard=np.column_stack([truth.pair_distances[shown], map_distances[shown]]),
    )


def neighbourhood(rows: int) -> int:
    """Fifteen, unless that would be half of the table, which any map would keep."""
    return max(1, min(NEIGHBOURS, (rows - 1) // 2))


def _trustworthiness(space: Space, truth: Truth, on_map: np.ndarray) -> float:
    """1 − 2 / (k (2n − 3k − 1)) · the mean over rows of Σ max(0, true rank − k)."""
    k = on_map.shape[1]
    penalty = np.maximum(true_ranks(space, truth, on_map) - k, 0).sum(axis=1).mean()
    return float(1 - 2 * penalty / max(k * (2 * space.rows - 3 * k - 1), 1))


def _label_accuracy(tree: KDTree, labels: np.ndarray, size: int) -> float | None:
    rows = _labelled(labels)
    return _agreement(labels[nearest_on_map(tree, rows, size)], labels[rows]) if len(rows) else None


def _placed_accuracy(points: np.ndarray, labels: np.ndarray | None, guests: int) -> float | None:
    hosts = len(points) - guests
    if labels is None or not len(rows := hosts + _labelled(labels[hosts:])):
        return None
    voters = tree_of(points[:hosts]).query(points[rows], range(1, neighbourhood(hosts) + 1))[1]
    return _agreement(labels[voters], labels[rows])


def _labelled(labels: np.ndarray) -> np.ndarray:
    return np.random.default_rng(0).permutation(np.flatnonzero(labels >= 0))[:VOTING_ROWS]


def _agreement(votes: np.ndarray, own: np.ndarray) -> float | None:
    """Unlabelled rows neither vote nor count, and a tied vote goes to the lowest code."""
    votes = np.sort(votes, axis=1)
    support = (votes[:, :, None] == votes[:, None, :]).sum(axis=2) * (votes >= 0)
    winners = votes[np.arange(len(own)), support.argmax(axis=1)]
    voted = winners >= 0
    return float(np.mean(winners[voted] == own[voted])) if voted.any() else None
