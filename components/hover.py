"""What the card beside the pointer says about a row."""

from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.preparing import Dataset
from ..core.reading.blocks import dense
from ..core.rows import cells_of
from .colour import column_of, offered
from .view import View
from .wire import packed
from .wording import cell

MOST_LINES = 8
LONGEST = 200


def card(view: View, row: int) -> dict[str, Any]:
    dataset = view.dataset
    if not 0 <= row < len(dataset.placed):
        raise InputError(f"There is no row {row}.")
    coloured = column_of(offered(dataset, view.workspace.colour_by))
    names = dict.fromkeys([*([coloured] if coloured else []), *dataset.labels, *dataset.ids])
    lines = [(name, text_of(dataset, name, row)) for name in names if name not in dataset.ids[:1]]
    return {
        "title": title(dataset, row),
        "lines": lines[:MOST_LINES],
        "picture": dataset.picture and _picture(dataset, row, *dataset.picture),
    }


def title(dataset: Dataset, row: int) -> str:
    """A row's id, or else its number in the table, from zero as on the command line."""
    return text_of(dataset, dataset.ids[0], row) if dataset.ids else f"Row {dataset.placed[row]}"


def text_of(dataset: Dataset, name: str, row: int) -> str:
    text = cell(cells_of(dataset, [name], np.array([row]))[name][0])
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def _picture(dataset: Dataset, row: int, height: int, width: int) -> dict[str, Any] | None:
    pixels = np.nan_to_num(dense(dataset.originals(np.array([row]))).ravel())
    if len(pixels) != height * width:
        return None
    ink = (pixels - pixels.min()) / (np.ptp(pixels) or 1) * 255
    return {"height": height, "width": width, "ink": packed(ink, "u1")}
