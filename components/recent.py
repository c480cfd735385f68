"""The workspaces that this browser has worked in. Only the browser keeps the list."""

from datetime import date
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, clientside_callback, ctx, dcc, html, no_update
from dash.exceptions import PreventUpdate

from ..core.reading.names import counted
from ..core.storage.recipe import Recipe
from ..core.storage.workspace import Workspace
from .view import Keys, View, services
from .widgets import clicked, labelled, table

MOST = 50


def layout() -> list[Any]:
    explanation = (
        "A workspace is your data with its roles, panels, labels and drill-downs. It saves itself, "
        "and whoever has its link can open it. Drop a downloaded one on any Triptych to open it."
    )
    dialog = dmc.Modal(
        [
            html.P(explanation, className="hint"),
            html.Div(id="recent-list", className="scrolls"),
        ],
        id="workspaces",
        title="Your workspaces",
        size="xl",
        classNames={"body": "more"},
        closeButtonProps=labelled("Close"),
    )
    return [
        dmc.Button("Workspaces", id="open-workspaces", variant="default"),
        dialog,
        dcc.Store(id="recent", storage_type="local"),
    ]


def _line(entry: dict[str, str], workspace: Workspace, current: bool) -> list[Any]:
    link = html.A(entry["name"], href=f"?w={workspace.id}", className="link")
    holds = ", ".join([counted(len(workspace.panels), "panel"), *workspace.labels])
    delete = dcc.ConfirmDialogProvider(
        html.Button("Delete", className="link danger"),
        id={"type": "delete", "workspace": workspace.id},
        message=f"Delete {entry['name']}, with its labels and its copy of the data?",
    )
    download = html.A("Download", href=f"api/workspaces/{workspace.id}", className="link")
    return [html.Span([link, " (open now)" * current]), holds, entry["seen"], download, delete]


@callback(
    Output("recent", "data"),
    Input("view", "data"),
    Input("labels-changed", "data"),
    Input("open-workspaces", "n_clicks"),
    State("recent", "data"),
)
def remember(keys: Keys, _: Any, __: int, recent: list[dict[str, str]] | None) -> list[dict]:
    view = View.of(keys)
    workspace = view.workspace
    touched = workspace.recipe.uploads or workspace.labels or workspace.trail
    if not touched and ctx.triggered_id != "open-workspaces":  # a glance at an example
        raise PreventUpdate
    entry = {"id": workspace.id, "name": view.dataset.name, "seen": date.today().isoformat()}
    return [entry, *(each for each in recent or () if each["id"] != workspace.id)][:MOST]


@callback(
    Output("recent-list", "children"),
    Input("recent", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def list_recent(recent: list[dict[str, str]] | None, keys: Keys | None) -> html.Table:
    stored, current = services().store.workspaces, keys and keys["workspace"]
    kept = [entry for entry in recent or () if stored.has(entry["id"])]
    lines = (_line(entry, stored.load(entry["id"]), entry["id"] == current) for entry in kept)
    return table(("Data", "Holds", "Last opened", "As a file", "For good"), lines)


@callback(
    Output("recent", "data", allow_duplicate=True),
    Output("url", "search", allow_duplicate=True),
    Input({"type": "delete", "workspace": ALL}, "submit_n_clicks"),
    State("recent", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def delete(_: list[int], recent: list[dict[str, str]], keys: Keys) -> tuple[list, Any]:
    name, store = clicked()["workspace"], services().store
    store.delete(store.workspaces.load(name))
    others = [entry for entry in recent if entry["id"] != name]
    if name != keys["workspace"]:
        return others, no_update
    return others, View.new(Workspace(Recipe(example="digits"))).link


clientside_callback(
    "() => true",
    Output("workspaces", "opened"),
    Input("open-workspaces", "n_clicks"),
    prevent_initial_call=True,
)
