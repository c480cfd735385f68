"""Find: select the rows whose id or text matches."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, html

from ..core.reading.names import counted
from ..core.rows import find
from .view import Keys, View


def layout() -> html.Div:
    box = dmc.TextInput(
        id="find", label="Find", placeholder="Id or text", debounce=300, className="inline", w=180
    )
    return html.Div(
        [box, html.Span(id="found", className="hint", role="status")], className="inline"
    )


@callback(
    Output("select", "data", allow_duplicate=True),
    Output("found", "children"),
    Input("find", "value"),
    State("view", "data"),
    prevent_initial_call=True,
)
def search(text: str | None, keys: Keys) -> tuple[Any, str]:
    if not text or not text.strip():
        return None, ""
    view = View.of(keys)
    rows = find(view.dataset, text)
    return view.stored(rows), counted(len(rows), "row") if len(rows) else "No match"
