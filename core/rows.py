"""Finding, filtering and sorting the rows on the map. Rows are matrix row numbers."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from .analysis.colouring import placed_column
from .matrix import dense
from .preparing import Dataset

COMPARISONS: dict[str, Callable[[Any, Any], pl.Series]] = {
    "equals": operator.eq,
    "notEqual": operator.ne,
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
}


def cells_of(dataset: Dataset, names: Iterable[str], rows: np.ndarray) -> dict[str, list[Any]]:
    """A few rows of these columns, None where missing, without reading any column whole."""
    table, lines = dataset.table, dataset.placed[rows]
    numbers = dense(table.numbers[lines])

    def cells(name: str) -> pl.Series:
        if name in table.position and not (dataset.is_category(name) and name in table.side):
            return pl.Series(numbers[:, table.position[name]], nan_to_null=True)
        return dataset.column(name).gather(lines)

    return {name: cells(name).to_list() for name in names}


def find(dataset: Dataset, text: str) -> np.ndarray:
    """Rows with an id, label or other text that is `text`; failing that, that holds it."""
    wanted = text.strip().lower()
    names = dict.fromkeys([*dataset.ids, *dataset.labels, *dataset.table.text])
    wordy = (name for name in names if dataset.is_category(name) or name in dataset.table.text)
    columns = [_lowered(placed_column(dataset, name)) for name in wordy]
    if not dataset.ids:
        columns.append("row " + pl.Series(dataset.placed).cast(pl.String))
    for test in (
        lambda cells: cells == wanted,
        lambda cells: cells.str.contains(wanted, literal=True),
    ):
        found = np.any([test(column).fill_null(False).to_numpy() for column in columns], axis=0)
        if found.any():
            break
    return np.flatnonzero(found)


def arranged(
    column: Callable[[str], pl.Series],
    rows: np.ndarray,
    filters: Mapping[str, Mapping[str, Any]],
    order: Sequence[tuple[str, bool]],
) -> np.ndarray:
    """Those of `rows` that pass every filter, sorted by (column, descending) pairs."""
    for name, rule in filters.items():
        rows = rows[_passes(column(name).gather(rows), rule).fill_null(False).to_numpy()]
    for name, descending in reversed(order):
        frame = pl.DataFrame({"cell": _sortable(column(name).gather(rows)), "row": rows})
        frame = frame.sort("cell", descending=descending, nulls_last=True, maintain_order=True)
        rows = frame["row"].to_numpy()
    return rows


def _passes(cells: pl.Series, rule: Mapping[str, Any]) -> pl.Series:
    kind, wanted = rule["type"], rule.get("filter")
    if kind == "blank":
        return cells.is_null()
    if isinstance(wanted, str):
        cells, wanted = _lowered(cells), wanted.lower()
    elif cells.dtype == pl.Float32:
        wanted = float(np.float32(wanted))  # or no cell would equal 0.1
    if kind == "contains":
        return cells.str.contains(str(wanted), literal=True)
    return COMPARISONS[kind](cells, wanted)


def _sortable(cells: pl.Series) -> pl.Series:
    """Ids that are numbers are kept as text, but sort as numbers."""
    if cells.dtype.is_numeric():
        return cells
    numbers = cells.cast(pl.String).cast(pl.Float64, strict=False)
    return numbers if numbers.null_count() == cells.null_count() else _lowered(cells)


def _lowered(cells: pl.Series) -> pl.Series:
    return cells.cast(pl.String).str.to_lowercase()
