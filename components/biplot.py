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
    return [_arrow(name, *tip) for name, tip in zip(names, tips.tolist(), strict=True)]


def _arrow(name: str, x: float, y: float) -> dict[str, Any]:
    """Plotly puts the words at an arrow's tail, so this one runs inward with its head behind."""
    return {
        "text": as_text(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"),
        "x": 0,
        "y": 0,
        "ax": x,
        "ay": y,
        "axref": "x",
        "ayref": "y",
        "arrowside": "start",
        "startarrowhead": 2,
        "arrowwidth": 1.3,
        "yanchor": "bottom" if y > 0 else "top",
    }


in_browser(
    "annotate",
    Output(part("biplot", MATCH), "id"),
    Input(part("biplot", MATCH), "data"),
    State(part("home", MATCH), "data"),
    prevent_initial_call=True,
)
