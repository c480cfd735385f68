"""Excel and OpenDocument workbooks."""

from dataclasses import replace

import fastexcel
import numpy as np
import polars as pl

from ...errors import InputError
from ..cells import table_of_cells
from ..grid import Grid
from ..header import find_start
from ..numerals import read_numerals
from ..source import Source
from ..table import Table


def read(source: Source) -> Table:
    workbook = fastexcel.read_excel(source.path.read_bytes())  # by content, whatever its suffix
    sheets = tuple(workbook.sheet_names)
    if source.options.sheet is not None or len(sheets) == 1:
        sheet = source.choose("sheet", source.options.sheet, sheets)
    else:
        sheet = _sheet_with_data(workbook, sheets)
    grid = _grid(source, workbook, sheet)
    found = read_numerals(grid, source.options.decimal)
    if not found.filled.any():
        raise InputError(f"The sheet {sheet} of {source.name} is empty.")
    start = find_start(grid, found, source.options.header)
    table = table_of_cells(source.name, grid, found, start, blank=~found.used_lines)
    if len(sheets) > 1:
        table = table.noting(f"Read the sheet {sheet}, one of {len(sheets)}.")
    return replace(table, sheets=sheets, sheet=sheet)


def _sheet_with_data(workbook: fastexcel.ExcelReader, sheets: tuple[str, ...]) -> str:
    """The first visible one with a fair share of the numbers: notes and summaries have few."""
    counts = []
    for name in sheets:
        try:
            sheet = workbook.load_sheet(name, header_row=None, dtypes="float")
        except fastexcel.FastExcelError:  # a chart
            counts.append(0)
            continue
        counts.append(sum(map(pl.Series.count, sheet.to_polars())) * (sheet.visible == "visible"))
    return next(
        name for name, count in zip(sheets, counts, strict=True) if count >= max(counts) / 2
    )


def _grid(source: Source, workbook: fastexcel.ExcelReader, name: str) -> Grid:
    sheet = workbook.load_sheet(name, header_row=None, dtypes="string")
    source.limits.check_shape(source.name, sheet.height - 1, sheet.width)
    grid = Grid.of_columns(sheet.to_polars().get_columns())
    if not grid.height:
        return grid
    # As text, fastexcel rounds to nine decimals, so the digits come from a second reading.
    exact = pl.concat(
        workbook.load_sheet(name, header_row=None, dtypes="float").to_polars().get_columns()
    )
    error = (grid.cells.cast(pl.Float64, strict=False) - exact).abs().to_numpy()
    rounded = np.flatnonzero((error > 0) & (error < 1e-6))
    return Grid(grid.cells.scatter(rounded, exact.gather(rounded).cast(pl.String)), grid.width)
