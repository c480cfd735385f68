"""Whether the clumps on a map are separate groups, without anyone having to select them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..matrix import Matrix, Metric
from .space import Space
from .verdict import SMALL_GROUP, judge_in

SAMPLED_ROWS = 4000
JUDGED_CLUMPS = 12


@dataclass(frozen=True)
class Survey:
    clumps: int  # how many the map shows; only the largest are judged and counted below
    separate: int
    not_separate: int
    unclear: int
    sampled_rows: int | None  # None where every row took part

    @property
    def sentence(self) -> str:
        judged = self.separate + self.not_separate + self.unclear
        clumps = f"{judged} {'largest ' if judged < self.clumps else ''}clumps"
        if not judged:
            return "This map shows no separate groups that are large enough to test."
        if self.separate == judged:
            each = "both" if judged == 2 else "all"
            return f"The {clumps} on this map are {each} separate groups in the data."
        if not (self.separate or self.unclear):
            return (
                "This map shows no separate groups: "
                f"in the data, its {clumps} run on into the rows around them."
            )
        doubt = f"{'is' if self.unclear == 1 else 'are'} too close to call"
        if not self.separate:
            some = f"{self.unclear} of " if self.not_separate else ""
            return f"No separate groups were found on this map, though {some}its {clumps} {doubt}."
        verb = "is a separate group" if self.separate == 1 else "are separate groups"
        found = f"Of the {clumps} on this map, {self.separate} {verb} in the data"
        return f"{found}; {self.unclear} {doubt}." if self.unclear else f"{found}."


def survey(matrix: Matrix, metric: Metric, points: np.ndarray) -> Survey:
    """Cut a map into the clumps that the eye sees, and judge each against the prepared features."""
    rows = np.sort(np.random.default_rng(0).permutation(matrix.rows)[:SAMPLED_ROWS])
    space = Space(matrix.values[rows], metric)
    clump = _clumps(points[rows])
    sizes = Counter(clump[clump >= 0].tolist())
    answers = Counter(
        judge_in(space, clump == each).verdict for each, _ in sizes.most_common(JUDGED_CLUMPS)
    )
    return Survey(
        clumps=len(sizes),
        separate=answers["separate"],
        not_separate=answers["not_separate"],
        unclear=answers["unclear"],
        sampled_rows=len(rows) if len(rows) < matrix.rows else None,
    )


def _clumps(points: np.ndarray) -> np.ndarray:
    """A number for each point's clump, or −1."""
    from sklearn.cluster import HDBSCAN

    if len(points) < 2 * SMALL_GROUP:
        return np.full(len(points), -1)
    smallest = max(SMALL_GROUP, len(points) // 100)
    return HDBSCAN(smallest, min_samples=10, copy=True).fit_predict(points)
