"""Opens what the user gave."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from .options import ReadOptions
from .table import Table


def read(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Table:
    separator = max(",;\t", key=paths[0].read_text().count)
    frame = pl.concat(
        pl.read_csv(path, separator=separator, infer_schema_length=None).with_columns(
            source=pl.lit(path.stem)
        )
        for path in paths
    )
    numbers = frame.select(pl.selectors.numeric().cast(pl.Float64))
    text = frame.drop(numbers.columns).to_dict()
    return Table(
        paths[0].name, tuple(frame.columns), numbers.to_numpy(), tuple(numbers.columns), text
    )
