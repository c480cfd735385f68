"""The Features tab: how much each principal component holds, and what it is made of."""

from typing import Any

import numpy as np
from dash import Output, State, callback, dcc, html

from ...core.jobs.questions import components_of
from ...core.methods import Components
from ...core.methods.pca import axes_of
from ..chart import HIGH, LOW, graph, titled
from ..view import Done, Keys, View, ask
from ..widgets import bar, card, colours_by, table
from .shown import maps_for

MOST_FEATURES = 10


def layout() -> html.Div:
    return html.Div(id="features", className="cards")


def _scree(components: Components) -> dcc.Graph:
    numbers = np.arange(1, len(components.shares) + 1)
    traces = [
        {"name": "Its own", "type": "bar", "x": numbers, "y": components.shares},
        {
            "name": "Cumulative",
            "x": numbers,
            "y": components.shares.cumsum(),
            "mode": "lines+markers",
        },
    ]
    y = titled("Share of the variance", tickformat=".0%", hoverformat=".1%", range=[0, 1.03])
    return graph(traces, titled("Principal component", dtick=len(numbers) // 12 + 1), y, height=320)


def _loadings(components: Components, axis: int, names: tuple[str, ...], known: set[str]) -> Any:
    weights = components.loadings[axis]
    lines = [
        (
            colours_by(names[i], f"pc{axis}") if names[i] in known else names[i],
            bar(weights[i] / (np.abs(weights).max() or 1), HIGH if weights[i] > 0 else LOW),
            f"{weights[i]:+.2f}",
        )
        for i in np.argsort(-np.abs(weights), kind="stable")[:MOST_FEATURES]
    ]
    return card(
        f"What PC{axis + 1} is made of",
        table(("Feature", "Weight", "Loading"), lines),
        hint=f"It holds {components.shares[axis]:.1%} of the variance. Click a feature to see it.",
    )


@callback(
    Output("features", "children"),
    maps_for("features"),
    State("view", "data"),
    prevent_initial_call=True,
)
def show_components(dones: list[Done | None], keys: Keys) -> list[Any]:
    view = View.of(keys)
    on_show = (axes_of(run.settings) for run in view.runs(dones).values() if run.method == "pca")
    axes = list(dict.fromkeys(next(on_show, [0, 1])))
    components = ask(components_of, view.recipe, max(axes) + 1)
    names, known = view.dataset.matrix_features, set(view.dataset.features)
    hint = "The fewer components it takes to near 100%, the more of the data PCA can show."
    return [
        card("Variance by component (scree plot)", _scree(components), hint=hint),
        *(_loadings(components, axis, names, known) for axis in axes),
    ]
