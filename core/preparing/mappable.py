"""Which rows get a place on the map. The others keep their line in exports."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..matrix import Metric, Values, dense
from ..reading.names import counted, listed
from ..reading.table import Table

FEWEST_ROWS = 3


@dataclass(frozen=True, eq=False)
class Mappable:
    table: Table
    rows: np.ndarray
    notes: tuple[str, ...] = ()

    @classmethod
    def of_all(cls, table: Table) -> Mappable:
        return cls(table, np.arange(table.rows))

    def __post_init__(self) -> None:
        if len(self.rows) < FEWEST_ROWS:
            rows = counted(len(self.rows), "row")
            problem = f"{self.table.name} has {rows} to map, and a map needs {FEWEST_ROWS} or more."
            hint = ["If its columns are the samples, transpose it."] * self.table.may_be_transposed
            raise InputError(" ".join([problem, *self.notes, *hint]))

    def without(self, unfit: np.ndarray, lacking: str) -> Mappable:
        """`unfit` has a cell for each row that is still placed."""
        if not unfit.any():
            return self
        aside = self.rows[unfit]
        note = (
            f"Set aside {counted(len(aside), 'row')} with {lacking}: {listed(self._names(aside))}."
        )
        return Mappable(self.table, self.rows[~unfit], (*self.notes, note))

    def select(self, values: Values) -> Values:
        return values if len(self.rows) == values.shape[0] else values[self.rows]

    def with_direction(self, values: Values, metric: Metric) -> tuple[Values, Mappable]:
        """Cosine distance is undefined for a row of zeros, and correlation for any level row."""
        if metric == "euclidean":
            return values, self
        low, high = dense(values.min(axis=1)), dense(values.max(axis=1))
        level = (low == high) & ((high == 0) | (metric == "correlation"))
        return values[~level] if level.any() else values, self.without(level, "no direction")

    def _names(self, rows: np.ndarray) -> list[str]:
        """By the table's first text column if that names rows, else by number from zero."""
        for name in self.table.text[:1]:
            cells = self.table.side[name]
            if not cells.has_nulls() and cells.is_unique().all():
                return cells.gather(rows).to_list()
        return [f"row {row:,}" for row in rows]
