"""Working through a large array of numbers without copying it whole."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ..matrix import Values, dense

STRIP_CELLS = 2**17  # a strip and its temporaries stay in the processor's cache
SAMPLE_CELLS = 100_000
SAMPLE_ROWS = 200  # at least, however wide the table
EXACT_CELLS = 2_000_000  # up to here float64 costs too little to be worth rounding


def strips(values: np.ndarray) -> Iterator[slice]:
    """Runs of rows that cover the array."""
    step = max(8, STRIP_CELLS // max(1, values.shape[1]))
    return (slice(start, start + step) for start in range(0, len(values), step))


def sample(values: Values, fewest: int = SAMPLE_ROWS) -> np.ndarray:
    """Enough rows to judge the columns by: all of a small table, and the same ones every time."""
    rows, columns = values.shape
    wanted = max(fewest, SAMPLE_CELLS // max(1, columns))
    if rows <= wanted:
        return dense(values)
    return dense(values[np.sort(np.random.default_rng(0).choice(rows, wanted, replace=False))])


def fits_float32(values: np.ndarray) -> bool:
    """Whether rounding is small beside the gaps between each column's neighbouring values."""
    if values.dtype.itemsize <= 2 or values.dtype == np.float32 or len(values) < 2:
        return True
    ordered = np.sort(sample(values, fewest=30).astype(np.float64), axis=0)
    ordered[~np.isfinite(ordered)] = np.nan
    largest = np.fmax.reduce(np.abs(ordered), axis=None, initial=0)
    if largest > 1e15 or 0 < largest < 1e-15:  # squared distances would leave float32's range
        return False
    gaps = np.diff(ordered, axis=0)
    errors = np.abs(ordered - ordered.astype(np.float32))[1:]
    blurred = ((gaps > 0) & (errors > 0.05 * gaps)).sum(axis=0)
    return bool((blurred <= np.minimum(len(gaps) / 4, (gaps > 0).sum(axis=0) / 2)).all())


def as_block(values: Values) -> Values:
    """Any real array as a table keeps it: row by row, and in float32 where that is worth it."""
    if sparse.issparse(values):
        block = sparse.csr_array(values, dtype=np.float32)
        block.sum_duplicates()
        return block
    narrow = values.dtype == np.float32 or (values.size > EXACT_CELLS and fits_float32(values))
    return np.ascontiguousarray(values, np.float32 if narrow else np.float64)


class GrowingBlock:
    """Rows that arrive in pieces, kept in one array so that the table is never held twice."""

    def __init__(self, first: np.ndarray, expected_rows: int) -> None:
        # Room that is never written to takes no memory, whereas growing fills the new with zeros.
        self._array = np.empty((expected_rows + expected_rows // 8, first.shape[1]), np.float32)
        self.rows = 0
        self.append(first)

    def append(self, piece: np.ndarray) -> None:
        if self._array.dtype == np.float32 and not fits_float32(piece):
            narrow, self._array = self._array, np.empty(self._array.shape, np.float64)
            self._array[: self.rows] = narrow[: self.rows]
        start, self.rows = self.rows, self.rows + len(piece)
        if self.rows > len(self._array):
            self._resize(self.rows + self.rows // 8)
        for rows in strips(piece):
            self._array[start : self.rows][rows] = piece[rows]

    def finish(self) -> np.ndarray:
        self._resize(self.rows)
        return self._array

    def _resize(self, rows: int) -> None:
        self._array.resize((rows, self._array.shape[1]), refcheck=False)  # no view outlives a call
