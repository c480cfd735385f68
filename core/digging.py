"""A dataset as the user has worked on it: cut down to some rows, and with labels of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from .errors import InputError
from .matrix import Matrix
from .memo import key_of
from .methods.running import FEWEST_ROWS
from .preparing import Dataset
from .reading.table import Verdict

OWN = Verdict("label", "Made in Triptych.", category=True)


def restricted(dataset: Dataset, table_rows: np.ndarray) -> Dataset:
    """Only these rows get a place. They keep their preparation, and so their distances."""
    kept = np.flatnonzero(np.isin(dataset.placed, table_rows))
    whole = dataset.matrix
    hosts = kept[kept < whole.rows - whole.guests]
    if len(hosts) < FEWEST_ROWS:
        own = " besides those that were placed" * (len(hosts) < len(kept))
        raise InputError(
            f"A map needs at least {FEWEST_ROWS} rows{own}. Choose more than {len(hosts)}."
        )
    guests, host_key = len(kept) - len(hosts), key_of(whole.hosts.key, hosts)
    key = key_of(whole.key, kept) if guests else host_key
    matrix = Matrix(whole.values[kept], key, whole.metric, guests, host_key)
    return replace(dataset, matrix=matrix, placed=dataset.placed[kept])


def with_labels(
    dataset: Dataset, labels: Mapping[str, tuple[Sequence[str], np.ndarray]]
) -> Dataset:
    """Each label is its classes, and a code for each row of the table: −1 for none."""
    if not labels:
        return dataset
    columns = {
        name: pl.Series(name, [*classes, None], pl.String).gather(codes)
        for name, (classes, codes) in labels.items()
    }
    return replace(
        dataset,
        labels=(*dataset.labels, *columns),
        derived={**dataset.derived, **columns},
        verdicts={**dataset.verdicts, **dict.fromkeys(columns, OWN)},
    )


def named(
    classes: Sequence[str], codes: np.ndarray, table_rows: np.ndarray, name: str
) -> tuple[list[str], np.ndarray]:
    """A label in which these rows are of the class `name`, new or not."""
    classes = list(dict.fromkeys([*classes, name]))
    codes = codes.copy()
    codes[table_rows] = classes.index(name)
    return classes, codes
