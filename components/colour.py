"""Colour by, and the one legend that serves every panel."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html

from ..core.analysis.colouring import classes_of, main_label, placed_column, shades_of
from ..core.preparing import Dataset
from . import palettes
from .browser import in_browser
from .view import Keys, View, board

NONE = "none"


def layout() -> list[Any]:
    return [
        dmc.Select(
            id="colour-by",
            label="Colour by",
            className="inline",
            searchable=True,
            allowDeselect=False,
            limit=200,
            nothingFoundMessage="No such column",
            maxDropdownHeight=420,
            comboboxProps={"width": 280, "position": "bottom-start"},
        ),
        html.Div(id="legend", className="legend", role="group", **{"aria-label": "Legend"}),
        dcc.Store(id="colouring"),
    ]


def of_column(name: str) -> str:
    return f"column:{name}"


def choices(dataset: Dataset) -> list[dict[str, Any]]:
    """Ids are left out: a colour for each row says nothing."""
    listed = {*dataset.labels, *dataset.ids}
    numeric = [name for name in dataset.table.numeric if name not in listed]
    sections = {
        "Labels": {of_column(name): name for name in dataset.labels} | {NONE: "Nothing"},
        "Checks": {of_column(name): name for name in dataset.measures},
        "Columns": {of_column(name): name for name in numeric},
    }
    return [
        {
            "group": group,
            "items": [{"value": value, "label": name} for value, name in items.items()],
        }
        for group, items in sections.items()
        if items
    ]


def colouring(dataset: Dataset, choice: str, safe: bool) -> dict[str, Any]:
    if choice == NONE:
        return palettes.plain(len(dataset.placed))
    name = choice.removeprefix(of_column(""))
    column = placed_column(dataset, name)
    if dataset.is_category(name):
        return palettes.by_class(name, classes_of(column), safe)
    return palettes.by_value(name, shades_of(column.to_numpy()))


@callback(Output("colour-by", "data"), Output("colour-by", "value"), Input("view", "data"))
def offer(keys: Keys) -> tuple[list[dict[str, Any]], str]:
    view = View.of(keys)
    offered, label = choices(view.dataset), main_label(view.dataset)
    if any(item["value"] == view.workspace.colour_by for each in offered for item in each["items"]):
        return offered, str(view.workspace.colour_by)
    return offered, NONE if label is None else of_column(label)


@callback(
    Output("colouring", "data"),
    Input("colour-by", "value"),
    Input("safe-colours", "checked"),
    State("view", "data"),
    prevent_initial_call=True,
)
def recolour(choice: str, safe: bool, keys: Keys) -> dict[str, Any]:
    sent = colouring(View.of(keys).dataset, choice, safe)
    with board().store.workspaces.editing(keys["workspace"]) as workspace:
        workspace.colour_by = choice
    return {"view": keys, "shared": sent}


in_browser("colour", Input("colouring", "data"), prevent_initial_call=True)
