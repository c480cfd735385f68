"""Compare rows with every candidate in chosen cells, and keep the nearest."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ...matrix import Values
from ..compiled.access import ONE, aligned_zeros, load, store
from ..compiled.jit import inner, kernel
from ..compiled.lanes import WIDTH, as_bits, lowest_bit, maximum, minimum, padded, shifted, where
from ..threads import in_parallel, slices
from .measure import BATCH, HALVES, TILE, Rows, measure

ROWS_AT_ONCE = 1024
UNFILLED = np.float32(1e37)

# Each squared distance is stretched by a trace that depends on the pair. Ties then fall evenly,
# instead of all going to the candidates that come first, which would make groups of nothing.
TRACES = 4096
TIE_BREAKS = np.random.default_rng(0).uniform(1 - 2e-5, 1 + 2e-5, TRACES + TILE).astype(np.float32)


class Nearest(NamedTuple):
    """For each asking row, nearest first."""

    indices: np.ndarray
    squares: np.ndarray  # UNFILLED where there were too few candidates

    def first(self, count: int) -> Nearest:
        return Nearest(self.indices[:, :count], self.squares[:, :count])


def empty_lists(rows: int, count: int) -> Nearest:
    """Room for `count` neighbours, rounded up to whole lanes."""
    shape = rows, padded(count)
    lists = Nearest(aligned_zeros(shape, np.int32), aligned_zeros(shape, np.float32))
    lists.squares.fill(UNFILLED)
    return lists


def pieces_of(rows: np.ndarray) -> list[np.ndarray]:
    """Cut by the number of rows alone, so that the threads have no say in the result.

    A large table's tiles come from main memory, so there more rows share each read of them.
    """
    size = int(np.clip(len(rows) // 200, ROWS_AT_ONCE, 4 * ROWS_AT_ONCE))
    return [rows[each] for each in slices(len(rows), min(size, len(rows) // 4 + 1))]


class Candidates:
    """Rows that are sorted by cell, cut into tiles that never span two cells."""

    def __init__(self, values: Values, cell_sizes: np.ndarray | None = None) -> None:
        count, self._features = values.shape
        sizes = np.array([count]) if cell_sizes is None else cell_sizes
        within = np.arange(count) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        self._tile_starts = np.append(np.flatnonzero(within % TILE == 0), count)
        self._cell_starts = np.cumulative_sum(-(-sizes // TILE), include_initial=True)
        self._dtype, self._tiles = values.dtype, None
        if not sparse.issparse(values):
            self._tiles = tiles = self._blank(len(self._tile_starts) - 1)
            in_parallel(_transpose, len(tiles), 64, values, self._tile_starts, tiles)

    def nearest(
        self,
        rows: Rows,
        asking: np.ndarray,
        count: int,
        cells: np.ndarray | None = None,
        skip_self: bool = False,
    ) -> Nearest:
        """The `count` nearest candidates of rows[asking[i]] in cells[i], or else in all cells."""
        if cells is None:
            askers = np.arange(len(asking))
            visits = np.array([[0, len(askers), 0, len(self._tile_starts) - 1]])
        else:
            askers, visits = self._visits(cells)
        found = empty_lists(len(asking), count)
        tiles = self._blank(1) if self._tiles is None else self._tiles
        scratch = aligned_zeros((len(asking) + BATCH, TILE), np.float32)
        _scan(
            rows, asking[askers], askers, visits, tiles, self._tile_starts,
            count, skip_self, TIE_BREAKS, scratch, *found,
        )  # fmt: skip
        return found.first(count)

    def _visits(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Group the askers by cell: each visit is a range of askers and a range of tiles."""
        total = len(self._cell_starts) - 1
        # Nearer cells go in earlier rounds, so that few later candidates are worth inserting.
        rounds = np.searchsorted([1, 3], np.arange(cells.shape[1]), side="right")
        turns = (cells + total * rounds).astype(np.min_scalar_type(3 * total)).ravel()
        sizes = np.bincount(turns)
        taken = np.flatnonzero(sizes)
        ends, cell = np.cumsum(sizes)[taken], taken % total
        visits = ends - sizes[taken], ends, self._cell_starts[cell], self._cell_starts[cell + 1]
        return np.argsort(turns, kind="stable") // cells.shape[1], np.column_stack(visits)

    def _blank(self, tiles: int) -> np.ndarray:
        return aligned_zeros((tiles, self._features, TILE), self._dtype)


@kernel
def _transpose(first: int, last: int, values: Any, tile_starts: Any, tiles: Any) -> None:
    for tile in range(first, last):
        for row in range(tile_starts[tile], tile_starts[tile + 1]):
            for feature in range(values.shape[1]):
                tiles[tile, feature, row - tile_starts[tile]] = values[row, feature]


@kernel
def _scan(
    rows: Any,
    asking: Any,
    askers: Any,
    visits: Any,
    tiles: Any,
    tile_starts: Any,
    count: int,
    skip_self: bool,
    tie_breaks: Any,
    scratch: Any,
    indices: Any,
    squares: Any,
) -> None:
    for visit in range(len(visits)):
        begin, end = visits[visit, 0], visits[visit, 1]
        for tile in range(visits[visit, 2], visits[visit, 3]):
            first, last = tile_starts[tile], tile_starts[tile + 1]
            measure(rows, asking[begin:end], tiles, tile, first, last, scratch)
            for i in range(end - begin):
                row, asker = asking[begin + i], askers[begin + i]
                trace = load(tie_breaks, (row * 2731 + first) & (TRACES - 1), HALVES)
                measured = load(scratch, i * TILE, HALVES) * trace
                store(scratch, i * TILE, measured)
                closer = as_bits(measured < squares[asker, count - 1]) & (1 << last - first) - 1
                while closer:
                    lane = lowest_bit(closer)
                    closer &= closer - 1
                    if not (skip_self and first + lane == row):
                        insert(indices, squares, asker, first + lane, scratch[i, lane])


@inner
def insert(indices: Any, squares: Any, asker: int, index: int, square: float) -> None:
    """Insert into a sorted list with no branch: entries stay, move up, or give way to the new."""
    width = squares.shape[1]
    start = asker * width
    earlier_squares, earlier_indices = load(squares, start, ONE) * 0, load(indices, start, ONE)
    for at in range(start, start + width, WIDTH):
        old_squares, old_indices = load(squares, at, ONE), load(indices, at, ONE)
        moved_squares = shifted(earlier_squares, old_squares)
        moved_indices = shifted(earlier_indices, old_indices)
        changes, moves = square < old_squares, square < moved_squares
        # A `where` would become a masked store, which is slow on many processors.
        store(squares, at, minimum(old_squares, maximum(moved_squares, square)))
        store(indices, at, where(changes, where(moves, moved_indices, index), old_indices))
        earlier_squares, earlier_indices = old_squares, old_indices
