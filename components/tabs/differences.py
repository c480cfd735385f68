"""What makes the selection different: its features, ranked against the rest or a kept selection."""

from typing import Any
from urllib.parse import quote

import dash_mantine_components as dmc
import numpy as np
import polars as pl
from dash import Input, Output, State, callback, clientside_callback, dcc, html

from ...core.analysis.contrast import Difference
from ...core.analysis.distributions import Histograms, histograms
from ...core.exports.coordinates import write_csv
from ...core.jobs.questions import contrast_of
from ...core.reading.names import counted
from ..chart import HIGH, LOW, OTHERS, SELECTED
from ..view import Keys, Rows, View, ask
from ..widgets import bar, colours_by, table
from ..wording import number
from .shown import view_if

MOST_FEATURES = 10


def layout() -> html.Div:
    heading = [
        html.H3("What makes it different?"),
        dmc.Switch(id="keep", label="Compare the next selection with this one", checked=False),
        dmc.Button("Download all", id="download-differences", variant="default"),
    ]
    return html.Div(
        [
            html.Div(heading, className="spread"),
            html.Div(id="differences", className="scrolls", tabIndex=0),
            dcc.Store(id="against"),
            dcc.Download(id="differences-file"),
        ],
        className="card whole",
    )


def _against(view: View, selection: Rows | None, kept: Rows | None) -> np.ndarray | None:
    """Until a second selection is made, the kept one is compared with the rest."""
    return None if kept and selection and kept["bits"] == selection["bits"] else view.rows(kept)


def _paired(counts: Histograms) -> html.Span:
    """Two outlines in one small image, between the ends of their shared axis."""
    tallest = max(counts.selected.max(), counts.against.max()) or 1
    shapes = ""
    for shares, colour in ((counts.against, OTHERS), (counts.selected, SELECTED)):
        steps = "".join(f"V{1 - share / tallest:.3f}h1" for share in shares)
        shapes += f'<path d="M0 1{steps}V1z" fill="{colour}" opacity=".7"/>'
    box = f'viewBox="0 0 {len(counts.selected)} 1" preserveAspectRatio="none"'
    image = quote(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{shapes}</svg>')
    low, high = counts.edges[[0, -1]]
    if np.all(counts.edges % 1 == 0.5):  # bins around whole numbers
        low, high = low + 0.5, high - 0.5
    picture = html.Img(src=f"data:image/svg+xml,{image}", alt="Paired histograms")
    ends = [html.Span(number(end, 3)) for end in (low, high)]
    return html.Span([ends[0], picture, ends[1]], className="paired hint")


def _line(feature: Difference, counts: Histograms) -> list[Any]:
    direction, colour = ("higher", HIGH) if feature.effect > 0 else ("lower", LOW)
    mean = " (mean)" * (feature.average == "mean")
    return [
        colours_by(feature.name, "differences"),
        html.Span(
            [bar(feature.effect, colour), f"{feature.effect:+.2f} {direction}"], className="inline"
        ),
        number(feature.selected) + mean,
        number(feature.against) + mean,
        _paired(counts),
    ]


@callback(
    Output("differences", "children"),
    Input("tabs", "value"),
    Input("selection", "data"),
    Input("against", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def rank(tab: str, selection: Rows | None, kept: Rows | None, keys: Keys) -> list[Any]:
    view = view_if(tab == "selection" and bool(selection), keys)
    rows, against = view.selected(selection), _against(view, selection, kept)
    found = ask(contrast_of, view.recipe, rows, against)
    if not found.features:
        return [html.P("No rows are left to compare with.", className="hint")]
    others = "The rest" if against is None else f"Kept selection ({counted(len(against), 'row')})"
    hint = "An effect of +1 is always higher in the selection, and −1 always lower. "
    hint += "Values are medians in original units. Click a feature to colour the maps by it."
    hint += " Counts are brought to one sequencing depth." * found.equal_depth
    hint += " Measured on a seeded sample." * found.sampled
    sides = [
        html.Span(
            [html.Span(className="swatch", style={"background": colour}), name], className="inline"
        )
        for name, colour in (("Selection", SELECTED), (others, OTHERS))
    ]
    lines = [
        _line(feature, histograms(view.dataset, feature.name, rows, against))
        for feature in found.features[:MOST_FEATURES]
    ]
    return [
        html.P(hint, className="hint"),
        table(("Feature", "Effect", *sides, "Distributions"), lines),
    ]


@callback(
    Output("differences-file", "data"),
    Input("download-differences", "n_clicks"),
    State("selection", "data"),
    State("against", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def download(_: int, selection: Rows | None, kept: Rows | None, keys: Keys) -> Any:
    view = View.of(keys)
    found = ask(contrast_of, view.recipe, view.selected(selection), _against(view, selection, kept))
    frame = pl.DataFrame([vars(feature) for feature in found.features])
    return dcc.send_bytes(lambda stream: write_csv(frame, stream), "differences.csv")


clientside_callback(
    "(keep, selection) => keep ? selection : null",
    Output("against", "data"),
    Input("keep", "checked"),
    State("selection", "data"),
    prevent_initial_call=True,
)
