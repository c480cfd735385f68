"""Sorting rows into the few groups that get a colour each: by class, or by value."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..preparing import Dataset

SHADES = 32
OUTLYING = 0.01  # this share of values at each end takes the end's shade


@dataclass(frozen=True, eq=False)
class Classes:
    names: list[str]  # in natural order: 2 before 10
    codes: np.ndarray  # for each row, an index into `names`, or −1 where it has no class

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.names))


@dataclass(frozen=True, eq=False)
class Shades:
    low: float
    high: float
    clipped: tuple[bool, bool]  # whether values lie below `low`, and above `high`
    codes: np.ndarray  # for each row, 0 to SHADES − 1, or −1 where it has no value


def placed_column(dataset: Dataset, name: str) -> pl.Series:
    """A column with a cell for each row on the map."""
    column = dataset.column(name)
    return column if len(column) == len(dataset.placed) else column.gather(dataset.placed)


def classes_of(column: pl.Series) -> Classes:
    distinct = column.drop_nulls().unique()
    names = sorted(distinct.cast(pl.String).to_list(), key=_natural)
    codes = column.cast(pl.String).cast(pl.Enum(names)).to_physical().cast(pl.Int32).fill_null(-1)
    return Classes(names, codes.to_numpy())


def main_label(dataset: Dataset) -> str | None:
    """The label that maps are first coloured and scored by."""
    return next((name for name in dataset.labels if dataset.is_category(name)), None)


def label_codes(dataset: Dataset, label: str | None) -> np.ndarray | None:
    return None if label is None else classes_of(placed_column(dataset, label)).codes


def commonest(classes: Classes, most: int) -> Classes:
    """Keep the commonest classes, and pool the rest under one more name."""
    if len(classes.names) <= most:
        return classes
    kept = np.sort(np.argsort(-classes.counts, kind="stable")[:most])
    recode = np.full(len(classes.names) + 1, most)
    recode[kept], recode[-1] = np.arange(most), -1
    rest = len(classes.names) - most
    pooled = f"{rest:,} others" if rest > 1 else classes.names[int(np.argmax(recode == most))]
    return Classes([*(classes.names[code] for code in kept), pooled], recode[classes.codes])


def shades_of(values: np.ndarray, ends: tuple[float, float] | None = None) -> Shades:
    """Cut values into even steps, between ends that a few wild ones cannot stretch."""
    known = np.isfinite(values)
    present = values[known].astype(np.float64) if known.any() else np.zeros(1)
    low, high = ends or np.quantile(present, [OUTLYING, 1 - OUTLYING], method="nearest")
    if low == high:  # a rare gene is zero nearly everywhere, and its few cells are the point
        low, high = present.min(), present.max()
    steps = np.clip((values - low) / ((high - low) or 1) * SHADES, 0, SHADES - 1)
    clipped = bool(present.min() < low), bool(present.max() > high)
    return Shades(float(low), float(high), clipped, np.where(known, steps, -1).astype(np.int32))


def _natural(name: str) -> tuple:
    if re.fullmatch(r"-?\d+(\.\d+)?", name):
        return 0, float(name), name
    parts = re.split(r"(\d{1,18})", name.casefold())
    return 1, [int(part) if index % 2 else part for index, part in enumerate(parts)], name
