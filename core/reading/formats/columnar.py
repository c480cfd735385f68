"""Parquet and Arrow, and any other columns that come with types of their own."""

from collections.abc import Iterable, Iterator
from math import prod

import numpy as np
import polars as pl

from ..blocks import as_block
from ..cells import table_of_columns
from ..grid import Grid
from ..names import unique
from ..numerals import read_numerals, whole_if_possible
from ..source import Source
from ..table import Table

FLOAT32_WHOLE = 2**24  # larger integers may be ids that rounding would change


def read_parquet(source: Source) -> Table:
    return _read_scan(source, pl.scan_parquet(source.path, glob=False, hive_partitioning=False))


def read_arrow(source: Source) -> Table:
    return _read_scan(source, pl.scan_ipc(source.path, glob=False, hive_partitioning=False))


def read_arrow_stream(source: Source) -> Table:
    return _read_scan(source, pl.read_ipc_stream(source.path).lazy())


def _read_scan(source: Source, scan: pl.LazyFrame) -> Table:
    rows = scan.select(pl.len()).collect().item()
    source.limits.check_shape(source.name, rows, len(scan.collect_schema()))
    return table_of_series(source.name, scan.collect())


def table_of_series(name: str, given: Iterable[pl.Series]) -> Table:
    series = [flat for column in given for flat in _flattened(column)]
    columns = dict(zip(unique(column.name for column in series), series, strict=True))
    rows = len(series[0]) if series else 0
    # Numbers are often saved as text, and are read here as they would be in a CSV.
    strings = {key: column for key, column in columns.items() if column.dtype == pl.String}
    grid = Grid.of_columns(list(strings.values()))
    text = table_of_columns(name, list(strings), grid, read_numerals(grid))

    numbers, side = {}, {}
    for key, column in columns.items():
        if key in text.position:
            numbers[key] = text.column(key)
        elif column.dtype.is_numeric():
            numbers[key] = column
        if key in text.side:
            side[key] = text.side[key]
        elif column.dtype.is_integer() and (column.cast(pl.Float64).abs() > FLOAT32_WHOLE).any():
            side[key] = column.cast(pl.String)
        elif key not in numbers:
            side[key] = column if isinstance(column.dtype, pl.List) else as_side(column)
    narrow = all(column.dtype == pl.Float32 for column in numbers.values())
    block = np.empty((rows, len(numbers)), np.float32 if narrow else np.float64, order="F")
    for index, column in enumerate(numbers.values()):
        block[:, index] = column.cast(pl.Float64).to_numpy()
    return Table(name, tuple(columns), as_block(block), tuple(numbers), side, notes=text.notes)


def as_side(column: pl.Series) -> pl.Series:
    """A column that describes rows, as one of the two things that they are: numbers or text."""
    if column.dtype.is_integer():
        return column
    if column.dtype.is_numeric():
        return whole_if_possible(column.cast(pl.Float64))
    if isinstance(column.dtype, pl.Duration):
        return column.dt.to_string("polars")
    return column.cast(pl.String).replace("", None)


def _flattened(column: pl.Series) -> Iterator[pl.Series]:
    """Nested fields become columns, and what has no reading (images, say) is left out."""
    kind = column.dtype
    if isinstance(kind, pl.Struct):
        for part in column.struct.unnest():
            yield from _flattened(part.alias(f"{column.name}.{part.name}"))
    elif isinstance(kind, pl.Array):
        yield from _flattened(column.reshape((len(column), prod(kind.shape))).arr.to_list())
    elif isinstance(kind, pl.List):
        if not kind.inner.is_nested() and kind.inner != pl.Binary:
            yield column
    elif kind not in (pl.Binary, pl.Object):
        yield column
