"""The centres of the cells: placing them, and finding those nearest to a row."""

import numpy as np
from scipy import sparse

from ..threads import share_out
from .scan import Candidates, pieces_of

SAMPLED = 24  # rows for each centre, in k-means
GROUPED_FROM = 1000  # centres; so many are themselves put in groups, to keep the search near linear
FEWEST_GROUPS_TRIED = 6


class Centres:
    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        self._groups: Centres | None = None
        self._order, sizes = np.arange(len(points)), None
        if len(points) >= GROUPED_FROM:
            means = k_means(points, len(points) // SAMPLED)
            self._groups = Centres(
                means.points[np.flatnonzero(np.bincount(means.homes(points)) > 1)]
            )
            homes = self._groups.homes(points)
            self._order, sizes = (
                np.argsort(homes, kind="stable"),
                np.bincount(homes, minlength=len(self._groups.points)),
            )
        self._candidates = Candidates(points[self._order], sizes)

    def nearest(self, guide: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
        tried, groups = max(-(-count // 2), FEWEST_GROUPS_TRIED), None  # each group has two or more
        if self._groups and tried < len(self._groups.points) / 2:
            groups = self._groups.nearest(guide, rows, tried)
        return self._order[self._candidates.nearest(guide, rows, count, groups).indices]

    def homes(self, guide: np.ndarray) -> np.ndarray:
        homes = np.empty(len(guide), np.int64)

        def assign(rows: np.ndarray) -> None:
            homes[rows] = self.nearest(guide, rows, 1)[:, 0]

        share_out(assign, pieces_of(np.arange(len(guide))))
        return homes


def k_means(guide: np.ndarray, count: int) -> Centres:
    """A few rounds on the first rows, which are a fair sample of all. Empty cells are dropped."""
    centres, sample = Centres(guide[:count]), guide[: SAMPLED * count]
    for _ in range(3):
        entries = centres.homes(sample), np.arange(len(sample))
        members = sparse.csr_array((np.ones(len(sample), guide.dtype), entries))
        sizes = members.sum(axis=1)
        centres = Centres((members @ sample)[sizes > 0] / sizes[sizes > 0, None])
    return centres
