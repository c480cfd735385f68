"""The steps from the files that a user gave to one table, in order."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError
from .attaching import attach_labels, looks_like_labels
from .formats import read_file, tenx
from .limits import Limits
from .options import ReadOptions
from .orientation import orient
from .source import Source
from .stacking import same_columns, stack
from .table import Table
from .unpacking import Unpacker


def read(paths: Sequence[Path], options: ReadOptions | None = None) -> Table:
    """Files with the same columns are stacked, and any other is attached as labels."""
    if not paths:
        raise InputError("Choose a file to open.")
    options, limits = options or ReadOptions(), Limits.from_environment()
    with TemporaryDirectory(prefix="triptych-") as folder:
        unpacker = Unpacker(Path(folder))
        given = [Source(path, path.absolute().name, options, limits) for path in map(Path, paths)]
        triples, sources = tenx.take_triples(
            [file for source in given for file in unpacker.plain_files(source)]
        )
        tables = dict.fromkeys(triples) | {read_file(file): file for file in sources}
        table = _combine(tables, options.transpose)
    stored = getattr(table.numbers, "nnz", None)
    limits.check_shape(table.name, table.rows, len(table.names), stored)
    return replace(table, name=given[0].name) if len(given) == 1 else table


def read_like(first: Table, paths: Sequence[Path], options: ReadOptions) -> Table:
    """More rows for a table. A few rows cannot show which way round a file lies, so it decides."""
    return read(paths, replace(options, transpose=first.transposed))


def _combine(tables: dict[Table, Source | None], transpose: bool | None) -> Table:
    main = max(tables, key=lambda table: (not looks_like_labels(table), len(table.numeric)))
    others = [table for table in tables if table is not main]
    if transpose is None and any(_labels_the_columns(table, main) for table in others):
        transpose = True
    first = orient(main, transpose)
    parts, labels = [], []
    for table, source in tables.items():
        turned = first if table is main else orient(table, first.transposed)
        if table is main or same_columns(first, turned):
            parts.append(turned)
        else:
            labels.append((table, source))
    combined = stack(parts)
    for table, source in labels:
        combined = attach_labels(combined, table, source)
    return combined


def _labels_the_columns(sheet: Table, main: Table) -> bool:
    """Whether a sample sheet has a line for each of the other file's column names."""
    names = set(main.numeric)
    return not main.transposed and any(
        len(names & set(sheet.side[name])) >= max(3, 0.9 * len(names))
        for name in sheet.text
        if sheet.rows <= 10 * len(names)
    )
