"""Find every row's nearest rows, looking in as many cells as a measured recall calls for."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ...matrix import Metric, Values
from ..method import Snapshot
from ..threads import share_out, slices, thread_count
from .cells import ROWS_AT_ONCE, centres_of, guide_of, homes_of
from .measure import rows_of
from .scan import UNFILLED, Candidates, Nearest

STAGE = "Finding neighbours"
EXACT_UP_TO = 3000  # rows; below this, cells cost more than they save
TRIAL_ROWS = 256
RECALL = 0.95
MOST_PAIRS = 1e10  # every pair of 100,000 rows
LEAST_BUDGET = 8192  # candidates for each row, however many rows there are
WORK_BETWEEN_REPORTS = 2e9  # multiplications for each thread, about 40 ms


class Found(NamedTuple):
    order: np.ndarray  # the rows sorted by cell; `nearest` numbers them in this order
    nearest: Nearest


def search(values: Values, metric: Metric, count: int) -> Generator[Snapshot, None, Found]:
    """Search rows that are in random order. Yields the progress of the search alone."""
    total = values.shape[0]
    order, cells = np.arange(total), None
    if total > EXACT_UP_TO:
        guide = guide_of(values)
        yield Snapshot(STAGE, 0.05)
        centres = centres_of(guide)
        yield Snapshot(STAGE, 0.1)
        cells = _Cells(guide, centres)
        order = cells.order
        values = cells.guide if guide is values else values[order]
        yield Snapshot(STAGE, 0.2)

    rows, candidates = rows_of(values, metric), Candidates(values, cells and cells.sizes)
    nearest = Nearest(np.empty((total, count), np.int32), np.empty((total, count), np.float32))

    def look(asking: np.ndarray, probes: int = 0) -> None:
        """Look in each row's `probes` nearest cells; with 0, look everywhere."""
        chosen = cells.nearest(asking, probes) if cells and probes else None
        found = candidates.nearest(rows, asking, count, chosen, skip_self=True)
        nearest.indices[asking], nearest.squares[asking] = found

    probes, compared = 0, total
    if cells:
        trial = np.flatnonzero(order < TRIAL_ROWS)
        share_out(look, np.array_split(trial, 4))
        probes = cells.probes_needed(trial, nearest.indices[trial])
        compared = total * probes // len(cells.sizes) or total

    pieces = [
        np.arange(each.start, each.stop)
        for each in slices(total, min(ROWS_AT_ONCE, total // 4 + 1))
    ]
    work = len(pieces[0]) * compared * (values.size / total + count)
    for turn in slices(len(pieces), thread_count() * int(1 + WORK_BETWEEN_REPORTS // work)):
        yield Snapshot(STAGE, 0.25 + 0.75 * turn.start / len(pieces))
        share_out(lambda asking: look(asking, probes), pieces[turn])

    lonely = np.flatnonzero(nearest.squares[:, -1] == UNFILLED)  # their cells were too small
    share_out(look, [lonely[each] for each in slices(len(lonely), ROWS_AT_ONCE)])
    return Found(order, nearest)


class _Cells:
    """The rows of a guide, sorted by their nearest centre."""

    def __init__(self, guide: np.ndarray, centres: np.ndarray) -> None:
        homes = homes_of(guide, centres)
        self.order = np.argsort(homes.astype(np.uint16), kind="stable")
        self.guide, self.homes = guide.take(self.order, axis=0), homes[self.order]
        self.sizes = np.bincount(homes, minlength=len(centres))
        self._centres = Candidates(centres)

    def nearest(self, asking: np.ndarray, count: int) -> np.ndarray:
        return self._centres.nearest(self.guide, asking, count).indices

    def probes_needed(self, trial: np.ndarray, neighbours: np.ndarray) -> int:
        """How many cells hold enough of the trial rows' true neighbours; 0 to look in them all."""
        cells, rows = len(self.sizes), len(self.homes)
        ranks = np.argsort(self.nearest(trial, cells), axis=1)
        needed = np.take_along_axis(ranks, self.homes[neighbours], axis=1) + 1
        affordable = max(LEAST_BUDGET, MOST_PAIRS / rows) * cells / rows
        probes = int(min(max(np.quantile(needed, RECALL), 2), affordable))
        return probes if probes < cells / 2 else 0
