"""Reads the rest of a large text file at Polars' speed, as its first lines were understood."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, TextIO

import numpy as np
import polars as pl

from ...matrix import dense
from ..asides import footer_lines, stray_lines
from ..blocks import GrowingBlock
from ..cells import MOST_SPELLED, note_on_strays
from ..grid import Grid
from ..names import counted
from ..numerals import CODE, as_text, read_numerals
from ..source import Source
from ..table import Table
from .dialect import Dialect, grid_of, too_many_cells
from .parsing import Form, parse
from .pieces import pieces_of

AHEAD = 2  # pieces that are parsed while one is stored; each is held as text, frame and array
MOST_CODES = 8  # more whole-numbered columns than this are a block of counts or ratings


@dataclass(frozen=True, eq=False)
class Style:
    """What the first lines showed of how the file is written."""

    dialect: Dialect
    header: list[str | None]
    decimal: str | None
    decorated: np.ndarray  # the columns that a plain parser would refuse
    lines: int


class Piece(NamedTuple):
    numbers: np.ndarray
    texts: list[pl.Series]


class Rest:
    """Takes the file piece by piece, each by the quickest means that reads it rightly."""

    def __init__(self, source: Source, start: Table, style: Style, rows: int) -> None:
        """`rows` is a guess at how many the whole file has."""
        self.source, self.start, self.style = source, start, style
        self.lines, self.skipped = style.lines, 0
        self.strays: list[tuple[int, str, str]] = []
        self.numeric = np.array([name in start.position for name in start.names])
        self.block = GrowingBlock(dense(start.numbers), rows)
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
        with ThreadPoolExecutor(AHEAD) as threads:
            pieces = pieces_of(file, len(self.numeric))
            for piece, last in threads.map(self._parsed, pieces, buffersize=AHEAD):
                if isinstance(piece, str):
                    self._store(self._read_cell_by_cell(piece, last))
                else:
                    self.lines += len(piece.numbers)
                    self._store(piece)
        return self._table()

    def _store(self, piece: Piece) -> None:
        self.block.append(piece.numbers)
        for parts, cells in zip(self.texts.values(), piece.texts, strict=True):
            parts.append(cells)
        self.source.limits.check_shape(self.source.name, self.block.rows, len(self.numeric))

    def _parsed(self, lines: tuple[bytes, bool]) -> tuple[Piece | str, bool]:
        """What Polars cannot read rightly stays text. This runs on other threads."""
        text, last = lines
        if self.style.dialect.spaced:
            text = self.style.dialect.tidy(text.decode()).encode()
        for plain in () if last else (self.plain, np.zeros_like(self.plain)):
            if piece := self._read_with_polars(text, plain):
                return piece, last
        return text.decode(), last

    def _read_with_polars(self, text: bytes, plain: np.ndarray) -> Piece | None:
        form = Form(self.style.dialect.separator, self.style.decimal == ",", self.numeric, plain)
        parsed = parse(text, form)
        if parsed is None:
            return None
        unread = np.flatnonzero(self.numeric & ~plain).tolist()
        grid = Grid.of_columns([parsed.others[index] for index in unread])
        found = read_numerals(grid, self.style.decimal)
        if found.words[:, ~self.undecided[unread]].any():
            return None
        if unread:
            parsed.numbers[:, ~plain[self.numeric]] = found.values
        texts = [Grid.of(parsed.others[index], 1).cells for index in self.texts]
        return Piece(parsed.numbers, texts)

    def _read_cell_by_cell(self, text: str, last: bool) -> Piece:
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
        if (strays := found.words & self.numeric & ~self.undecided).any():
            line, index = np.argwhere(strays)[0].tolist()
            self.strays.append(
                (int(strays.sum()), grid.column(index)[line], self.start.names[index])
            )
        return Piece(found.values[:, self.numeric], list(map(grid.column, self.texts)))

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
