"""A rectangle of text cells, before anything is known about them."""

from dataclasses import dataclass

import numpy as np
import polars as pl


@dataclass(frozen=True, eq=False)
class Grid:
    """Trimmed cells in one long series, column after column, so width costs nothing extra."""

    cells: pl.Series
    width: int

    @classmethod
    def of(cls, cells: pl.Series, width: int) -> Grid:
        return cls(cells.cast(pl.String).str.strip_chars().replace("", None), width)

    @classmethod
    def of_columns(cls, columns: list[pl.Series]) -> Grid:
        return cls.of(pl.concat([pl.Series(dtype=pl.String), *columns]), len(columns))

    @property
    def height(self) -> int:
        return len(self.cells) // max(1, self.width)

    def column(self, index: int) -> pl.Series:
        return self.cells.slice(index * self.height, self.height)

    def row(self, index: int) -> pl.Series:
        return self.cells.gather_every(self.height, index)

    def take(self, rows: np.ndarray) -> Grid:
        where = np.arange(self.width)[:, None] * self.height + rows
        return Grid(self.cells.gather(where.ravel()), self.width)

    def shaped(self, flat: pl.Series) -> np.ndarray:
        """Something computed for each cell, as rows by columns."""
        return flat.to_numpy().reshape(self.width, self.height).T
