"""Polars' reading of whole lines from the middle of a file, whose columns are already known."""

import re
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np
import polars as pl

WIDE = 1000  # columns; from here on a frame costs more for its columns than for its cells
THOUSANDS = r"\.\d{3}\D"


class Form(NamedTuple):
    separator: str
    comma: bool  # whether that is the decimal mark
    numeric: np.ndarray  # for each column
    plain: np.ndarray  # the numeric columns that are parsed as numbers straight away

    @property
    def others(self) -> list[int]:
        return np.flatnonzero(~self.plain).tolist()


class Parsed(NamedTuple):
    numbers: np.ndarray  # rows by numeric columns; those that are not plain are yet to be filled
    others: dict[int, pl.Series]  # as text, by position


def parse(text: bytes, form: Form) -> Parsed | None:
    """None unless the lines fit the columns, with only plain numbers in the plain ones."""
    try:
        if len(form.plain) >= WIDE and not form.comma and (parsed := _as_one_column(text, form)):
            return parsed
        return _as_frame(text, form)
    except pl.exceptions.PolarsError:
        return None


def _as_frame(text: bytes, form: Form) -> Parsed | None:
    if form.comma and form.plain.any() and pl.Series([text.decode()]).str.contains(THOUSANDS)[0]:
        return None  # even with decimal commas, Polars takes 1.234 for a fraction
    schema = {str(i): pl.Float64 if plain else pl.String for i, plain in enumerate(form.plain)}
    frame = _read(text, form, schema)
    columns = frame.get_columns()
    if all(column.has_nulls() for column in columns):
        if b"\n\n" in text or text.startswith(b"\n"):
            return _as_frame(re.sub(b"(?m)^\n", b"", text), form)
        if frame.select(pl.all_horizontal(pl.all().is_null()).any()).item():
            return None
    others = {index: columns[index] for index in form.others}
    blank = pl.Series(np.zeros(frame.height))
    for index in others:
        columns[index] = blank.alias(str(index))
    numbers = pl.DataFrame(list(compress(columns, form.numeric))).to_numpy(writable=True)
    return Parsed(numbers.reshape(frame.height, form.numeric.sum()), others)


def _as_one_column(text: bytes, form: Form) -> Parsed | None:
    """Each cell on a line of its own. Anything irregular is left to the frame."""
    lines, width, mark = text.split(b"\n")[:-1], len(form.plain), form.separator.encode()
    if any(line.count(mark) != width - 1 or not line.strip(mark) for line in lines):
        return None
    cells = _read(text.replace(mark, b"\n"), form, {"cell": pl.String}).to_series()
    if len(cells) != len(lines) * width:  # quotes held a separator
        return None
    numbers = cells.cast(pl.Float64, strict=False)
    refused = (numbers.is_null() & cells.is_not_null()).to_numpy().reshape(-1, width)
    if (refused & form.plain).any():
        return None
    others = {index: cells.gather_every(width, index) for index in form.others}
    return Parsed(numbers.to_numpy().reshape(-1, width).compress(form.numeric, axis=1), others)


def _read(text: bytes, form: Form, schema: Mapping[str, type[pl.DataType]]) -> pl.DataFrame:
    return pl.read_csv(
        text,
        has_header=False,
        separator=form.separator,
        quote_char='"' if b'"' in text else None,  # a fifth quicker
        schema=schema,
        decimal_comma=form.comma,
    )
