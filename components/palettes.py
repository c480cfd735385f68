"""A colouring as the browser takes it: a few single-colour groups, and each row's group."""

from typing import Any

import numpy as np
from plotly.colors import qualitative, sample_colorscale, unlabel_rgb

from ..core.analysis.colouring import (
    SHADES,
    Classes,
    Shades,
    classes_of,
    commonest,
    placed_column,
    shades_of,
)
from ..core.preparing import Dataset
from .wire import packed
from .wording import number

TAB10 = tuple(qualitative.D3)
TAB10_LIGHT = ("#aec7e8", "#ffbb78", "#98df8a", "#ff9896", "#c5b0d5", "#c49c94", "#f7b6d2")
USUAL = (*TAB10, *TAB10_LIGHT, "#393b79", "#dbdb8d", "#9edae5")
# Okabe and Ito's colours, then Paul Tol's that stay apart from them.
SAFE = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#f0e442"),
    *("#882255", "#5544bb", "#999933"),
)
VIRIDIS = tuple(
    "#{:02x}{:02x}{:02x}".format(*map(int, unlabel_rgb(colour)))
    for colour in sample_colorscale("Viridis", np.linspace(0.04, 0.96, SHADES))
)
POOLED, MISSING = "#a89f91", "#b8bcc4"


def plain(rows: int, waiting: bool) -> dict[str, Any]:
    group = {"name": None, "colour": MISSING if waiting else TAB10[0], "layer": 0}
    return {"title": "", "groups": [group], "codes": packed(np.zeros(rows), "u1")}


def first_column(dataset: Dataset) -> str | None:
    """What maps are coloured by until the user chooses."""
    return next(iter(dataset.labels), None)


def by_column(dataset: Dataset, name: str, safe: bool) -> dict[str, Any]:
    column = placed_column(dataset, name)
    if dataset.is_category(name) or not column.dtype.is_numeric():
        return by_class(name, classes_of(column), safe)
    return by_value(name, shades_of(column.to_numpy()))


def by_class(title: str, classes: Classes, safe: bool) -> dict[str, Any]:
    palette = SAFE if safe else USUAL
    classes = commonest(classes, len(palette))
    # Small classes lie on top, where large ones cannot bury them.
    groups = [
        {"name": name, "colour": colour, "count": count, "layer": -count}
        for name, colour, count in zip(
            classes.names, (*palette, POOLED), classes.counts.tolist(), strict=False
        )
    ]
    if len(groups) > len(palette):
        groups[-1]["layer"] = -len(classes.codes)
    return _with_missing(title, groups, classes.codes)


def by_value(title: str, shades: Shades) -> dict[str, Any]:
    groups = [{"name": None, "colour": colour, "layer": i} for i, colour in enumerate(VIRIDIS)]
    below, above = shades.clipped
    digits = next((n for n in range(3, 15) if number(shades.low, n) != number(shades.high, n)), 3)
    ends = "≤ " * below + number(shades.low, digits), "≥ " * above + number(shades.high, digits)
    return _with_missing(title, groups, shades.codes) | {"ends": ends, "ramp": VIRIDIS}


def _with_missing(title: str, groups: list[dict[str, Any]], codes: np.ndarray) -> dict[str, Any]:
    if count := int((codes < 0).sum()):
        codes = np.where(codes < 0, len(groups), codes)
        missing = {"name": "(missing)", "colour": MISSING, "count": count, "layer": -len(codes) - 1}
        groups = [*groups, missing]
    return {"title": title, "groups": groups, "codes": packed(codes, "u1")}
