"""Reads the rest of a large text file at Polars' speed, as its first lines were understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TextIO

import numpy as np
import polars as pl

from ...errors import InputError
from ..asides import MOST_LINES, footer_lines, stray_lines
from ..blocks import dense, fits_float32
from ..cells import MOST_SPELLED, note_on_strays
from ..grid import Grid
from ..names import counted
from ..numerals import as_text, read_numerals
from ..source import Source
from ..table import Table
from .dialect import Dialect, grid_of

PIECE_CHARACTERS = 8 * 2**20
NULLS = ["NA", "?", "N/A", "null", "NULL"]  # rarer ones send their piece the slow way


def read_lines(file: TextIO, characters: int) -> str:
    """At least this much text, ending at the end of a line and outside any quotes."""
    text = file.read(characters)
    parts = [text, "" if text.endswith("\n") else file.readline()]
    quotes = sum(part.count('"') for part in parts if '"' in part)
    while quotes % 2 and len(parts) < 1000 and (line := file.readline()):
        parts.append(line)
        quotes += line.count('"')
    return "".join(parts)


@dataclass
class Bulk:
    source: Source
    dialect: Dialect
    header: list[str | None]
    decimal: str | None
    decorated: np.ndarray  # the columns that a plain parser would misread
    lines: int  # read so far
    blocks: list[np.ndarray] = field(default_factory=list)
    texts: dict[str, list[pl.Series]] = field(default_factory=dict)
    strays: list[tuple[int, str, str]] = field(default_factory=list)
    skipped: int = 0

    @staticmethod
    def too_long(source: Source, line: int, cells: int, width: int) -> InputError:
        return InputError(
            f"Line {line:,} of {source.name} has {cells:,} cells, but the table has {width:,} "
            "columns. Put quotes around any cell that contains the separator."
        )

    def read_rest(self, start: Table, file: TextIO) -> Table:
        self.texts = {name: [start.written(name).cast(pl.String)] for name in _kept_as_text(start)}
        self._keep(dense(start.numbers))
        schema = self._schema(start)
        for text, last in self._pieces(file):
            if last or not self._read_quickly(start, text, schema):
                self._read_carefully(start, text, last)
            rows = sum(map(len, self.blocks))
            self.source.limits.check_shape(start.name, rows, len(start.names))
        return self._table(start)

    def _pieces(self, file: TextIO) -> Iterator[tuple[str, bool]]:
        """The last lines come apart from the rest, as they may be a footer."""
        text = read_lines(file, PIECE_CHARACTERS)
        while following := read_lines(file, PIECE_CHARACTERS):
            yield self.dialect.tidy(text), False
            text = following
        body = text.rsplit("\n", MOST_LINES)[0] + "\n"
        if body.count('"') % 2 or len(body) > len(text):
            body = ""
        yield from (
            (self.dialect.tidy(part), last)
            for part, last in ((body, False), (text[len(body) :], True))
            if part
        )

    def _schema(self, start: Table) -> pl.Schema:
        """Polars reads a column as numbers only if it would read them rightly."""
        plain = ~self.decorated
        if self.decimal == ",":
            plain = np.array([not _may_have_thousands(start, name) for name in start.names])
        return pl.Schema(
            (str(index), pl.Float64 if plain[index] and name not in self.texts else pl.String)
            for index, name in enumerate(start.names)
        )

    def _read_quickly(self, start: Table, text: str, schema: pl.Schema) -> bool:
        try:
            frame = pl.read_csv(
                text.encode(),
                has_header=False,
                separator=self.dialect.separator,
                schema=schema,
                null_values={name: NULLS[0] for name, kind in schema.items() if kind == pl.Float64},
                decimal_comma=self.decimal == ",",
            )
        except pl.exceptions.PolarsError:
            return False
        columns = frame.get_columns()
        block = np.empty((frame.height, len(start.numeric)), order="F")
        unread = {}
        for name, column in zip(start.names, columns, strict=True):
            if name in start.position and column.dtype == pl.String:
                unread[start.position[name]] = column
            elif name in start.position:
                block[:, start.position[name]] = column.to_numpy()
        found = read_numerals(Grid.of_columns(list(unread.values())), self.decimal)
        if found.words.any():
            return False
        block[:, list(unread)] = found.values
        if all(column.has_nulls() for column in columns):
            if "\n\n" in text:
                return self._read_quickly(start, re.sub("\n\n+", "\n", text), schema)
            if frame.select(pl.all_horizontal(pl.all().is_null()).any()).item():
                return False
        self.lines += frame.height
        self._keep(block)
        for name, column in zip(start.names, columns, strict=True):
            if name in self.texts:
                self.texts[name].append(Grid.of(column, 1).cells)
        return True

    def _read_carefully(self, start: Table, text: str, last: bool) -> None:
        width = len(start.names)
        rows = self.dialect.split(text)
        for number, row in enumerate(rows, start=self.lines + 1):
            if any(row[width:]) and not row[0].startswith("#"):
                raise self.too_long(self.source, number, len(row), width)
        self.lines += len(rows)
        grid = grid_of(rows, width)
        found = read_numerals(grid, self.decimal)
        numeric = np.array([name in start.position for name in start.names])
        aside = stray_lines(grid, found, numeric, self.header)
        if last:
            aside |= footer_lines(grid, found, numeric, start.header)
        filled = found.filled.any(axis=1)
        self.skipped += int((aside & filled).sum())
        blank = ~filled if start.text else np.array([not row for row in rows], bool)
        kept = np.flatnonzero(~aside & ~blank)
        grid, found = grid.take(kept), found.take(kept)
        self._keep(found.values[:, numeric])
        for index, name in enumerate(start.names):
            if name in self.texts:
                self.texts[name].append(grid.column(index))
        if (strays := found.words & numeric).any():
            line, index = np.argwhere(strays)[0].tolist()
            self.strays.append((int(strays.sum()), grid.column(index)[line], start.names[index]))

    def _keep(self, block: np.ndarray) -> None:
        self.blocks.append(block.astype(np.float32) if fits_float32(block) else block)

    def _table(self, start: Table) -> Table:
        rows = sum(map(len, self.blocks))
        numbers = np.empty(
            (rows, len(start.numeric)), np.result_type(*{b.dtype for b in self.blocks})
        )
        while self.blocks:  # each is freed as it is copied, so the table is never held twice
            block = self.blocks.pop()
            numbers[rows - len(block) : rows] = block
            rows -= len(block)
        table = replace(start, numbers=numbers, side={})
        side = {name: as_text(pl.concat(parts)) for name, parts in self.texts.items()}
        table = replace(
            table,
            side={name: cells for name, cells in side.items() if _adds_to(table, name, cells)},
        )
        if self.skipped:
            table = table.noting(f"Skipped {counted(self.skipped, 'line')} of totals or remarks.")
        if self.strays:
            total = sum(count for count, *_ in self.strays)
            table = table.noting(note_on_strays(total, *self.strays[0][1:]))
        return table


def _kept_as_text(start: Table) -> list[str]:
    """Text, and whole numbers that may turn out to be codes."""
    outer = (
        start.numeric
        if len(start.numeric) <= MOST_SPELLED
        else start.numeric[:2] + start.numeric[-2:]
    )
    whole = {name for name in outer if start.column(name).dtype.is_integer()}
    if len(whole) > 8:  # a block of counts or ratings
        whole &= {*outer[:2], *outer[-2:], *start.side}
    return [name for name in start.names if name in whole or name not in start.position]


def _may_have_thousands(start: Table, name: str) -> bool:
    return name not in start.position or bool(
        (np.abs(start.numbers[:, start.position[name]]) >= 500).any()
    )


def _adds_to(table: Table, name: str, cells: pl.Series) -> bool:
    """Whether the text says more than the numbers do."""
    return name not in table.position or bool(cells.str.contains(r"^[+0]\d|^\d{8,}$|^\D{2}").any())
