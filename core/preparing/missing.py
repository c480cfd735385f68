"""Finds the numbers that stand for "not measured", and the cells that must be filled."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from ..matrix import Values
from ..reading.blocks import strips
from ..reading.names import counted
from ..reading.table import Table
from .profile import Profile, profile_of

# Real values can lie far out too, so a code must also look like one.
CODE_LIKE = re.compile(r"-?9{2,}(\.9+)?|-9|-1|-[1-9]00+|-(7{2,}|8{2,})|-32768")
SURE_ALONE = re.compile(r"-9{2,}(\.9+)?|-32768")


def mark_missing(table: Table, codes: bool) -> tuple[Table, Profile, float | None]:
    """The table with NaN for infinities and, if `codes`, for a missing-value code."""
    profile, numbers = profile_of(table.numbers), table.numbers
    if not isinstance(numbers, np.ndarray):
        return table, profile, None
    if profile.missing.any() and (infinite := int(np.isinf(numbers).sum())):
        numbers = finite_or(numbers, np.nan)
        table = replace(table, numbers=numbers).noting(
            f"Took {counted(infinite, 'infinite cell')} as missing."
        )
    if not (found := _find_code(profile)):
        return table, profile, None
    code, columns = found
    if not codes:
        return (
            table.noting(f"Kept {code:g} as a value, though it looks like a code for missing."),
            profile,
            code,
        )
    table = replace(table, numbers=_without_code(numbers, code, columns))
    marked = profile_of(table.numbers)
    cells = counted(int((marked.missing - profile.missing).sum()), "cell")
    note = f"Took {code:g} as a code for missing: it fills {cells}, far outside the other values."
    return table.noting(note), marked, code


def _find_code(profile: Profile) -> tuple[float, np.ndarray] | None:
    """A value that recurs far outside the range of several columns, and the columns with it."""
    ends = Counter(np.concatenate([profile.low, profile.high]).tolist())
    for code, _ in ends.most_common():
        if not CODE_LIKE.fullmatch(f"{code:g}"):
            continue
        columns = np.flatnonzero((profile.low == code) | (profile.high == code))
        is_code = profile.sample[:, columns] == code
        rest = np.sort(np.where(is_code, np.nan, profile.sample[:, columns]), axis=0)
        low, high = rest[0], np.fmax.reduce(rest)
        gap = np.maximum(low - code, code - high)
        varied = (rest[1:] > rest[:-1]).sum(axis=0) >= 2
        far = varied & (gap > high - low)
        impossible = (code < 0) & ~(low < 0) & (varied | (code < -1))
        sure = SURE_ALONE.fullmatch(f"{code:g}")
        if (sure and (far | impossible).any()) or (
            far.sum() >= max(2, len(columns) / 4) and is_code[:, far].sum() >= 3
        ):
            return code, columns[impossible | (gap > (high - low) / 2) | np.isnan(low)]
    return None


def _without_code(values: np.ndarray, code: float, columns: np.ndarray) -> np.ndarray:
    affected = np.zeros(values.shape[1], bool)
    affected[columns] = True
    return np.where((values == code) & affected, np.nan, values)


def missing_in_each_row(values: Values) -> np.ndarray:
    if isinstance(values, np.ndarray):
        return np.concatenate([(~np.isfinite(values[rows])).sum(axis=1) for rows in strips(values)])
    cells = np.flatnonzero(~np.isfinite(values.data))
    rows = np.searchsorted(values.indptr, cells, side="right") - 1
    return np.bincount(rows, minlength=values.shape[0])


def medians(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Of these columns, and zero for the others."""
    found = np.zeros(values.shape[1])
    for index in columns:
        known = values[np.isfinite(values[:, index]), index]
        found[index] = np.median(known) if len(known) else 0
    return found


def finite_or(values: Values, fill: float | np.ndarray) -> Values:
    """A copy with missing cells filled. A sparse table takes one value for all its columns."""
    if isinstance(values, np.ndarray):
        return np.where(np.isfinite(values), values, np.asarray(fill, values.dtype))
    filled = values.copy()
    filled.data[~np.isfinite(filled.data)] = fill
    return filled
