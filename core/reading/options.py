"""What a user can say about how to read a file. None always means "work it out"."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    layer: str | None = None  # of an h5ad: X, raw, a layer or an obsm key; of an npz: an array
    encoding: str | None = None
    transpose: bool | None = None  # True: the file's columns are the samples. False: its rows are.
    header: bool | None = None  # whether the first line of a text table or sheet names the columns
    decimal: str | None = None  # "." or ",", for numbers that could be read both ways: 1,234
