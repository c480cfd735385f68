"""Classes whose names are nearly the same. They stay apart, since AA and Aa may well differ."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import polars as pl

from ..reading.names import listed
from ..reading.table import Table

MOST_SPELLINGS = 1000


def notes_on_spellings(table: Table, labels: Iterable[str]) -> list[str]:
    notes = []
    for name in labels:
        cells = table.column(name)
        if cells.dtype == pl.String and (alike := _alike(cells.drop_nulls().unique())):
            notes.append(
                f"In {name}, {listed([f'“{text}”' for text in alike])} count as different classes, "
                "though only letter case, spaces or a full stop tell them apart."
            )
    return notes


def _alike(texts: pl.Series) -> list[str]:
    spellings = defaultdict(list)
    for text in texts.sort().head(MOST_SPELLINGS):
        plain = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
        spellings["".join(plain.split())].append(text)
    return next((each for each in spellings.values() if len(each) > 1), [])
