"""How one feature differs between two sets of rows, whether it is stored dense or sparse."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..matrix import Values

FEWEST_CELLS = 10


@dataclass(frozen=True, eq=False)
class Cells:
    """One feature's values on one side."""

    stored: np.ndarray  # ascending, without the missing ones
    zeros: int  # those that a sparse matrix leaves out
    rows: int  # missing or not

    @property
    def count(self) -> int:
        return len(self.stored) + self.zeros

    @property
    def mean(self) -> float:
        return float(self.stored.sum(dtype=np.float64)) / self.count if self.count else np.nan

    @property
    def median(self) -> float:
        if not self.count:
            return np.nan
        return (self._at((self.count - 1) // 2) + self._at(self.count // 2)) / 2

    def _at(self, rank: int) -> float:
        if rank < len(self.stored) and self.stored[rank] < 0:
            return float(self.stored[rank])
        return max(float(self.stored[rank - self.zeros]), 0.0) if rank >= self.zeros else 0.0


def cells_by_feature(values: Values) -> Iterator[Cells]:
    rows = values.shape[0]
    if isinstance(values, np.ndarray):
        columns = list(np.ascontiguousarray(values.T))
    else:
        by_column = values.tocsc()
        columns = np.split(by_column.data, by_column.indptr[1:-1])
    for column in columns:
        yield Cells(np.sort(column[np.isfinite(column)]), rows - len(column), rows)


def dominance(a: Cells, b: Cells) -> float:
    """Cliff's delta, P(a > b) − P(a < b), over all pairs of a value from each side.

    Only order counts, so a long tail or a side without any spread cannot inflate it.
    """
    below, up_to = (b.stored.searchsorted(a.stored, side).sum() for side in ("left", "right"))
    wins = below + up_to - len(a.stored) * len(b.stored)
    if a.zeros or b.zeros:
        wins += b.zeros * _sign_sum(a.stored) - a.zeros * _sign_sum(b.stored)
    # Two values easily beat all the others, so a side that is nearly all missing is padded by ties.
    sizes = [max(side.count, min(side.rows, FEWEST_CELLS)) for side in (a, b)]
    return float(wins / (sizes[0] * sizes[1]))


def clearance(a: Cells, b: Cells) -> float:
    """The distance between the means as a share of the whole range, to rank equal dominances."""
    ends = [float(end) for side in (a, b) for end in (*side.stored[:1], *side.stored[-1:])]
    ends += [0.0] * bool(a.zeros or b.zeros)
    if not (a.count and b.count) or max(ends) == min(ends):
        return 0.0
    return abs(a.mean - b.mean) / (max(ends) - min(ends))


def _sign_sum(values: np.ndarray) -> int:
    return int(np.count_nonzero(values > 0) - np.count_nonzero(values < 0))
