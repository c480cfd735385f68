"""The Export menu."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, clientside_callback, dcc, html

from .. import colour
from ..view import Done, Focus, Keys, Rows, View, ask
from ..widgets import clicked, menu, opener, part
from . import for_model, recipe
from .order import Order, exported
from .shown import file_stem, finished_runs

SECTIONS = {
    "Figure": [("png", "all", "PNG for print"), ("svg", "all", "SVG for editing")],
    "Linked maps": [("html", "all", "HTML that works offline")],
    "Coordinates and labels": [
        ("csv", "all", "All rows as CSV"),
        ("parquet", "all", "All rows as Parquet"),
        ("csv", "selected", "Selection as CSV"),
        ("parquet", "selected", "Selection as Parquet"),
    ],
}


def layout() -> html.Div:
    items: list[Any] = []
    for heading, files in SECTIONS.items():
        items.append(dmc.MenuLabel(heading))
        items += [dmc.MenuItem(title, id=_item(kind, rows)) for kind, rows, title in files]
    items += [
        dmc.MenuDivider(),
        dmc.MenuItem("Components for a model…", id="open-components"),
        dmc.MenuItem("Recipe…", id="open-recipe"),
    ]
    parts = [dcc.Download(id="export-file"), for_model.layout(), recipe.layout()]
    return html.Div([menu(opener("Export"), items), *parts])


def _item(kind: Any, rows: Any) -> dict[str, Any]:
    return {"type": "export", "kind": kind, "rows": rows}


def _order(
    view: View, dones: list[Done | None], choice: str, safe: bool, focus: Focus | None
) -> Order:
    runs, own = finished_runs(view, dones), {}
    for key, run in runs.items():
        chosen = colour.offered(view.dataset, view.panel(key).colour_by)
        if chosen or choice == colour.RELIABILITY:
            done: Done = {"panel": key, "settings": dict(run.settings), "view": view.keys}
            own[key] = colour.colouring(view, chosen or choice, safe, focus, done)
    shared = colour.colouring(view, choice, safe, focus)
    return Order(view.workspace, runs, shared, own, colour.column_of(choice))


@callback(
    Output("export-file", "data"),
    Input(_item(ALL, ALL), "n_clicks"),
    State("view", "data"),
    State("selection", "data"),
    State(part("done", ALL), "data"),
    State("colour-by", "value"),
    State("safe-colours", "checked"),
    State("focus", "data"),
    running=[(Output("export", "loading"), True, False)],
    prevent_initial_call=True,
)
def download(_: list[int], keys: Keys, selection: Rows | None, *screen: Any) -> Any:
    item, view = clicked(), View.of(keys)
    rows = view.selected(selection) if item["rows"] == "selected" else None
    name = f"{file_stem(view)}-{'maps' if rows is None else 'selection'}.{item['kind']}"
    return dcc.send_bytes(ask(exported, _order(view, *screen), item["kind"], rows), name)


clientside_callback(
    "(selection, items) => items.map(() => !selection)",
    Output(_item(ALL, "selected"), "disabled"),
    Input("selection", "data"),
    State(_item(ALL, "selected"), "id"),
)
