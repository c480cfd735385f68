"""Attaches a file of labels to the data: by a shared id where there is one, else line by line."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from ..errors import InputError
from .formats import read_file
from .names import counted, folded, listed
from .source import Source
from .table import Table, of_block

LABELS_FILE = re.compile(r"(meta|metadata|labels?|annotations?|classes|targets?)\.\w+$", re.I)
PROJECTOR = re.compile("vec|emb|tensor|meta", re.IGNORECASE)
MOST_COLUMNS = 500


def looks_like_labels(table: Table) -> bool:
    return bool(LABELS_FILE.search(table.name)) and len(table.numeric) < 20


def attach_labels(table: Table, labels: Table, source: Source | None) -> Table:
    if source and labels.rows != table.rows and not _match_by_id(table, labels):
        labels = _read_again(source, labels, table.rows)
    match = _match_by_id(table, labels)
    if len(labels.names) > MOST_COLUMNS or not (match or labels.rows == table.rows):
        raise InputError(_mismatch(table, labels))
    key, lines = match or (None, None)
    columns = {name: labels.describing(name) for name in labels.names if name != key}
    if lines is not None:
        columns = {name: column.gather(lines) for name, column in columns.items()}
    if len(columns) == 1 and not labels.header:
        columns = {"Label": next(iter(columns.values()))}
    if _is_projector_pair(table, labels):
        table = replace(table, kind="vectors")
    how = f"matching {key}" if key else "line by line"
    return table.beside(columns).noting(f"Attached the labels in {labels.name}, {how}.")


def _read_again(source: Source, labels: Table, rows: int) -> Table:
    """The count of lines can settle what their look could not. It never overrules their look."""
    if len(labels.names) == 1 and 0 < rows - labels.rows <= _empty_last_lines(source):
        cells = labels.describing(labels.names[0]).extend_constant(None, rows - labels.rows)
        padded = of_block(labels.name, np.empty((rows, 0))).beside({labels.names[0]: cells})
        return replace(padded, header=labels.header)
    # A header passes for a label only among many different ones, or as pandas' default, 0.
    first = labels.column(labels.names[0])
    among_many = not labels.numeric and first.n_unique() > rows / 4
    numbered = labels.rows > rows and not labels.header and bool(labels.numeric) and first[0] == 0
    if abs(labels.rows - rows) == 1 and (among_many or numbered):
        options = replace(source.options, header=labels.rows > rows)
        if (again := read_file(replace(source, options=options))).rows == rows:
            return again
    return labels


def _empty_last_lines(source: Source) -> int:
    """They may be missing labels, or just the end of the file."""
    content = source.path.read_bytes()
    return content[len(content.rstrip(b'\r\n"')) :].count(b"\n") - 1


def _is_projector_pair(table: Table, labels: Table) -> bool:
    """The TensorFlow Projector takes bare vectors and their metadata, both separated by tabs."""
    bare = not (table.header or table.side) and table.numbers[:100].min() < 0
    return bare and table.name.endswith(".tsv") and bool(PROJECTOR.search(table.name + labels.name))


def _match_by_id(table: Table, labels: Table) -> tuple[str, pl.Series] | None:
    """The labels' id column, and the line of it that each row of the table has."""
    if len(labels.names) < 2:
        return None
    named = {folded(name): name for name in table.names} if table.header and labels.header else {}
    for key in labels.names[:MOST_COLUMNS]:
        ids = labels.written(key)
        if ids.dtype.is_float() or ids.null_count() or not ids.is_unique().all():
            continue
        for name in filter(None, [named.get(folded(key)), *table.text]):
            ours = table.written(name).cast(pl.String)
            lines = ours.replace_strict(
                ids.cast(pl.String), pl.int_range(len(ids), eager=True), default=None
            )
            if lines.count() >= 0.8 * table.rows and lines.n_unique() > table.rows / 2:
                return key, lines
    return None


def _mismatch(table: Table, other: Table) -> str:
    ours = set(map(folded, table.names))
    extra = [name for name in other.names if folded(name) not in ours]
    columns = (
        f"only it has {listed(extra, most=4)}"
        if extra and other.header
        else f"it has {counted(len(other.names), 'column')}, not {len(table.names):,}"
    )
    return (
        f"{other.name} does not go with {table.name}. To be stacked it needs the same columns "
        f"({columns}), and to serve as labels it needs a line for each row (it has "
        f"{other.rows:,}, not {table.rows:,}). Open them one at a time."
    )
