"""Finds the lines below a header that are not rows: units, annotations, totals and footnotes."""

import re

import numpy as np

from .grid import Grid
from .numerals import Numerals

SUMMARY = re.compile(
    r"(grand |overall |column )?(totals?|totale?|totaal|sum|summe|gesamt|mean|average|avg|median"
    r"|std\.?( ?dev\.?)?|stdev|sd|min(imum)?|max(imum)?|count)\s*(:|\(.*\))?",
    re.IGNORECASE,
)
REMARK = re.compile(
    r"[#*(©!`]|.*:(\s|$)|(source|note|end)s?\b|(\S+\s+){3}|\d+ (rows|records)", re.I
)
UNIT = r"^(-+|[(\[].*[)\]])$"  # or the rule below a Markdown header
MOST_LINES = 30  # of annotations above the rows, or of remarks below them


def margin_lines(grid: Grid, found: Numerals, numeric: np.ndarray) -> np.ndarray:
    """Lines that describe the numeric columns: units, or the annotations of samples in columns."""
    wordy = found.words[:, numeric].sum(axis=1) > np.maximum(
        found.numbers[:, numeric].sum(axis=1), numeric.sum() / 3
    )
    units = (found.words[:, numeric].sum(axis=1) > 0) & ~found.numbers[:, numeric].any(axis=1)
    if grid.height and numeric.any() and not found.numbers[0].any():
        units[0] |= grid.row(0).drop_nulls().str.contains(UNIT).all() and found.used_lines[0]
    margin = np.logical_and.accumulate(wordy | units)
    if numeric.sum() > grid.height:
        margin |= wordy
    if numeric.sum() >= 10 and wordy[:MOST_LINES].any():
        # Annotations may be numbers too. They leave blank the columns that describe each feature.
        describing = np.flatnonzero(~numeric & (found.filled.mean(axis=0) > 0.5))[1:]
        top = slice(MOST_LINES)
        sure = wordy[top] | (len(describing) > 0) & ~found.filled[top][:, describing].any(axis=1)
        coded = np.array([len(np.unique(line[numeric])) <= 5 for line in found.values[top]])
        run = np.logical_and.accumulate(sure | coded & (numeric.sum() >= 20))
        if (run & wordy[top]).any():
            margin[: np.flatnonzero(run & sure)[-1] + 1] = True
    return margin


def stray_lines(
    grid: Grid, found: Numerals, numeric: np.ndarray, header: list[str | None]
) -> np.ndarray:
    """Comments, and the header again where files were joined end to end."""
    first = grid.column(0)
    no_numbers = ~found.numbers.any(axis=1) & numeric.any()
    stray = no_numbers & first.str.contains("^(# |##|//)").fill_null(False).to_numpy()
    if any(header):
        for line in np.flatnonzero(no_numbers & first.eq_missing(header[0]).to_numpy()):
            stray[line] = grid.row(int(line)).to_list() == header
    return stray


def footer_lines(grid: Grid, found: Numerals, numeric: np.ndarray, header: bool) -> np.ndarray:
    """The totals, footnotes and empty lines that end a table."""
    footer = np.zeros(grid.height, bool)
    filled = found.used_lines
    end = int(np.flatnonzero(filled)[-1]) + 1 if filled.any() else 0
    footer[end:] = True
    if not numeric.any() or grid.width == 1:
        return footer
    for line in range(end - 1, max(0, end - MOST_LINES), -1):
        if filled[line] and not (
            _is_remark(grid, found, numeric, line)
            or (header and _is_summary(grid, found, numeric, line))
        ):
            break
        footer[line] = True
    return footer


def _is_remark(grid: Grid, found: Numerals, numeric: np.ndarray, line: int) -> bool:
    columns = np.flatnonzero(found.filled[line])
    if len(columns) > min(2, grid.width / 2) or not found.words[line, columns[0]]:
        return False
    if numeric[columns[0]] or not found.filled[line - 1].any():
        return True
    cells = grid.column(int(columns[0]))
    if REMARK.match(cells[line]):
        above = cells.head(min(line, 50)).drop_nulls()
        return sum(bool(REMARK.match(cell)) for cell in above) < len(above) / 2
    return False


def _is_summary(grid: Grid, found: Numerals, numeric: np.ndarray, line: int) -> bool:
    if found.words[line].any():
        cells = grid.column(int(found.words[line].argmax()))
        if SUMMARY.fullmatch(cells[line]) and cells[line] not in cells.head(line):
            return True
    given = numeric & found.numbers[line]
    if line < 4 or given.sum() < 2:
        return False
    above, last = found.values[:line, given], found.values[line, given]
    adds_up = np.isclose(np.nansum(above, axis=0), last, rtol=1e-3, atol=0)
    return bool((adds_up & (np.nanmax(above, axis=0, initial=0) < last)).mean() >= 0.75)
