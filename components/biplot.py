"""Arrows on a PCA panel that show which way each of the weightiest features grows."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import MATCH, Input, Output, State, callback, dcc, html

from ..core.jobs.questions import components_of
from ..core.methods.pca import axes_of
from .browser import in_browser
from .chart import as_text
from .view import Done, View, ask
from .widgets import part

MOST_ARROWS = 8
LONGEST_NAME = 22
NAME_SIZE = (0.28, 0.045)  # roughly, as shares of the longer side of the points


def layout(panel: str) -> html.Div:
    switch = dmc.Switch(id=part("arrows", panel), label="Arrows", checked=False)
    hint = "Show which way the weightiest features grow (a biplot)."
    return html.Div([switch, dcc.Store(part("biplot", panel))], title=hint, className="arrows")


@callback(
    Output(part("biplot", MATCH), "data"),
    Input(part("arrows", MATCH), "checked"),
    Input(part("done", MATCH), "data"),
    prevent_initial_call=True,
)
def arrows(wanted: bool, done: Done | None) -> list[dict[str, Any]]:
    if not wanted or not done:
        return []
    view = View.of(done["view"])
    axes = axes_of(view.run(done["panel"], done["settings"]).settings)
    if len(axes) > 2:
        return []
    components = ask(components_of, view.recipe, max(axes) + 1)
    loadings, (lowest, highest) = components.loadings[axes].T, components.scores[:, axes]
    chosen = np.argsort(-np.hypot(*loadings.T), kind="stable")[:MOST_ARROWS]
    # One stretch for all, the largest that keeps every tip among the points.
    room = np.maximum(np.where(loadings[chosen] > 0, highest, -lowest), 1e-300)
    tips = 0.7 * loadings[chosen] / ((np.abs(loadings[chosen]) / room).max() or 1)
    names = [view.dataset.matrix_features[feature] for feature in chosen]
    places = _apart(tips, (highest - lowest).max())
    return [*map(_arrow, tips.tolist()), *map(_label, names, places.tolist(), strict=True)]


def _apart(tips: np.ndarray, span: float) -> np.ndarray:
    """Where the names go: just beyond their tips, and farther out if another is in the way."""
    (width, height), places = np.multiply(NAME_SIZE, span), tips.copy()
    order = np.argsort(np.abs(tips[:, 1]), kind="stable")
    for count, each in enumerate(order):
        step = np.copysign(height / 4, tips[each, 1])
        places[each, 1] += 2 * step
        while (np.abs(places[order[:count]] - places[each]) < (width, height)).all(axis=1).any():
            places[each, 1] += step
    return places


def _arrow(tip: list[float]) -> dict[str, Any]:
    tail = {"ax": 0, "ay": 0, "axref": "x", "ayref": "y"}
    return {"text": "", "x": tip[0], "y": tip[1], "arrowhead": 2, "arrowwidth": 1.3, **tail}


def _label(name: str, place: list[float]) -> dict[str, Any]:
    text = as_text(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…")
    return {"text": text, "x": place[0], "y": place[1], "showarrow": False}


in_browser(
    "annotate",
    Output(part("biplot", MATCH), "id"),
    Input(part("biplot", MATCH), "data"),
    State(part("home", MATCH), "data"),
    prevent_initial_call=True,
)
