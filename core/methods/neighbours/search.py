"""Find every row's nearest rows, looking in as many cells as a measured recall calls for."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ...matrix import Metric, Values
from ..method import Snapshot
from ..threads import share_out, slices, thread_count
from .cells import ROWS_AT_ONCE, Cells, centres_of, guide_of
from .measure import rows_of
from .scan import UNFILLED, Candidates, Nearest

T = TypeVar("T")

STAGE = "Finding neighbours"
REPORT_SECONDS = 0.08
EXACT_UP_TO = 3000  # rows; below this, cells cost more than they save
TRIAL_ROWS = 256
RECALL = 0.95
FEWEST_PROBES = 4  # where so few cells are enough, nearly full recall costs little more
MOST_PAIRS = 5e9  # enough for the recall on 100,000 rows of pure noise
LEAST_BUDGET = 5000  # candidates for each row, however many rows there are


class Found(NamedTuple):
    order: np.ndarray  # the rows sorted by cell; `nearest` numbers them in this order
    nearest: Nearest


def search(values: Values, metric: Metric, count: int) -> Generator[Snapshot, None, Found]:
    """Search rows that are in random order. Yields the progress of the search alone."""
    total = values.shape[0]
    pieces = slices(total, min(ROWS_AT_ONCE, total // 4 + 1))
    order, cells = np.arange(total), None
    if total > EXACT_UP_TO:
        guide = guide_of(values)
        yield Snapshot(STAGE, 0.02)
        cells = Cells(guide, centres_of(guide))
        yield from _reporting(cells.assign, pieces, 0.05, 0.3)
        cells.close()
        order = cells.order
        values = values[order]

    rows, candidates = rows_of(values, metric), Candidates(values, cells.sizes if cells else None)
    nearest = Nearest(np.empty((total, count), np.int32), np.empty((total, count), np.float32))

    def look(asking: np.ndarray, probes: int | None = None) -> None:
        """Look in each row's `probes` nearest cells, or else everywhere."""
        chosen = cells.nearest(asking, probes) if cells and probes else None
        found = candidates.nearest(rows, asking, count, chosen, skip_self=True)
        nearest.indices[asking], nearest.squares[asking] = found

    probes = None
    if cells:
        trial = np.flatnonzero(order < TRIAL_ROWS)
        yield from _reporting(look, np.array_split(trial, 4), 0.3, 0.35)
        probes = _probes(cells, cells.needed(trial, nearest.indices[trial]))
    everyone = np.arange(total)
    yield from _reporting(lambda piece: look(everyone[piece], probes), pieces, 0.35, 1.0)

    lonely = np.flatnonzero(nearest.squares[:, -1] == UNFILLED)  # their cells were too small
    yield from _reporting(look, [lonely[each] for each in slices(len(lonely), ROWS_AT_ONCE)], 1, 1)
    return Found(order, nearest)


def _probes(cells: Cells, needed: np.ndarray) -> int | None:
    """Enough cells for the recall, within the budget. None if it is as quick to look in all."""
    total = len(cells.order)
    affordable = max(LEAST_BUDGET, MOST_PAIRS / total) * len(cells.sizes) / total
    probes = int(max(FEWEST_PROBES, min(np.quantile(needed, RECALL), affordable)))
    return probes if probes < len(cells.sizes) / 2 else None


def _reporting(
    work: Callable[[T], None], pieces: Sequence[T], start: float, end: float
) -> Iterator[Snapshot]:
    """Share out the pieces in turns, each sized to end when the next report is due."""
    done, each = 0, 1
    while done < len(pieces):
        yield Snapshot(STAGE, start + (end - start) * done / len(pieces))
        turn, began = pieces[done : done + each * thread_count()], time.perf_counter()
        share_out(work, turn)
        done += len(turn)
        each = max(1, int(each * REPORT_SECONDS / (time.perf_counter() - began + 1e-3)))
