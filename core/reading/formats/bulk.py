"""Reads the rest of a large text file at Polars' speed, as its first lines were understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress
from typing import TextIO

import numpy as np
import polars as pl

from ...matrix import dense
from ..asides import MOST_LINES, footer_lines, stray_lines
from ..blocks import GrowingBlock
from ..cells import MOST_SPELLED, note_on_strays
from ..grid import Grid
from ..names import counted
from ..numerals import CODE, as_text, read_numerals
from ..source import Source
from ..table import Table
from .dialect import Dialect, grid_of, too_many_cells

PIECE_CHARACTERS = 24 * 2**20
PIECE_CHARACTERS_A_COLUMN = 1200  # Polars pays for each column in each piece
TAIL_CHARACTERS = 2**18
MOST_CODES = 8  # more whole-numbered columns than this are a block of counts or ratings


@dataclass(frozen=True, eq=False)
class Style:
    """What the first lines showed of how the file is written."""

    dialect: Dialect
    header: list[str | None]
    decimal: str | None
    decorated: np.ndarray  # the columns that a plain parser would refuse
    lines: int


def read_lines(file: TextIO, characters: int) -> str:
    """At least this much text, ending at the end of a line and outside any quotes."""
    text = file.read(characters)
    parts = [text, "" if text.endswith("\n") else file.readline()]
    quotes = sum(part.count('"') for part in parts if '"' in part)
    while quotes % 2 and len(parts) < 1000 and (line := file.readline()):
        parts.append(line)
        quotes += line.count('"')
    return "".join(parts)


class Rest:
    """Takes the file piece by piece, each by the quickest means that reads it rightly."""

    def __init__(self, source: Source, start: Table, style: Style) -> None:
        self.source, self.start, self.style = source, start, style
        self.lines, self.skipped = style.lines, 0
        self.strays: list[tuple[int, str, str]] = []
        self.numeric = np.array([name in start.position for name in start.names])
        self.block = GrowingBlock(dense(start.numbers))
        self.undecided = self.numeric.copy()  # empty so far, and so as likely to be text
        self.undecided[self.numeric] = np.isnan(dense(start.numbers)).all(axis=0)
        self.undecided &= self.undecided.sum() <= MOST_SPELLED
        self.texts = {
            index: [start.written(start.names[index]).cast(pl.String)]
            for index in sorted({*_kept_as_text(start), *np.flatnonzero(self.undecided).tolist()})
        }
        self.plain = self.numeric & (~style.decorated | (style.decimal == ","))
        self.plain[list(self.texts)] = False

    def read(self, file: TextIO) -> Table:
        for text, last in self._pieces(file):
            tidy = self.style.dialect.tidy(text)
            ways = () if last else (self.plain, np.zeros_like(self.plain))
            if not any(self._read_with_polars(tidy, plain) for plain in ways):
                self._read_cell_by_cell(tidy, last)
            self.source.limits.check_shape(self.source.name, self.block.rows, len(self.numeric))
        return self._table()

    def _pieces(self, file: TextIO) -> Iterator[tuple[str, bool]]:
        """The last lines come apart from the rest, as they may be a footer."""
        size = max(PIECE_CHARACTERS, PIECE_CHARACTERS_A_COLUMN * len(self.numeric))
        text = read_lines(file, size)
        while following := read_lines(file, size):
            yield text, False
            text = following
        tail = text[-TAIL_CHARACTERS:].rsplit("\n", MOST_LINES)
        cut = len(text) - len("\n".join(tail[1:]))
        if len(text) > TAIL_CHARACTERS and not text.count('"', cut) % 2:
            yield text[:cut], False
            text = text[cut:]
        if text:
            yield text, True

    def _read_with_polars(self, text: str, plain: np.ndarray) -> bool:
        """`plain` columns are parsed as numbers straight away, and the others from text."""
        schema = {str(i): pl.Float64 if is_plain else pl.String for i, is_plain in enumerate(plain)}
        comma = self.style.decimal == ","
        if comma and plain.any() and pl.Series([text]).str.contains(r"\.\d{3}\D")[0]:
            return False  # even with decimal commas, Polars takes 1.234 for a fraction
        try:
            frame = pl.read_csv(
                text.encode(),
                has_header=False,
                separator=self.style.dialect.separator,
                schema=schema,
                decimal_comma=comma,
            )
        except pl.exceptions.PolarsError:
            return False
        if all(frame.to_series(index).has_nulls() for index in range(frame.width)):
            if "\n\n" in text or text.startswith("\n"):
                return self._read_with_polars(re.sub("(?m)^\n", "", text), plain)
            if frame.select(pl.all_horizontal(pl.all().is_null()).any()).item():
                return False
        unread = np.flatnonzero(self.numeric & ~plain).tolist()
        found = read_numerals(
            Grid.of_columns(list(map(frame.to_series, unread))), self.style.decimal
        )
        if found.words[:, ~self.undecided[unread]].any():
            return False
        for index, parts in self.texts.items():
            parts.append(Grid.of(frame.to_series(index), 1).cells)
        for index, values in zip(unread, found.values.T, strict=True):
            frame.replace_column(index, pl.Series(str(index), values))
        numbers = frame.drop(map(str, np.flatnonzero(~self.numeric))).to_numpy()
        self.block.append(numbers.reshape(frame.height, self.numeric.sum()))
        self.lines += frame.height
        return True

    def _read_cell_by_cell(self, text: str, last: bool) -> None:
        width = len(self.numeric)
        rows = self.style.dialect.split(text)
        for number, row in enumerate(rows, start=self.lines + 1):
            if any(row[width:]) and not row[0].startswith("#"):
                raise too_many_cells(self.source.name, number, len(row), width)
        self.lines += len(rows)
        grid = grid_of(rows, width)
        found = read_numerals(grid, self.style.decimal)
        aside = stray_lines(grid, found, self.numeric, self.style.header)
        if last:
            aside |= footer_lines(grid, found, self.numeric, self.start.header)
        filled = found.used_lines
        self.skipped += int((aside & filled).sum())
        blank = ~filled if self.start.text else np.array([not row for row in rows], bool)
        kept = np.flatnonzero(~aside & ~blank)
        grid, found = grid.take(kept), found.take(kept)
        self.block.append(found.values[:, self.numeric])
        for index, parts in self.texts.items():
            parts.append(grid.column(index))
        if (strays := found.words & self.numeric & ~self.undecided).any():
            line, index = np.argwhere(strays)[0].tolist()
            self.strays.append(
                (int(strays.sum()), grid.column(index)[line], self.start.names[index])
            )

    def _table(self) -> Table:
        names, numbers = self.start.names, self.block.finish()
        side, numeric = {}, self.numeric.copy()
        for index, parts in self.texts.items():
            cells = pl.concat(parts)
            if self.undecided[index]:
                found = np.isfinite(numbers[:, self.start.position[names[index]]]).sum()
                numeric[index] = found >= as_text(cells).count() / 2
            if not numeric[index] or cells.str.contains(CODE).any():
                side[names[index]] = as_text(cells)
        if (numeric != self.numeric).any():
            numbers = numbers.compress(numeric[self.numeric], axis=1)
        table = replace(
            self.start, numbers=numbers, numeric=tuple(compress(names, numeric)), side=side
        )
        if self.skipped:
            table = table.noting(f"Skipped {counted(self.skipped, 'line')} of totals or remarks.")
        if self.strays:
            total = sum(count for count, *_ in self.strays)
            table = table.noting(note_on_strays(total, *self.strays[0][1:]))
        return table


def _kept_as_text(start: Table) -> list[int]:
    """Text, and whole numbers that may turn out to be codes."""
    whole = np.flatnonzero(~(dense(start.numbers) % 1 > 0).any(axis=0))
    if len(whole) > MOST_CODES:
        whole = whole[(whole < 2) | (whole >= len(start.numeric) - 2)]
    codes = {start.numeric[index] for index in whole}
    return [i for i, name in enumerate(start.names) if name in codes or name not in start.position]
