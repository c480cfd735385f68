"""The coordinates file: a line for each row of the table, with its ids, labels and places."""

from collections.abc import Mapping
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from ..preparing import Dataset
from ..reading.names import unique

# Text that a spreadsheet would run as a formula. A plain signed number is none.
FORMULA = r"^\s*[=+\-@]|^[\t\r]"
NUMBER = r"^[+\-]?(\d+[.,]?\d*|[.,]\d+)([eE][+\-]?\d+)?$"


def coordinates(
    dataset: Dataset, maps: Mapping[str, np.ndarray], rows: np.ndarray | slice = slice(None)
) -> pl.DataFrame:
    """A row without a place has empty coordinates. The map "tsne-2" gives tsne2_1 and tsne2_2.

    Given some `rows` of the maps, only those are listed: by number, unless they have ids.
    A slice keeps those lines of the table.
    """
    places = []
    for prefix, points in maps.items():
        for axis, values in enumerate(points.T, start=1):
            cells = np.full(dataset.table_rows, np.nan, np.float32)
            cells[dataset.placed] = values
            places.append(pl.Series(f"{prefix.replace('-', '')}_{axis}", cells, nan_to_null=True))
    names = (*dataset.ids, *dataset.labels)
    taken, annotations = {place.name for place in places}, []
    for name in names:
        free = name
        while free in taken or (free != name and free in names):  # an export opened again
            free += "_input"
        taken.add(free)
        annotations.append(dataset.column(name).alias(free))
    frame = pl.DataFrame(annotations + places)
    if isinstance(rows, slice):
        return frame[rows]
    if not dataset.ids:
        frame = frame.with_row_index(unique([*frame.columns, "row"])[-1])
    return frame[dataset.placed[rows]]


def write_csv(frame: pl.DataFrame, target: Path | IO[bytes]) -> None:
    """Write a table in which a leading apostrophe keeps would-be formulas text."""
    header = _as_text(pl.Series(frame.columns))
    columns = (_as_text(column.cast(pl.String)) if _wordy(column) else column for column in frame)
    pl.DataFrame(
        [column.alias(name) for column, name in zip(columns, header, strict=True)]
    ).write_csv(target)


def _wordy(column: pl.Series) -> bool:
    return column.dtype in (pl.String, pl.Categorical, pl.Enum)


def _as_text(cells: pl.Series) -> pl.Series:
    risky = cells.str.contains(FORMULA) & ~cells.str.contains(NUMBER)
    return ("'" + cells).zip_with(risky.fill_null(False), cells)
