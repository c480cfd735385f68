"""Delimited text: CSV and its many relations, and word2vec and GloVe."""

import re
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ..cells import table_of_cells
from ..header import find_start
from ..names import counted
from ..numerals import read_numerals
from ..source import Source
from ..table import Table
from .bulk import Bulk, read_lines
from .dialect import Dialect, find_dialect, grid_of
from .encoding import open_text

WHOLE_BYTES = 4 * 2**20  # of a larger file, only the start is studied cell by cell
START_CHARACTERS = 2**18
START_LINES = 40


def read(source: Source) -> Table:
    try:
        with open_text(source) as file:
            if source.path.stat().st_size <= WHOLE_BYTES:
                return _read_start(source, file.read())[0]
            text = "".join(read_lines(file, 1) for _ in range(START_LINES))
            table, bulk = _read_start(source, text + read_lines(file, START_CHARACTERS))
            return bulk.read_rest(table, file)
    except UnicodeError as error:
        raise InputError(
            f"{source.name} is not all in one encoding, or not in the one named. Save it as UTF-8."
        ) from error


def _read_start(source: Source, text: str) -> tuple[Table, Bulk]:
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text):  # Excel's own way of naming the separator
        dialect, text = Dialect(hint[1]), text[hint.end() - 1 :]
    else:
        dialect = find_dialect(text, source.suffix)
    rows = _without_comments(dialect.split(dialect.tidy(text.rstrip("\x1a"))))
    lengths = np.array([len(row) for row in rows], int)
    if not any(cell.strip() for row in rows for cell in row):
        raise InputError(f"{source.name} is empty.")
    source.limits.check_shape(source.name, len(rows) - START_LINES, lengths.max())
    width = _usual(lengths)
    usual_mark = "," if dialect.separator == ";" else "."

    grid = grid_of(rows, lengths.max())
    found = read_numerals(grid, source.options.decimal, usual_mark)
    start = find_start(grid, found, source.options.header)
    body = slice(start.line + start.header, None)
    if start.header and lengths[start.line] == width - 1 and found.filled[body, width - 1].any():
        if grid.column(0)[body].drop_nulls().is_unique().mean() > 0.9:
            rows[start.line].insert(0, "")  # R writes no name above its row names
    lengths[start.line] = len(rows[start.line])
    width = max(width, int(lengths[start.line])) if start.header else width
    too_long = found.filled[:, width:].any(axis=1) & found.numbers.any(axis=1)
    if len(lines := np.flatnonzero(too_long[body]) + body.start):
        raise Bulk.too_long(source, int(lines[0]) + 1, int(lengths[lines[0]]), width)
    if width != grid.width or (start.header and rows[start.line][0] == ""):
        grid = grid_of(rows, width)
        found = read_numerals(grid, source.options.decimal, usual_mark)

    table = table_of_cells(source.name, grid, found, start, blank=lengths <= 1)
    short = (lengths < _usual(lengths)) & found.numbers.any(axis=1)
    if count := int(short[body].sum()):
        table = table.noting(f"Took the last cells of {counted(count, 'short line')} as missing.")
    if dialect.separator == " " and _holds_word_vectors(table):
        table = replace(table, kind="vectors")
    header = grid.row(start.line).to_list() if start.header else []
    decimal = found.decimal or (usual_mark if found.doubtful else None)
    return table, Bulk(source, dialect, header, decimal, found.decorated, len(rows))


def _usual(lengths: np.ndarray) -> int:
    """The commonest length of line; of two as common, the longer."""
    counts = np.bincount(lengths) * np.arange(lengths.max() + 1).clip(max=2) ** 2
    return int(np.flatnonzero(counts == counts.max())[-1])


def _without_comments(rows: list[list[str]]) -> list[list[str]]:
    """Blanks the comment lines, but keeps a header that NumPy wrote as one: "# x y z"."""
    if (
        not (lengths := [len(row) for row in rows if row])
        or (width := _usual(np.array(lengths))) == 1
    ):
        return rows
    for number, row in enumerate(rows):
        if row and row[0].startswith("#") and len(row) != width:
            is_header = (
                row[0] == "#"
                and len(row) == width + 1
                and not any(rows[:number][-1:] and rows[number - 1])
            )
            rows[number] = row[1:] if is_header else []
    return rows


def _holds_word_vectors(table: Table) -> bool:
    return not table.header and table.text == table.names[:1] and len(table.numeric) >= 16
