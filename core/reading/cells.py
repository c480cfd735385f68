"""Makes a table from a grid of text: a sheet, or the lines of a delimited file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ..errors import InputError
from .asides import footer_lines, margin_lines, stray_lines
from .blocks import as_block
from .grid import Grid
from .header import Start
from .names import counted, listed, unique
from .numerals import CODE, Numerals, as_text
from .table import Table

MOST_SPELLED = 64  # among more numeric columns than this, only the outer ones may be codes


def table_of_cells(
    name: str, grid: Grid, found: Numerals, start: Start, blank: np.ndarray
) -> Table:
    """`blank` marks lines with nothing on them, as opposed to rows whose cells are all empty."""
    header = grid.row(start.line).to_list() if start.header else [None] * grid.width
    is_list = grid.width == 1  # of labels, in which an empty line is a missing label
    first = start.line + 1 if start.header else 0 if is_list else start.line
    lines = np.arange(first, grid.height)
    notes = []
    if titles := int(found.filled[: start.line].any(axis=1).sum()):
        notes.append(f"Skipped {counted(titles, 'line')} above the table.")
    if not start.header:
        notes.append("Found no header, so the columns are numbered.")
    body, found = grid.take(lines), found.take(lines)

    numeric = found.numbers.sum(axis=0) >= np.maximum(1, found.words.sum(axis=0))
    aside = footer_lines(body, found, numeric, start.header)
    aside |= stray_lines(body, found, numeric, header)
    if remarks := np.flatnonzero(aside & found.used_lines).tolist():
        firsts = [f"“{body.row(line).drop_nulls()[0][:40]}”" for line in remarks[:3]]
        notes.append(
            f"Skipped {counted(len(remarks), 'line')} of totals or remarks: {listed(firsts)}."
        )
    if not is_list:
        # Among numbers alone, empty cells are how pandas writes a row with no values.
        aside |= blank[lines] if numeric.all() else ~found.used_lines
    in_margin = margin_lines(body, found, numeric) & ~aside & (not is_list)
    rows = np.flatnonzero(~aside & ~in_margin)
    if not len(rows):
        raise InputError(f"{name} has no rows of data.")

    table = table_of_columns(name, unique(header), body.take(rows), found.take(rows))
    margin = _margin(table, [body.row(int(line)) for line in np.flatnonzero(in_margin)])
    return replace(table, header=start.header, margin=margin, notes=(*notes, *table.notes))


def _margin(table: Table, lines: list[pl.Series]) -> dict[str, pl.Series]:
    """Each line's cells in the numeric columns, under its title in the first column of text."""
    in_block = [name in table.position for name in table.names]
    titles = unique(cells[in_block.index(False)] if table.text else None for cells in lines)
    return {title: cells.filter(in_block) for title, cells in zip(titles, lines, strict=True)}


def table_of_columns(name: str, names: Sequence[str], grid: Grid, found: Numerals) -> Table:
    """Sorts columns into numbers and text."""
    numeric = _numeric_columns(grid, found)
    indices = np.flatnonzero(numeric).tolist()
    outer = indices if len(indices) <= MOST_SPELLED else [*indices[:4], *indices[-4:]]
    spelled = {index for index in outer if _spelling_matters(grid.column(index))}
    side = {
        names[index]: as_text(grid.column(index))
        for index in sorted({*np.flatnonzero(~numeric).tolist(), *spelled})
    }
    numbers = as_block(found.values[:, numeric])
    table = Table(name, tuple(names), numbers, tuple(names[index] for index in indices), side)
    strays = found.words & numeric
    if strays.any():
        line, index = np.argwhere(strays)[0].tolist()
        table = table.noting(
            note_on_strays(int(strays.sum()), grid.column(index)[line], names[index])
        )
    if found.doubtful:
        table = table.noting(
            f"Numbers such as {found.doubtful} can be read in two ways; if they were misread, "
            "set the decimal mark."
        )
    return table


def note_on_strays(count: int, example: str, column: str) -> str:
    return (
        f"Took {counted(count, 'cell')} of text among numbers as missing, "
        f"such as “{example[:40]}” in {column}."
    )


def _numeric_columns(grid: Grid, found: Numerals) -> np.ndarray:
    numbers, words = found.numbers.sum(axis=0), found.words.sum(axis=0)
    numeric = numbers >= words
    for index in np.flatnonzero(numeric & (words > np.maximum(1, 0.02 * numbers))).tolist():
        values = np.unique(found.values[found.numbers[:, index], index])
        kinds = grid.column(index).filter(found.words[:, index]).n_unique()
        # 0, 1, 2 and "3+" are four classes, not a number with gaps.
        classes = len(values) <= min(25, numbers[index] / 3) and not (values % 1).any()
        numeric[index] = not classes and (kinds <= 2 or words[index] <= 0.1 * numbers[index])
    return numeric


def _spelling_matters(cells: pl.Series) -> bool:
    """Whether writing the numbers out again would change them: 007, 1.10, a 19-digit id."""
    return bool(cells.str.contains(CODE + r"|^\+\d|^\d+\.\d*0$|^\d+,\d+$").any())
