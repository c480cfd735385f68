"""What every format is read into: a block of numbers, with text beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import polars as pl
from scipy import sparse

from ..matrix import Values

Role: TypeAlias = Literal["feature", "label", "id", "ignored"]
Kind: TypeAlias = Literal["vectors", "genes", "cytometry", "coordinates"]


class Verdict(NamedTuple):
    role: Role
    reason: str
    category: bool = False  # its values name classes, even where they are numbers


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers share one array, so that 30,000 columns cost no more than their cells."""

    name: str
    names: tuple[str, ...]  # of every column, unique, in the file's order
    numbers: Values  # float32 or float64, NaN where missing
    numeric: tuple[str, ...]  # the names of the columns of `numbers`
    # Every other column, and the spelling of numbers that may be codes: 007 is not 7.
    text: Mapping[str, pl.Series] = field(default_factory=dict)
    # Lines that describe the numeric columns (units, sample annotations), a cell for each.
    margin: Mapping[str, pl.Series] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    # What the format itself says, so that it need not be guessed.
    kind: Kind | None = None
    declared: Mapping[str, Verdict] = field(default_factory=dict)
    picture: tuple[int, int] | None = None
    stored_maps: Mapping[str, np.ndarray] = field(default_factory=dict)

    # How the file was read, and how else it could be.
    header: bool = True
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    layers: tuple[str, ...] = ()
    layer: str | None = None
    transposed: bool = False
    may_be_transposed: bool = False

    @property
    def rows(self) -> int:
        return self.numbers.shape[0]

    @cached_property
    def position(self) -> dict[str, int]:
        """Where each numeric column is in `numbers`."""
        return {name: index for index, name in enumerate(self.numeric)}

    def values(self, name: str) -> np.ndarray:
        return dense(self.numbers[:, self.position[name]])

    def quantity(self, name: str) -> pl.Series:
        """A numeric column: integers if it is whole-numbered, and null where it is missing."""
        values = self.values(name)
        known = np.isfinite(values)
        series = pl.Series(name, np.where(known, values, np.nan), nan_to_null=True)
        whole = (values[known] % 1 == 0).all() and (np.abs(values[known]) <= 2**53).all()
        return series.cast(pl.Int64) if whole else series

    def written(self, name: str) -> pl.Series:
        """A column as its author spelled it."""
        return self.text[name].alias(name) if name in self.text else self.quantity(name)

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=self.notes + notes)

    def keeping(self, rows: np.ndarray) -> "Table":
        """The table with only the rows where a mask is true."""
        if rows.all():
            return self
        text = {name: column.filter(rows) for name, column in self.text.items()}
        return replace(self, numbers=self.numbers[rows], text=text)


def dense(values: Values) -> np.ndarray:
    return values.toarray() if sparse.issparse(values) else np.asarray(values)
