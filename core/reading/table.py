"""What every format is read into: a block of numbers, with other columns beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from ..matrix import Values, dense
from .names import unique
from .numerals import CODE, whole_if_possible

type Role = Literal["feature", "label", "id", "ignored"]
type Kind = Literal["vectors", "genes", "cytometry", "coordinates"]


class Verdict(NamedTuple):
    role: Role
    reason: str
    category: bool = False  # its values name classes or rows, even where they are numbers


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers share one array, so that 30,000 columns cost no more than their cells."""

    name: str
    names: tuple[str, ...]  # of every column, unique, in the file's order
    numbers: Values  # float32 or float64, NaN where missing
    numeric: tuple[str, ...]  # the names of the columns of `numbers`
    # Text, and numbers that only describe the rows. A numeric column that may be a code is also
    # here, as it was spelled: 007 is not 7.
    side: Mapping[str, pl.Series] = field(default_factory=dict)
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

    @cached_property
    def text(self) -> tuple[str, ...]:
        """The columns that do not hold numbers."""
        return tuple(
            name
            for name, column in self.side.items()
            if name not in self.position and not column.dtype.is_numeric()
        )

    def quantity(self, name: str) -> pl.Series:
        """A column of `numbers`: integers if all are whole, and null where they are missing."""
        return whole_if_possible(pl.Series(name, dense(self.numbers[:, self.position[name]])))

    def column(self, name: str) -> pl.Series:
        """Any column, as numbers if it holds them."""
        return self.quantity(name) if name in self.position else self.side[name].alias(name)

    def written(self, name: str) -> pl.Series:
        """A column as its author spelled it."""
        return self.side[name].alias(name) if name in self.side else self.column(name)

    def describing(self, name: str) -> pl.Series:
        """A column fit to stand beside another block: numbers, unless they are spelled as codes."""
        written = self.written(name)
        is_code = written.dtype == pl.String and written.str.contains(CODE).any()
        return written if is_code else self.column(name)

    def noting(self, *notes: str) -> Table:
        return replace(self, notes=self.notes + notes)

    def beside(self, columns: Mapping[str, pl.Series], first: bool = False) -> Table:
        """The table with more columns that describe its rows, renamed if their names are taken."""
        added = unique([*self.names, *columns])[len(self.names) :]
        names = added + self.names if first else self.names + added
        side = {**self.side, **dict(zip(added, columns.values(), strict=True))}
        return replace(self, names=names, side={name: side[name] for name in names if name in side})


def of_block(name: str, numbers: Values, names: tuple[str, ...] | None = None) -> Table:
    """A table of numbers alone."""
    numeric = unique(names or [None] * numbers.shape[1])
    return Table(name, numeric, numbers, numeric, header=names is not None)
