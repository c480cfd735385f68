"""The clicked row's true nearest rows: marked in every panel, and listed here."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, callback, clientside_callback, dcc, html

from ...core.analysis.colouring import main_label
from ...core.analysis.distortion import company
from ..browser import in_browser
from ..colour import DISTANCE
from ..hover import text_of, title
from ..view import Focus, View
from ..wording import number


def layout() -> html.Div:
    heading = [
        html.H3(id="focus-title"),
        dmc.Button("Colour by distance from it", id="colour-by-distance", variant="default"),
    ]
    return html.Div(
        [
            html.Div(heading, className="spread"),
            html.P(
                "Ringed on each map. A long thread means that the map has parted true neighbours.",
                className="hint",
            ),
            html.Ol(id="nearest", className="nearest"),
            dcc.Store(id="focus"),  # the browser says which row was clicked
            dcc.Store(id="marks"),  # the server says which rows are nearest to it
        ],
        id="about-row",
        className="card",
        hidden=True,
    )


@callback(
    Output("about-row", "hidden"),
    Output("focus-title", "children"),
    Output("nearest", "children"),
    Output("marks", "data"),
    Input("focus", "data"),
    prevent_initial_call=True,
)
def list_neighbours(focus: Focus | None) -> tuple[bool, str, list[Any], Any]:
    if not focus:
        return True, "", [], None
    dataset, row = View.of(focus["view"]).dataset, focus["row"]
    found, label = company(dataset.matrix, dataset.matrix.metric, row), main_label(dataset)
    nearest = found.nearest.tolist()
    items = [
        html.Li(
            [
                html.B(title(dataset, other), title=title(dataset, other)),
                html.Span(label and f"{label} {text_of(dataset, label, other)}"),
                html.Span(f"{number(found.distances[other], 3)} away", className="hint"),
            ]
        )
        for other in nearest
    ]
    heading = f"Nearest in the data to {title(dataset, row)}"
    return False, heading, items, {**focus, "neighbours": nearest}


clientside_callback(
    f"() => {DISTANCE!r}",
    Output("colour-by", "value", allow_duplicate=True),
    Input("colour-by-distance", "n_clicks"),
    prevent_initial_call=True,
)
in_browser("markNeighbours", Input("marks", "data"), prevent_initial_call=True)
