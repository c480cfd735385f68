"""The cached neighbour graph, at a few fixed widths so that runs can share it."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from ...matrix import Matrix, Metric
from ...memo import Memo, key_of
from ..method import Snapshot
from .search import STAGE, search
from .space import space_of

WIDTHS = (16, 96, 192, 384, 768, 1536, 3072)


@dataclass(frozen=True, eq=False)
class Graph:
    """Over the distinct rows, which are numbered so that neighbours have near numbers."""

    indices: np.ndarray  # each distinct row's nearest others, nearest first
    squares: np.ndarray  # their squared distances, in `unit`²
    unit: float
    source: np.ndarray  # for each distinct row, a row of the matrix that equals it
    place: np.ndarray  # for each row of the matrix, its distinct row


def graph_of(
    matrix: Matrix, metric: Metric, count: int, memo: Memo
) -> Generator[Snapshot, None, Graph]:
    """A graph with at least `count` neighbours for each row, or else with all the other rows.

    A wider graph that happens to be cached is never used instead: being approximate, it has
    slightly different neighbours, and a map must not depend on what ran before.
    """
    width = next(width for width in WIDTHS if width >= count)
    key = key_of("graph", matrix.key, metric, width)
    graph = memo.get(key)
    if graph is None:
        space = space_of(matrix.values, metric)
        yield Snapshot(STAGE, 0.0)
        order, nearest = yield from search(space.values, metric, min(width, len(space.source) - 1))
        renumbered = inverse(order)
        graph = Graph(*nearest, space.unit, space.source[order], renumbered[space.place])
        memo.put(key, graph)
    return graph


def inverse(permutation: np.ndarray) -> np.ndarray:
    positions = np.empty(len(permutation), np.int32)
    positions[permutation] = np.arange(len(permutation), dtype=np.int32)
    return positions
