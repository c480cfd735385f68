"""Stacks files that have the same columns, and labels each row with where it came from."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

import numpy as np
import polars as pl
from scipy import sparse

from ..matrix import Values
from .formats import SUFFIXES
from .names import folded, listed, unique
from .table import Table, Verdict

SOURCE = Verdict("label", "The file that each row came from.", category=True)
SHARED = 0.75  # of the columns: a test set may lack the training set's answer


def same_columns(first: Table, second: Table) -> bool:
    if not (first.header and second.header):
        return (len(first.names), len(first.numeric)) == (len(second.names), len(second.numeric))
    ours, theirs = set(_keys(first)), set(_keys(second))
    return len(ours & theirs) >= SHARED * len(ours | theirs)


def stack(tables: list[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    first = next((table for table in tables if table.header), tables[0])
    own_names = [own_names_of(table, first) for table in tables]
    pairs = list(zip(tables, own_names, strict=True))
    names = tuple(dict.fromkeys(name for own in own_names for name in own))
    numeric = tuple(
        name
        for name in first.numeric
        if all(own.get(name) in table.position for table, own in pairs)
    )
    in_block = set(numeric)
    side = {
        name: pl.concat(
            [_part(table, own.get(name)) for table, own in pairs], how="vertical_relaxed"
        )["part"]
        for name in names
        if name not in in_block or any(own[name] in table.side for table, own in pairs)
    }
    sources = _distinguishing_parts([table.name for table in tables])
    stacked = replace(
        first,
        name=listed([table.name for table in tables], most=3),
        names=names,
        numbers=_stack_blocks(
            [_block(table, [own[name] for name in numeric]) for table, own in pairs]
        ),
        numeric=numeric,
        side=side,
        stored_maps={},  # each file's map has axes of its own
        notes=tuple(dict.fromkeys(note for table in tables for note in table.notes)),
    ).beside(
        {
            "source": pl.Series(sources).gather(
                np.repeat(range(len(tables)), [table.rows for table in tables])
            )
        }
    )
    label = stacked.names[-1]
    notes = [f"Stacked {len(tables)} files; the label {label} tells them apart: {listed(sources)}."]
    if partial := [name for name in names if not all(name in own for own in own_names)]:
        notes.append(f"Not every file has {listed(partial)}, so the maps do not use that.")
    return replace(stacked, declared={label: SOURCE, **first.declared}).noting(*notes)


def _keys(table: Table) -> list[str]:
    """Names without case and separators, except where only those tell two columns apart."""
    keys = [folded(name) for name in table.names]
    uses = Counter(keys)
    return [key if uses[key] == 1 else name for key, name in zip(keys, table.names, strict=True)]


def own_names_of(table: Table, first: Table) -> dict[str, str]:
    """What this file calls each column of the stacked table."""
    if not table.header:
        return dict(zip(first.names, table.names, strict=False))
    known = dict(zip(_keys(first), first.names, strict=True))
    return {known.get(key, name): name for key, name in zip(_keys(table), table.names, strict=True)}


def _part(table: Table, name: str | None) -> pl.DataFrame:
    cells = table.written(name) if name else pl.repeat(None, table.rows, eager=True)
    return cells.to_frame("part")


def _block(table: Table, names: list[str]) -> Values:
    if tuple(names) == table.numeric:
        return table.numbers
    return table.numbers[:, [table.position[name] for name in names]]


def _stack_blocks(blocks: list[Values]) -> Values:
    if any(map(sparse.issparse, blocks)):
        return sparse.vstack([sparse.csr_array(block) for block in blocks], format="csr")
    return np.vstack(blocks)


def _distinguishing_parts(names: list[str]) -> tuple[str, ...]:
    """winequality-red.csv and winequality-white.csv give red and white."""
    stems = [
        stem if f".{suffix.lower()}" in SUFFIXES else name
        for name in names
        for stem, _, suffix in [name.rpartition(".")]
    ]
    words = [re.findall(r"[^\W_]+|[\W_]+", stem) for stem in stems]
    start = _shared_start(words)
    end = _shared_start([parts[start:][::-1] for parts in words])
    parts = ["".join(parts[start : len(parts) - end]).strip(" _-./") for parts in words]
    return unique(parts if all(parts) else stems)


def _shared_start(lists: list[list[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))))
