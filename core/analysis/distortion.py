"""Where a map misleads: about each row, about one row's company, about a selection's size."""

from dataclasses import dataclass

import numpy as np

from ..matrix import Matrix, Metric
from .nearest import nearest_on_map, share_kept, tree_of
from .scores import neighbourhood
from .space import Space

ROWS_AT_A_TIME = 2**15
SPREAD_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Company:
    """The data as seen from one row."""

    distances: np.ndarray  # to every row, in the metric's units
    nearest: np.ndarray  # the nearest other rows, nearest first


def reliability(points: np.ndarray, true_neighbours: np.ndarray) -> np.ndarray:
    """Each row's own neighbours kept, given its nearest other rows in the data, nearest first."""
    size = min(neighbourhood(len(points)), true_neighbours.shape[1])
    tree = tree_of(points)
    kept = np.empty(len(points), np.float32)
    # In the tree's own order, successive searches visit the same leaves.
    for rows in np.array_split(tree.indices, len(points) // ROWS_AT_A_TIME + 1):
        kept[rows] = share_kept(true_neighbours[rows, :size], nearest_on_map(tree, rows, size))
    return kept


def company(matrix: Matrix, metric: Metric, row: int, count: int = 15) -> Company:
    space = Space(matrix.values, metric)
    own = space.block(np.array([row]))
    squares = np.hstack([own.squares_to(space.block(span))[0] for span in space.spans(space.rows)])
    squares[row] = -np.inf  # first, even among copies of itself
    count = min(count, space.rows - 1)
    nearest = np.argpartition(squares, count)[: count + 1]
    return Company(space.distances(squares), nearest[np.lexsort((nearest, squares[nearest]))][1:])


def spread_in_data(matrix: Matrix, metric: Metric, rows: np.ndarray) -> float:
    """The mean distance between these rows, as a share of the mean distance between all rows."""
    return _spread(Space(matrix.values, metric), rows)


def spread_on_map(points: np.ndarray, rows: np.ndarray) -> float:
    """The same share on a map. Below the data's, the map draws the rows tighter than they are."""
    return _spread(Space(points), rows)


def _spread(space: Space, rows: np.ndarray) -> float:
    whole = _mean_distance(space, np.arange(space.rows))
    return _mean_distance(space, np.unique(rows)) / whole if whole else 0.0


def _mean_distance(space: Space, rows: np.ndarray) -> float:
    """Angles count as chords: 1 − cos grows with the square of a spread, and a map's does not."""
    if len(rows) < 2:
        return 0.0
    sample = np.random.default_rng(0).choice(rows, min(len(rows), SPREAD_ROWS), replace=False)
    turns = np.linspace(1, len(sample) - 1, min(len(sample) - 1, 10)).astype(int)
    others = np.concatenate([np.roll(sample, turn) for turn in turns])
    return float(np.sqrt(space.paired_squares(np.tile(sample, len(turns)), others)).mean())
