"""A table made ready for mapping, with every decision that was taken on the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ..errors import InputError
from ..matrix import Matrix, Values
from ..reading.table import Role, Table, Verdict
from .features import Features
from .scaling import Scaling
from .single_cell import Reduction

MEASUREMENT = Verdict("feature", "A measurement.")


@dataclass(frozen=True)
class Column:
    name: str
    role: Role
    reason: str


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table  # as read, with the columns that were derived from it
    # Only for columns that are not plain measurements, which keeps 30,000 genes cheap to load.
    verdicts: Mapping[str, Verdict]
    matrix: Matrix
    placed: np.ndarray  # for each row of the matrix, its row number in the table; ascending
    features: tuple[str, ...]  # an encoded category is one feature a class: "Island = Dream"
    matrix_features: tuple[str, ...]  # the matrix's own columns: the features, or PC1, PC2…
    labels: tuple[str, ...]  # the best one to colour by comes first
    ids: tuple[str, ...]
    derived: Mapping[str, pl.Series]  # checks and encoded categories, a cell for each table row
    measures: tuple[str, ...]  # derived colourings that are not labels, such as the filled share
    scale: str  # the one used, never "auto"
    summary: str  # a few words to follow "11 features, ": "standardised"
    notes: tuple[str, ...]  # a sentence for each decision
    scaler: Scaling | Reduction | None = None
    first_guest: int | None = None  # the row of the table from which a second file's rows follow
    missing_code: float | None = None  # the one found, whether or not it was treated as missing
    picture: tuple[int, int] | None = None  # height and width, where the features are pixels

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def table_rows(self) -> int:
        """How many rows the table has, placed or not."""
        return self.table.rows

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.table.sheets

    @property
    def sheet(self) -> str | None:
        return self.table.sheet

    @property
    def layers(self) -> tuple[str, ...]:
        return self.table.layers

    @property
    def layer(self) -> str | None:
        return self.table.layer

    @property
    def transposed(self) -> bool:
        return self.table.transposed

    @property
    def may_be_transposed(self) -> bool:
        """Whether the other orientation is plausible enough to offer."""
        return self.table.may_be_transposed

    @property
    def stored_maps(self) -> Mapping[str, np.ndarray]:
        """The 2-D and 3-D maps that came with the file, a line for each row of the table."""
        return self.table.stored_maps

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """The file's columns in its order, each with its role and the reason for it."""
        return tuple(
            Column(name, *self.verdicts.get(name, MEASUREMENT)[:2]) for name in self.table.names
        )

    def is_category(self, name: str) -> bool:
        """Whether a column's values name classes or rows, rather than measure something."""
        return self.verdicts.get(name, MEASUREMENT).category

    def column(self, name: str) -> pl.Series:
        """Any column in its original units, with a cell for each row of the table."""
        if name in self.table.position or name in self.table.side:
            return self.table.written(name) if self.is_category(name) else self.table.column(name)
        if name in self.derived:
            return self.derived[name].alias(name)
        raise InputError(f"{self.name} has no column “{name}”.")

    def feature(self, name: str) -> pl.Series:
        """Like `column`, but numbers even for a category that was encoded."""
        return self.derived[name].alias(name) if name in self.derived else self.table.column(name)

    def originals(self, rows: np.ndarray | slice = slice(None)) -> Values:
        """The features of these matrix rows in their original units, NaN where missing."""
        wanted = self.placed[rows]
        every = len(wanted) == self.table_rows and (np.diff(wanted) > 0).all()
        position = self.table.position
        features = Features(
            np.array([position[name] for name in self.features if name in position], int),
            {name: self.derived[name] for name in self.features if name not in position},
        )
        return features.values(self.table, None if every else wanted)
