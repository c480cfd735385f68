"""Delimited text: CSV and its many relations, and word2vec and GloVe."""

import re
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ..cells import table_of_cells
from ..grid import Grid
from ..header import find_start
from ..names import counted
from ..numerals import Numerals, read_numerals
from ..source import Source
from ..table import Table
from .bulk import Rest, Style
from .dialect import Dialect, find_dialect, grid_of, too_many_cells
from .encoding import open_text
from .pieces import read_lines

WHOLE_BYTES = 4 * 2**20  # of a larger file, only the start is studied cell by cell
START_CHARACTERS = 2**18
START_LINES = 16  # more, in case the lines are very long
SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)')  # Excel's own


def read(source: Source) -> Table:
    size = source.path.stat().st_size
    with open_text(source) as file:
        if size <= WHOLE_BYTES:
            return _read_start(source, file.read())[0]
        text = read_lines(file, START_CHARACTERS)
        text += b"".join(read_lines(file, 1) for _ in range(START_LINES))
        start, style = _read_start(source, text.decode())
        return Rest(source, start, style, rows=style.lines * size // len(text)).read(file)


def _read_start(source: Source, text: str) -> tuple[Table, Style]:
    if hint := SEPARATOR_HINT.match(text):
        dialect, text = Dialect(hint[1]), text[hint.end() :]
    else:
        dialect = find_dialect(text, source.suffix)
    rows = _without_comments(dialect.split(dialect.tidy(text.rstrip("\x1a"))))
    if not any(cell.strip() for row in rows for cell in row):
        raise InputError(f"{source.name} is empty.")
    lengths = np.array([len(row) for row in rows])
    source.limits.check_shape(source.name, 1, lengths.max())
    source.limits.check_memory(source.name, 16 * len(rows) * lengths.max())
    usual_mark = "," if dialect.separator == ";" else "."

    def study(width: int) -> tuple[Grid, Numerals]:
        grid = grid_of(rows, width)
        return grid, read_numerals(grid, source.options.decimal, usual_mark)

    grid, found = study(lengths.max())
    start = find_start(grid, found, source.options.header)
    is_row = found.numbers.any(axis=1) & (np.arange(len(rows)) >= start.line + start.header)
    usual = _usual(lengths[start.line :])
    width = max(usual, int(lengths[start.line]) if start.header else 0)
    if len(long := np.flatnonzero(is_row & found.filled[:, width:].any(axis=1))):
        raise too_many_cells(source.name, long[0] + 1, lengths[long[0]], width)
    # R writes no name above its row names, so its header is one cell short.
    one_short = start.header and lengths[start.line] == width - 1
    if shifted := one_short and found.filled[is_row, -1].any() and _names_rows(grid, is_row):
        rows[start.line].insert(0, "")
    if shifted or width != grid.width:
        grid, found = study(width)

    table = table_of_cells(source.name, grid, found, start, blank=lengths <= 1)
    if short := int((is_row & (lengths < usual)).sum()):
        table = table.noting(f"Took the last cells of {counted(short, 'short line')} as missing.")
    if dialect.spaced and _holds_word_vectors(table):
        table = replace(table, kind="vectors")
    header = grid.row(start.line).to_list() if start.header else []
    decimal = found.decimal or (usual_mark if found.doubtful else None)
    return table, Style(dialect, header, decimal, found.decorated, len(rows))


def _names_rows(grid: Grid, is_row: np.ndarray) -> bool:
    cells = grid.column(0).filter(is_row)
    return cells.n_unique() > 0.9 * len(cells)


def _usual(lengths: np.ndarray) -> int:
    """The commonest length of line; of two as common, the longer."""
    counts = np.bincount(lengths)
    counts[0] = 0
    counts[1:2] //= 4  # titles and footnotes may outnumber the rows of a small table
    return int(np.flatnonzero(counts == counts.max())[-1])


def _without_comments(rows: list[list[str]]) -> list[list[str]]:
    """Blanks the comment lines, but keeps a header that NumPy wrote as one: "# x y z"."""
    width = _usual(np.array([1, *(len(row) for row in rows if row)]))
    kept = [
        [] if width > 1 and row and row[0].startswith("#") and len(row) != width else row
        for row in rows
    ]
    above = next((number for number, row in enumerate(kept) if row), 0) - 1
    if above >= 0 and rows[above][:1] == ["#"] and len(rows[above]) == width + 1:
        kept[above] = rows[above][1:]
    return kept


def _holds_word_vectors(table: Table) -> bool:
    return not table.header and table.text == table.names[:1] and len(table.numeric) >= 16
