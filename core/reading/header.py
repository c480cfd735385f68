"""Finds where a table starts in a grid: past any titles, at a header or at the first row."""

from dataclasses import dataclass

import numpy as np

from .grid import Grid
from .numerals import Numerals

LINES = 400  # a header is looked for in this many


@dataclass(frozen=True)
class Start:
    line: int  # the header, or the first row if there is none
    header: bool


def find_start(grid: Grid, found: Numerals, header: bool | None) -> Start:
    lines = np.flatnonzero(found.used_lines)[:LINES]
    top = found.take(lines)
    later = slice(len(lines) // 3, None)
    numeric = top.numbers[later].sum(axis=0) > top.words[later].sum(axis=0)
    filled = top.filled.sum(axis=1)
    full = filled > np.median(filled[later]) / 2
    is_row = full & (top.numbers[:, numeric].sum(axis=1) > top.words[:, numeric].sum(axis=1))
    if not is_row.any():
        line = int(lines[full.argmax()])
        return Start(line, _heads_text(grid, line) if header is None else header)

    first = int(is_row.argmax())
    # Numbers in a title ("Exported, 2024") must not hide a header just below it.
    named = np.flatnonzero(top.words[:, numeric].all(axis=1) & (filled >= filled.max()))
    if len(named) and first < named[0] < first + 8 and filled[: named[0]].max() < filled.max():
        first = int(named[0]) + 1
    if header is not False:
        above = [i for i in range(first) if top.words[i, numeric].sum() >= numeric.sum() / 2]
        above = [i for i in above if filled[i] >= 0.6 * np.median(filled[later])]
        if above:
            best = max(above, key=lambda i: _promise(grid, int(lines[i]), numeric))
            return Start(int(lines[best]), True)
        if header or _numbers_are_names(top.take(np.arange(first, len(lines))), numeric):
            return Start(int(lines[first]), True)
    while first and (
        full[first - 1] if header is False else _has_gaps_only(top, first - 1, numeric)
    ):
        first -= 1
    return Start(int(lines[first]), False)


def _promise(grid: Grid, line: int, numeric: np.ndarray) -> tuple[int, bool]:
    """Names differ more than do the group titles above them or the units below them."""
    cells = grid.row(line)
    distinct = cells.filter(numeric).drop_nulls().n_unique()
    return distinct, not (cells[0] or "").startswith("#")


def _has_gaps_only(top: Numerals, line: int, numeric: np.ndarray) -> bool:
    """Whether a line is a row with missing values, rather than a title."""
    reaches_far = top.filled[line, max(2, len(numeric) // 2) :].any()
    return bool(reaches_far and not top.words[line, numeric].any())


def _heads_text(grid: Grid, line: int) -> bool:
    """Among text, a header is a line whose cells never come again in their columns."""
    columns = [grid.column(index).slice(line) for index in range(min(grid.width, 50))]
    if grid.width == 1 and columns[0].is_unique().all():
        return False
    return not any(column[0] is not None and column[0] in column[1:] for column in columns)


def _numbers_are_names(top: Numerals, numeric: np.ndarray) -> bool:
    """Years, wavelengths and pandas' 0, 1, 2 run in order, as the rows below them do not."""
    if len(top.values) < 2:
        return False
    only_numbers_below = numeric & ~top.words[1:].any(axis=0)
    if top.words[0, only_numbers_below].any():
        return True
    if not top.filled[0, 0] and top.filled[1:, 0].all() and top.filled[0, 1:].all():
        blank_corner = not numeric[0] or (np.diff(top.values[1:, 0]) == 1).all()
        if blank_corner:
            return True
    values = top.values[:, numeric & top.numbers[0]]
    counting = top.values[0, top.numbers[0]]
    if len(counting) < 2 or values.shape[1] < 2:
        return False
    steps = np.diff(values, axis=1)
    ordered = np.abs(np.sign(steps).sum(axis=1)) == steps.shape[1]
    even = ordered & np.isclose(steps, steps[:, :1]).all(axis=1)
    if values.shape[1] >= 8:
        return bool((ordered[0] and ordered[1:].mean() < 0.1) or (even[0] and not even[1:].any()))
    below = values[1:][np.isfinite(values[1:])]
    if 1800 <= counting[0] <= 2100:
        among_years = ((below >= 1800) & (below <= 2100)).mean() > 0.2
        return bool(ordered[0] and not (counting % 1).any() and not among_years)
    if counting[0] not in (0, 1) or (np.diff(counting) != 1).any():
        return False
    # A row of ratings can count up by chance, but not among fractions or far larger numbers.
    return bool((below % 1).any() or np.median(below) > 2 * counting[-1])
