"""What commands print: results on standard output, progress on standard error."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table

from ..core.preparing import Dataset
from .options import Source

# Without markup, brackets and colons in users' text stay text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def progress_bars() -> Progress:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    return Progress(*columns, console=err, redirect_stdout=False)


def opened(source: Source, progress: Progress, guests: list[Path] | None = None) -> Dataset:
    task = progress.add_task("Reading", total=None)
    dataset = source.open(guests)
    progress.update(task, total=1, completed=1)
    return dataset


def facts(dataset: Dataset) -> dict[str, Any]:
    return {
        "rows": len(dataset.placed),
        "features": dataset.features,
        "labels": dataset.labels,
        "ids": dataset.ids,
        "notes": dataset.notes,
    }


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value, allow_nan=False))


def print_summary(dataset: Dataset) -> None:
    rows, features = len(dataset.placed), len(dataset.features)
    out.print(printable(f"{dataset.name}: {rows:,} rows, {features:,} features, {dataset.summary}"))
    for note in dataset.notes:
        out.print(printable(f"  {note}"))


def print_table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    table = Table(*header, box=None, padding=(0, 2, 0, 0))
    for line in lines:
        table.add_row(*map(printable, line))
    out.print()
    out.print(table)


def printable(text: str) -> str:
    """A file's control characters must not reach the terminal as commands."""
    return "".join(character if character.isprintable() else " " for character in text)
