"""The top line: the name, where data comes in, what was done to it, and the look of the page."""

import dash_mantine_components as dmc
from dash import Input, Output, callback, html

from ..core.reading.names import counted
from . import opening, recent, review
from .export import menu as export
from .view import Keys, View
from .widgets import labelled, opener, popover


def layout() -> html.Header:
    return html.Header(
        [
            html.H1([html.Img(src="assets/icon.svg", alt=""), "Triptych"]),
            *opening.layout(),
            html.Div(id="summary", className="summary"),
            *review.buttons(),
            html.Div([export.layout(), *recent.layout(), _appearance()], className="trailing"),
        ],
        className="top",
    )


def _appearance() -> dmc.Popover:
    theme = dmc.SegmentedControl(
        id="theme",
        data=[{"value": name, "label": name.title()} for name in ("auto", "light", "dark")],
        value="auto",
        fullWidth=True,
        persistence=True,
        **labelled("Theme"),
    )
    safe = dmc.Switch(
        id="safe-colours", label="Colour-blind-safe colours", checked=False, persistence=True
    )
    return popover(opener("Appearance", "appearance"), [theme, safe])


@callback(
    Output("summary", "children"),
    Output("transpose-hint", "hidden"),
    Output("transpose-doubt", "children"),
    Input("view", "data"),
)
def summarise(keys: Keys) -> tuple[list, bool, str]:
    dataset = View.of(keys).dataset
    rows, features = counted(len(dataset.placed), "row"), counted(len(dataset.features), "feature")
    if guests := dataset.matrix.guests:
        rows += f", {guests:,} of them placed ◆"
    facts = html.Span(f"{rows} · {features}, {dataset.summary}", title="\n".join(dataset.notes))
    doubt = f"Samples {'were read from' if dataset.transposed else 'may be in'} columns."
    summary = [html.Strong(dataset.name, title=dataset.name), " ", facts]
    return summary, not dataset.may_be_transposed, doubt
