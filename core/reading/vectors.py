"""Spreads a column of vectors, held as lists or as "[0.1, 0.2]", into the table's numbers."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from ..errors import InputError
from .blocks import as_block, strips
from .table import Table, of_block

_WRAPPING = r"np\.\w+|array|tensor|dtype=[\w.]+|[\[\](){}'\"]"
_VECTOR = r"^(array\(|tensor\()?[\[({]+\s*(np\.\w+\()?[-+]?\.?\d[^\s,;]*[\s,;]+\S"
_BARE_VECTOR = r"^([-+]?\d*\.\d+([eE][-+]?\d+)?[\s,;|]+){7}"
_PREFERRED = re.compile("emb|vec", re.IGNORECASE)


def spread_vectors(table: Table) -> Table:
    """The other columns then only describe the rows."""
    lengths = {name: _usual_length(table.side[name]) for name in table.text}
    candidates = [name for name, length in lengths.items() if length >= 2]
    side = {name: _printable(column) for name, column in table.side.items()}
    if not candidates:
        return replace(table, side=side)
    chosen = max(candidates, key=lambda name: (bool(_PREFERRED.search(name)), lengths[name]))
    numbers = _block(table, chosen, lengths[chosen])
    spread = of_block(table.name, numbers, tuple(f"{chosen}[{i}]" for i in range(lengths[chosen])))
    others = {
        name: side[name] if name in table.text else table.describing(name)
        for name in table.names
        if name != chosen
    }
    spread = spread.beside(others, first=True)
    return replace(
        table,
        names=spread.names,
        numbers=numbers,
        numeric=spread.numeric,
        side=spread.side,
        kind="vectors",
        margin={},
    ).noting(f"The features are the {lengths[chosen]:,} numbers of each vector in {chosen}.")


def _lists(column: pl.Series) -> pl.Series:
    if column.dtype == pl.String:
        return column.str.replace_all(_WRAPPING, " ").str.extract_all(r"[^\s,;|]+")
    return column


def _usual_length(column: pl.Series) -> int:
    """Of a column's vectors; 0 if it holds something else, such as lists of tags."""
    first = column.drop_nulls().head(50)
    if first.dtype == pl.String:
        if first.str.contains(f"{_VECTOR}|{_BARE_VECTOR}").sum() <= len(first) / 2:
            return 0
    elif not (isinstance(first.dtype, pl.List) and first.dtype.inner.is_numeric()):
        return 0
    lengths = _lists(first).list.len().to_numpy()
    usual = int(np.bincount(lengths, minlength=1).argmax())
    return usual if (lengths == usual).sum() > 0.6 * (lengths > 0).sum() else 0


def _block(table: Table, name: str, length: int) -> np.ndarray:
    column = table.side[name]
    narrow = column.dtype == pl.List(pl.Float32)
    block = np.empty((table.rows, length), np.float32 if narrow else np.float64)
    for rows in strips(block):
        lists = _lists(column[rows])
        lengths = lists.list.len().fill_null(0).to_numpy()
        if len(odd := np.flatnonzero((lengths != length) & (lengths > 0))):
            raise InputError(
                f"The vectors in column {name} of {table.name} differ in length: row "
                f"{rows.start + odd[0] + 1:,} has {lengths[odd[0]]:,} numbers, not {length:,}."
            )
        cells = lists.filter(lengths > 0).explode()
        if cells.dtype == pl.String and (cells == "...").any():
            raise InputError(
                f"The vectors in column {name} of {table.name} were shortened with “...” when "
                "they were saved. Save them as lists, or as Parquet."
            )
        block[rows] = np.nan
        block[rows][lengths > 0] = (
            cells.cast(pl.Float64, strict=False).to_numpy().reshape(-1, length)
        )
    return as_block(block)


def _printable(column: pl.Series) -> pl.Series:
    """Lists as text, cut short so that a second column of vectors costs little."""
    if not isinstance(column.dtype, pl.List):
        return column
    return column.list.head(20).cast(pl.List(pl.String)).list.join(", ")
