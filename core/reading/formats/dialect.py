"""Works out what separates the cells of a text file, and splits lines by it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import polars as pl

from ...errors import InputError
from ..grid import Grid

SEPARATORS = "\t;,|"
NUMBER = re.compile(
    r"\s*[-+$€£]{0,2}(\d{1,3}( \d{3})+)?[\d.,]*\d?(?<=\d)([eE][-+]?\d+)?\s*[%€]?\s*"
)
csv.field_size_limit(2**31 - 1)  # a cell may hold a long vector


@dataclass(frozen=True)
class Dialect:
    separator: str  # a space stands for any run of spaces and tabs

    @property
    def spaced(self) -> bool:
        return self.separator == " "

    def tidy(self, text: str) -> str:
        """Makes runs of spaces single, which is all that a CSV parser needs to read them."""
        if not self.spaced:
            return text
        return (
            pl.Series([text])
            .str.replace_all(r"[ \t]{2,}|\t", " ")
            .str.replace_all("(?m)^ | $", "")[0]
        )

    def split(self, text: str, most: int | None = None) -> list[list[str]]:
        try:
            return list(islice(self._reader(io.StringIO(text), strict=True), most))
        except csv.Error:
            # A stray quote is part of its cell, and must not swallow the lines that follow.
            lines = text.removesuffix("\n").split("\n")[:most]
            if self.separator in " \t":
                return [line.split(self.separator) if line else [] for line in lines]
            return [next(self._reader([line], strict=False)) for line in lines]

    def _reader(self, lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)


@dataclass(frozen=True)
class Fit:
    evenness: float = 0  # the share of lines that have the usual length
    numbers: int = 0  # how many cells are numbers
    share: float = 0  # and what share of the cells that is


def find_dialect(text: str, suffix: str) -> Dialect:
    """The separator that gives lines of one length and cells that are numbers."""
    text = text[: text.find("\n", max(2**16, _end_of_line(text, 8))) + 1 or None]
    fits = {separator: _fit(Dialect(separator), text) for separator in SEPARATORS}
    separator = max(fits, key=lambda key: fits[key].evenness * (1 + fits[key].numbers))
    best, spaced = fits[separator], _fit(Dialect(" "), text)
    # Spaces are common inside cells ("Group 1"), so they must do clearly better to be chosen.
    better = spaced.share > max(0.5, best.share + 0.3) and spaced.evenness > best.evenness - 0.2
    if better or (not best.evenness and 0 < spaced.share != 0.5):
        return Dialect(" ")
    return Dialect(separator if best.numbers or (best.evenness and suffix != ".tsv") else "\t")


def grid_of(rows: list[list[str]], width: int) -> Grid:
    """Short rows are padded with empty cells."""
    columns = zip_longest(*rows, [""] * width, fillvalue="")
    cells = chain.from_iterable(column[:-1] for column in islice(columns, width))
    return Grid.of(pl.Series(list(cells), dtype=pl.String), width)


def too_many_cells(name: str, line: int, cells: int, width: int) -> InputError:
    return InputError(
        f"Line {line:,} of {name} has {cells:,} cells, but the table has {width:,} columns. "
        "Put quotes around any cell that contains the separator."
    )


def _end_of_line(text: str, lines: int) -> int:
    end = 0
    for _ in range(lines):
        end = text.find("\n", end) + 1 or len(text)
    return end


def _fit(dialect: Dialect, text: str) -> Fit:
    rows = [row for row in dialect.split(dialect.tidy(text), most=300) if row]
    rows = rows[len(rows) // 3 :]  # past any titles
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if lengths.total() <= 0.6 * len(rows):
        return Fit()
    cells = [cell for row in rows[:30] for cell in row[:100] if cell]
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    return Fit(max(lengths.values()) / len(rows), numbers, numbers / max(1, len(cells)))
