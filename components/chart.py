"""The small charts in the tabs."""

import html
from typing import Any

from dash import dcc

from .look import AXIS, BACKDROP

SELECTED, OTHERS = "#4c6ef5", "#9aa1ad"
HIGH, LOW = "#e8590c", "#1c7ed6"
SERIES = ("#4c6ef5", "#e8590c", "#0ca678", "#ae3ec9", "#d6a500", "#868e96")  # one for each panel


def as_text(words: str) -> str:
    """Plotly reads tags and entities in any label, so users' words are escaped for it."""
    return html.escape(words, quote=False)


def graph(traces: list[dict[str, Any]], x: dict, y: dict, **layout: Any) -> dcc.Graph:
    """A small still chart. `x` and `y` add to the look of each axis."""
    figure = {
        **BACKDROP,
        "xaxis": {**AXIS, "fixedrange": True, "automargin": True, **x},
        "yaxis": {**AXIS, "fixedrange": True, "automargin": True, **y},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "colorway": SERIES,
        **layout,
    }
    return dcc.Graph(
        figure={"data": traces, "layout": figure},
        config={"displayModeBar": False},
        responsive=True,
        style={"height": layout.get("height", 230)},
    )


def titled(text: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": text, "standoff": 8}, **more}
