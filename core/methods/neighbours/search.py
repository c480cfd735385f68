"""Find every row's nearest rows, looking in as many cells as a measured recall calls for."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...matrix import Metric, Values
from ..method import Snapshot
from ..threads import share_out, thread_count
from . import shortlist
from .cells import Cells, guide_of
from .measure import rows_of
from .scan import UNFILLED, Candidates, Nearest, pieces_of

STAGE = "Finding neighbours"
REPORT_SECONDS = 0.08
EXACT_UP_TO = 3000  # rows; below this, cells cost more than they save
TRIAL_ROWS = 256
RECALL = 0.94
FEWEST_PROBES = 4  # where so few cells are enough, nearly full recall costs little more
MOST_PAIRS = 5e9  # enough for the recall on 100,000 rows of pure noise
LEAST_BUDGET = 5000  # candidates for each row, however many rows there are


class Found(NamedTuple):
    order: np.ndarray  # the rows sorted by cell; `nearest` numbers them in this order
    nearest: Nearest


def search(values: Values, metric: Metric, count: int) -> Generator[Snapshot, None, Found]:
    """Search rows that are in random order. Yields the progress of the search alone."""
    total = values.shape[0]
    if total <= EXACT_UP_TO:
        return (yield from _search_cells(values, metric, count, None))

    guide = guide_of(values)
    yield Snapshot(STAGE, 0.02)
    cells = Cells(guide)
    yield from _reporting(cells.assign, pieces_of(np.arange(total)), 0.05, 0.25)
    cells.close()
    if not shortlist.will_do(values, guide, count):
        return (yield from _search_cells(values, metric, count, cells))

    order, (lists, _) = yield from _search_cells(guide, "euclidean", shortlist.LENGTH, cells)
    nearest = _unfilled(total, count)

    def choose(asking: np.ndarray) -> None:
        found = shortlist.best_of(values, order, asking, lists[asking], count)
        nearest.indices[asking], nearest.squares[asking] = found

    yield from _reporting(choose, pieces_of(np.arange(total)), 0.9, 1.0)
    return Found(order, nearest)


def _search_cells(
    values: Values, metric: Metric, count: int, cells: Cells | None
) -> Generator[Snapshot, None, Found]:
    everyone = np.arange(values.shape[0])
    order = cells.order if cells else everyone
    values = values[order]
    rows, candidates = rows_of(values, metric), Candidates(values, cells.sizes if cells else None)
    nearest = _unfilled(len(order), count)

    def look(asking: np.ndarray, probes: int | None = None) -> None:
        """Look in each row's `probes` nearest cells, or else everywhere."""
        chosen = cells.nearest(asking, probes) if cells and probes else None
        found = candidates.nearest(rows, asking, count, chosen, skip_self=True)
        nearest.indices[asking], nearest.squares[asking] = found

    probes = None
    if cells:
        # Not the first rows: the centres grew from those, so they would flatter the recall.
        trial = np.flatnonzero(order >= len(order) - TRIAL_ROWS)
        yield from _reporting(look, pieces_of(trial), 0.25, 0.3)
        probes = _probes(cells, trial, nearest.indices[trial])
    yield from _reporting(lambda asking: look(asking, probes), pieces_of(everyone), 0.3, 0.9)

    lonely = np.flatnonzero(nearest.squares[:, -1] == UNFILLED)  # their cells were too small
    yield from _reporting(look, pieces_of(lonely), 0.9, 0.9)
    return Found(order, nearest)


def _unfilled(rows: int, count: int) -> Nearest:
    return Nearest(np.empty((rows, count), np.int32), np.empty((rows, count), np.float32))


def _probes(cells: Cells, trial: np.ndarray, true_neighbours: np.ndarray) -> int | None:
    """Enough cells for the recall, within the budget. None if it is as quick to look in all."""
    rows, half = len(cells.order), len(cells.sizes) // 2
    affordable = int(max(LEAST_BUDGET, MOST_PAIRS / rows) * len(cells.sizes) / rows)
    recalls = cells.recalls(trial, true_neighbours, max(1, min(affordable, half)))
    probes = max(FEWEST_PROBES, min(int((recalls < RECALL).sum()) + 1, affordable))
    return probes if probes < half else None


def _reporting(
    work: Callable[[np.ndarray], None], pieces: Sequence[np.ndarray], start: float, end: float
) -> Iterator[Snapshot]:
    """Share out the pieces in turns, each sized to end when the next report is due."""
    done, each = 0, 1
    while done < len(pieces):
        yield Snapshot(STAGE, start + (end - start) * done / len(pieces))
        turn, began = pieces[done : done + each * thread_count()], time.perf_counter()
        share_out(work, turn)
        done += len(turn)
        each = max(1, int(each * REPORT_SECONDS / (time.perf_counter() - began + 1e-3)))
