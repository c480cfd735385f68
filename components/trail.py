"""Digging in: mapping the selection alone, or all but it, with a breadcrumb back."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import ALL, Input, Output, State, callback, ctx, html

from ..core.storage.workspace import Step
from .view import Keys, Rows, View, services
from .widgets import clicked, labelled


def layout() -> html.Nav:
    return html.Nav(id="trail", className="trail", **labelled("Rows on show"))


def buttons() -> list[dmc.Button]:
    return [
        dmc.Button("Map only these", id="map-only", variant="default"),
        dmc.Button("Map the rest", id="map-rest", variant="default"),
    ]


@callback(Output("trail", "children"), Input("view", "data"))
def show_trail(keys: Keys) -> list[Any]:
    workspace = View.of(keys).workspace
    titles = ["All rows", *(step.title for step in workspace.trail)] if workspace.trail else []
    return [
        html.B(title)
        if depth == workspace.depth
        else html.Button(title, id={"type": "crumb", "depth": depth}, className="link")
        for depth, title in enumerate(titles)
    ]


@callback(
    Output("view", "data", allow_duplicate=True),
    Input("map-only", "n_clicks"),
    Input("map-rest", "n_clicks"),
    State("selection", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def drill(_: int, __: int, selection: Rows | None, keys: Keys) -> Keys:
    view, only = View.of(keys), ctx.triggered_id == "map-only"
    placed, chosen = view.dataset.placed, view.selected(selection)
    subset = services().store.arrays.store(placed[chosen] if only else np.delete(placed, chosen))
    services().desk.dataset(replace(view.recipe, subset=subset))  # refuses too few rows
    title = f"{'Selection' if only else 'All but selection'} {view.workspace.depth + 1}"
    with view.editing() as workspace:
        workspace.drill(Step(title, subset))
    return View(workspace).keys


@callback(
    Output("view", "data", allow_duplicate=True),
    Input({"type": "crumb", "depth": ALL}, "n_clicks"),
    State("view", "data"),
    prevent_initial_call=True,
)
def go_to(_: list[int], keys: Keys) -> Keys:
    depth, view = clicked()["depth"], View.of(keys)
    subset = view.workspace.trail[depth - 1].subset if depth else None
    return view.remade(replace(view.recipe, subset=subset)).keys
