"""Is this group real? The verdict on the selection, with a picture of the evidence."""

from typing import Any

import numpy as np
from dash import Input, Output, State, callback, dcc, html

from ...core.analysis.verdict import Evidence
from ...core.jobs.questions import verdict_on
from ..chart import OTHERS, SELECTED, graph, titled
from ..view import Keys, Rows, ask
from ..widgets import card
from .shown import view_if

BINS = 40


def layout() -> html.Div:
    return card("Is this group real?", html.Div(id="verdict"))


def _picture(evidence: Evidence) -> dcc.Graph:
    both = np.concatenate([evidence.selected, evidence.around])
    edges = np.histogram_bin_edges(both, BINS, tuple(np.quantile(both, [0.002, 0.998])))
    sides = ("Rows around it", evidence.around, OTHERS), ("Selection", evidence.selected, SELECTED)
    traces = [
        {
            "name": name,
            "type": "bar",
            "x": (edges[1:] + edges[:-1]) / 2,
            "y": np.histogram(values.clip(edges[0], edges[-1]), edges)[0],
            "marker": {"color": colour},
            "hoverinfo": "y+name",
        }
        for name, values, colour in sides
    ]
    x = titled("Standard deviations across its weakest border")
    return graph(traces, x, titled("Rows"), barmode="stack", bargap=0.05, height=190)


@callback(
    Output("verdict", "children"),
    Input("tabs", "value"),
    Input("selection", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def show_verdict(tab: str, selection: Rows | None, keys: Keys) -> list[Any]:
    view = view_if(tab == "selection" and bool(selection), keys)
    verdict = ask(verdict_on, view.recipe, view.selected(selection))
    word, colon, reason = verdict.sentence.partition(":")
    sentence = html.P([html.B(word + colon), reason], className=f"verdict {verdict.verdict}")
    return [sentence, verdict.evidence and _picture(verdict.evidence)]
