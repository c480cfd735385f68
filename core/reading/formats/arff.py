"""Weka's ARFF. SciPy's reader refuses string attributes and sparse rows, so the rows go to csv."""

import csv
import re
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ..cells import table_of_columns
from ..names import unique
from ..numerals import read_numerals
from ..source import Source
from ..table import Table
from .dialect import grid_of
from .encoding import open_text

ATTRIBUTE = re.compile(r"""(?im)^\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\S.*)""")
NUMERIC = ("numeric", "real", "integer")


def read(source: Source) -> Table:
    source.limits.check_memory(source.name, 4 * source.path.stat().st_size)
    with open_text(source) as file:
        head, data = re.split(r"(?im)^\s*@data\b", file.read(), maxsplit=1)
    names, types = zip(*ATTRIBUTE.findall(head), strict=True)
    lines = [line for line in map(str.strip, data.split("\n")) if line and line[0] != "%"]
    source.limits.check_shape(source.name, len(lines), len(names))
    # A sparse row leaves out zeros, and the first class of each nominal attribute.
    unstated = [_cells(kind.strip("{} \t"))[0] if kind[0] == "{" else "0" for kind in types]
    rows = [_sparse_row(line, unstated) if line[0] == "{" else _cells(line) for line in lines]
    for number, row in enumerate(rows, start=1):
        if len(row) < len(names):
            raise InputError(
                f"Row {number:,} of {source.name} has {len(row):,} values for {len(names):,} "
                "attributes. The file may have been cut short."
            )
    grid = grid_of(rows, len(names))
    found = read_numerals(grid)
    nominal = np.array([not kind.lower().startswith(NUMERIC) for kind in types])
    found = replace(
        found, values=np.where(nominal, np.nan, found.values), words=found.words | nominal
    )
    return table_of_columns(source.name, unique(name.strip("'\"") for name in names), grid, found)


def _cells(line: str) -> list[str]:
    quote = '"' if '"' in line and "'" not in line.split('"')[0] else "'"
    separator = "," if "," in line else "\t" if "\t" in line else " "
    return next(
        csv.reader(
            [line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True
        )
    )


def _sparse_row(line: str, unstated: list[str]) -> list[str]:
    row = unstated.copy()
    for index, value in re.findall(r"""(\d+)\s+('[^']*'|"[^"]*"|[^,}]+)""", line):
        row[int(index)] = value.strip("'\" ")
    return row
