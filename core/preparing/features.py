"""Gathers the columns whose role is "feature" into one array."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from ..matrix import Values
from ..reading.table import Table, Verdict
from .categories import encode


@dataclass(frozen=True, eq=False)
class Features:
    columns: np.ndarray  # of the table's numbers
    extra: Mapping[str, pl.Series]  # after them: encoded categories, and labels made features

    @classmethod
    def of(
        cls, table: Table, verdicts: Mapping[str, Verdict], known: int | None = None
    ) -> Features:
        """The first `known` rows, or else all, decide how a category is encoded."""
        others = {name for name, verdict in verdicts.items() if verdict.role != "feature"}
        columns = [index for index, name in enumerate(table.numeric) if name not in others]
        extra: dict[str, pl.Series] = {}
        for name, cells in table.side.items():
            if name not in others and name not in table.position:
                extra |= encode(name, cells, cells[:known])
        return cls(np.array(columns, int), extra)

    def names(self, table: Table) -> tuple[str, ...]:
        return (*(table.numeric[index] for index in self.columns), *self.extra)

    def values(self, table: Table, rows: np.ndarray | None = None) -> Values:
        """Of some rows or of all. The table's own array, where that is all that is asked for."""
        block = table.numbers if rows is None else table.numbers[rows]
        if len(self.columns) < block.shape[1]:
            block = _columns_of(block, self.columns)
        if not self.extra:
            return block
        extra = np.column_stack(
            [cells.cast(pl.Float64).to_numpy() for cells in self.extra.values()]
        )
        extra = extra if rows is None else extra[rows]
        if isinstance(block, np.ndarray):
            return np.hstack([block, extra])
        return sparse.hstack([block, sparse.csr_array(extra)], format="csr", dtype=block.dtype)


def _columns_of(block: Values, columns: np.ndarray) -> Values:
    """Always a copy. Features mostly stand side by side, and a slice is copied far faster."""
    if not isinstance(block, np.ndarray):
        return block[:, columns]
    if len(columns) and (np.diff(columns) == 1).all():
        return np.array(block[:, columns[0] : columns[-1] + 1], order="C")
    return block.take(columns, axis=1)
