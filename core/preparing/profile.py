"""What each numeric column looks like, at the price of one pass and one sample."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..matrix import Values
from ..reading.blocks import sample, strips


@dataclass(frozen=True, eq=False)
class Profile:
    rows: int
    low: np.ndarray  # exact, as are the next two; NaN for an empty column
    high: np.ndarray
    missing: np.ndarray  # how many cells are NaN or infinite
    sample: np.ndarray  # some rows, NaN where missing

    @property
    def width(self) -> int:
        return len(self.low)

    @cached_property
    def ordered(self) -> np.ndarray:
        """The sample with each column sorted, missing cells last."""
        return np.sort(self.sample, axis=0)

    @cached_property
    def known(self) -> np.ndarray:
        return (~np.isnan(self.sample)).sum(axis=0)

    @cached_property
    def whole(self) -> np.ndarray:
        fractional = (self.sample > np.floor(self.sample)).any(axis=0)
        return ~fractional & (self.low == np.floor(self.low)) & (self.high == np.floor(self.high))

    @cached_property
    def distinct(self) -> np.ndarray:
        return (self.ordered[1:] > self.ordered[:-1]).sum(axis=0) + 1

    @cached_property
    def constant(self) -> np.ndarray:
        """0.1 + 0.2 and 0.3 count as the same value."""
        return ~(self.high - self.low > 4 * np.finfo(float).eps * np.abs(self.high))

    @cached_property
    def usual(self) -> np.ndarray:
        """The sample with its extremes pulled in, and the median for missing cells."""
        clipped = self.sample.clip(self.quantile(0.01), self.quantile(0.99))
        np.copyto(clipped, np.nan_to_num(self.quantile(0.5)), where=np.isnan(clipped))
        return clipped

    def quantile(self, share: float) -> np.ndarray:
        """Rounded towards the middle, so that even among a dozen rows it is not the extreme."""
        inward = np.ceil if share < 0.5 else np.floor
        ranks = inward(share * (self.known - 1).clip(0)).astype(int)
        return self.ordered[ranks, np.arange(self.width)].astype(float)

    def only(self, columns: np.ndarray) -> Profile:
        if len(columns) == self.width:
            return self
        exact = self.low[columns], self.high[columns], self.missing[columns]
        return Profile(self.rows, *exact, self.sample[:, columns])


def profile_of(values: Values) -> Profile:
    low, high, missing = _of_dense(values) if isinstance(values, np.ndarray) else _of_sparse(values)
    rows = sample(values)
    return Profile(values.shape[0], low, high, missing, np.where(np.isfinite(rows), rows, np.nan))


def _of_dense(values: np.ndarray) -> tuple[np.ndarray, ...]:
    low, high = np.full((2, values.shape[1]), np.nan)
    missing = np.zeros(values.shape[1], int)
    for rows in strips(values):
        strip = values[rows]
        if not (finite := np.isfinite(strip)).all():
            missing += len(strip) - finite.sum(axis=0)
            strip = np.where(finite, strip, np.nan)
        low, high = np.fmin(low, np.fmin.reduce(strip)), np.fmax(high, np.fmax.reduce(strip))
    return low, high, missing


def _of_sparse(values: sparse.csr_array) -> tuple[np.ndarray, ...]:
    rows, width = values.shape
    finite = np.isfinite(values.data)
    data = values.data if finite.all() else np.where(finite, values.data, 0)
    has_zero = np.bincount(values.indices, minlength=width) < rows
    low, high = (np.where(has_zero, 0, end).astype(data.dtype) for end in (np.inf, -np.inf))
    np.minimum.at(low, values.indices, data)
    np.maximum.at(high, values.indices, data)
    return (
        low.astype(float),
        high.astype(float),
        np.bincount(values.indices[~finite], minlength=width),
    )
