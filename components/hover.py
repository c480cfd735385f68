"""What the card beside the pointer says about a row."""

from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.matrix import dense
from ..core.preparing import Dataset
from ..core.rows import cells_of
from .wire import packed
from .wording import cell

MOST_LINES = 8
LONGEST = 200


def card(dataset: Dataset, coloured: str | None, row: int) -> dict[str, Any]:
    if not 0 <= row < len(dataset.placed):
        raise InputError(f"There is no row {row}.")
    return {
        "title": title(dataset, row),
        "lines": [(name, text_of(dataset, name, row)) for name in listed(dataset, coloured)],
        "picture": pictures(dataset, np.array([row])),
    }


def listed(dataset: Dataset, coloured: str | None) -> list[str]:
    """The columns that a card lists below its title."""
    names = dict.fromkeys([*([coloured] if coloured else []), *dataset.labels, *dataset.ids])
    return [name for name in names if name not in dataset.ids[:1]][:MOST_LINES]


def title(dataset: Dataset, row: int) -> str:
    """A row's id, or else its number in the table, from zero as on the command line."""
    if not dataset.ids:
        return f"Row {dataset.placed[row]}"
    return as_title(dataset, text_of(dataset, dataset.ids[0], row))


def as_title(dataset: Dataset, identity: str) -> str:
    """A bare number needs its column's name."""
    return f"{dataset.ids[0]} {identity}" if identity.isdigit() else identity


def text_of(dataset: Dataset, name: str, row: int) -> str:
    return shortened(cells_of(dataset, [name], np.array([row]))[name][0])


def shortened(value: object) -> str:
    text = cell(value)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def pictures(dataset: Dataset, rows: np.ndarray) -> dict[str, Any] | None:
    """These rows' pixels, one picture after another."""
    if not dataset.picture:
        return None
    (height, width), pixels = dataset.picture, np.nan_to_num(dense(dataset.originals(rows)))
    if pixels.shape[1] != height * width:
        return None
    spans = np.ptp(pixels, axis=1, keepdims=True)
    ink = (pixels - pixels.min(axis=1, keepdims=True)) / np.where(spans, spans, 1) * 255
    return {"height": height, "width": width, "ink": packed(ink, "u1")}
