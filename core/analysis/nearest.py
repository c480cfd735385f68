"""Exact nearest neighbours, in the data and on a map. No row is its own neighbour."""

from typing import TYPE_CHECKING

import numpy as np

from .space import Space

if TYPE_CHECKING:
    from scipy.spatial import KDTree

TILE = 512  # rows on each side of one matrix product, so that its result stays in cache


def nearest_in_data(space: Space, rows: np.ndarray, count: int) -> np.ndarray:
    """For each of `rows`, its `count` nearest rows, nearest first, by brute force."""
    spans = list(space.spans(len(rows), limit=TILE))
    queries = [space.block(rows[span]) for span in spans]
    lists = [_Shortlist(span.stop - span.start, count + 1) for span in spans]
    for span in space.spans(space.rows, limit=4 * TILE):
        candidates = space.block(span)
        for query, shortlist in zip(queries, lists, strict=True):
            shortlist.offer(query.squares_to(candidates), span.start)
    return _without_self(np.vstack([shortlist.in_order() for shortlist in lists]), rows)


def tree_of(points: np.ndarray) -> KDTree:
    from scipy.spatial import KDTree  # slow to import, and the web process never needs it

    return KDTree(points, balanced_tree=False)


def nearest_on_map(tree: KDTree, rows: np.ndarray, count: int) -> np.ndarray:
    """For each of `rows`, its `count` nearest points, nearest first."""
    return _without_self(tree.query(tree.data[rows], count + 1)[1], rows)


def share_kept(in_data: np.ndarray, on_map: np.ndarray) -> np.ndarray:
    """For each row, the share of its neighbours in the data that are neighbours on the map."""
    both = np.sort(np.hstack([in_data, on_map]), axis=1)
    return (both[:, 1:] == both[:, :-1]).sum(axis=1) / in_data.shape[1]


class _Shortlist:
    """The nearest candidates seen so far, for each of several rows."""

    def __init__(self, rows: int, count: int) -> None:
        self._count = count
        self._squares = np.full((rows, count), np.inf)
        self._found = np.zeros((rows, count), np.int32)

    def offer(self, squares: np.ndarray, first: int) -> None:
        """Consider the candidates numbered from `first`, at these squared distances."""
        found = np.broadcast_to(np.arange(squares.shape[1], dtype=np.int32), squares.shape)
        better = squares < self._squares.max(axis=1, keepdims=True)
        if np.count_nonzero(better) < better.size / 8:  # soon true, and then few need ranking
            squares, found = _packed(squares, better)
        squares, found = (
            np.hstack([self._squares, squares]),
            np.hstack([self._found, found + first]),
        )
        best = np.argpartition(squares, self._count - 1, axis=1)[:, : self._count]
        self._squares = np.take_along_axis(squares, best, axis=1)
        self._found = np.take_along_axis(found, best, axis=1)

    def in_order(self) -> np.ndarray:
        return np.take_along_axis(self._found, np.argsort(self._squares, axis=1), axis=1)


def _packed(squares: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The wanted cells of each row and their columns, moved left and padded with infinity."""
    rows, columns = np.divmod(np.flatnonzero(wanted), wanted.shape[1])
    places = np.arange(len(rows)) - np.searchsorted(rows, rows)
    shape = len(squares), places.max(initial=0) + 1
    packed, found = np.full(shape, np.inf), np.zeros(shape, np.int32)
    packed[rows, places], found[rows, places] = squares[rows, columns], columns
    return packed, found


def _without_self(found: np.ndarray, rows: np.ndarray) -> np.ndarray:
    own = found == rows[:, None]
    own[~own.any(axis=1), -1] = True  # copies of a row can crowd it out of its own list
    return found[~own].reshape(len(rows), -1)
