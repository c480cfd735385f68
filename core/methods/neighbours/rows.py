"""The graph told in the rows of the matrix, copies and all."""

import numpy as np

from ...matrix import Matrix, Metric
from ...memo import Memo
from ..threads import finished
from .graph import WIDTHS, Graph, graph_of


def nearest_rows(matrix: Matrix, metric: Metric, memo: Memo) -> tuple[np.ndarray, np.ndarray]:
    return by_row(finished(graph_of(matrix, metric, WIDTHS[0], memo)), metric)


def by_row(graph: Graph, metric: Metric) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other rows and their distances. A row's own copies come first."""
    rows, distinct = len(graph.place), len(graph.source)
    squares = graph.squares[graph.place].astype(np.float64)
    distances = (
        np.sqrt(squares) * graph.unit if metric == "euclidean" else squares * graph.unit**2 / 2
    )
    if rows == distinct:
        return graph.source[graph.indices[graph.place]], distances

    members = np.argsort(graph.place, kind="stable")
    copies = np.bincount(graph.place)
    starts = np.cumsum(copies) - copies
    turn = np.empty(rows, np.int64)  # each row's position among its copies
    turn[members] = np.arange(rows) - starts[graph.place[members]]

    # Every row takes copies from its own group and then from its neighbours' until it has enough.
    count = min(WIDTHS[0], rows - 1)
    groups = np.column_stack([graph.place, graph.indices[graph.place]])
    offered = copies[groups]
    offered[:, 0] -= 1
    taken = np.diff(np.minimum(np.cumsum(offered, axis=1), count), axis=1, prepend=0).ravel()
    group = np.repeat(groups.ravel(), taken)
    nth = np.arange(rows * count) - np.repeat(np.cumsum(taken) - taken, taken)
    # Counting on from the row's own turn skips the row itself, and favours no copy.
    indices = members[starts[group] + (np.repeat(turn, count) + 1 + nth) % copies[group]]
    distances = np.repeat(np.pad(distances, ((0, 0), (1, 0))).ravel(), taken)
    return indices.reshape(rows, count), distances.reshape(rows, count)
