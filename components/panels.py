"""The row of panels: adding, duplicating and removing them."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, Patch, State, callback, html, no_update, set_props

from ..core.errors import InputError
from ..core.methods import METHODS
from ..core.preparing import Role
from ..core.storage.workspace import IMPORTED, Panel
from . import guests
from .browser import in_browser
from .colour import SEARCHABLE
from .opening import READING
from .panel import panel
from .view import Keys, View
from .widgets import clicked, labelled, menu, opener, part


def layout() -> html.Div:
    return html.Div(id="panels", className="panels")


def adder() -> html.Div:
    items = [
        dmc.MenuLabel("Add a panel"),
        html.Div(id="addable"),
        dmc.MenuItem("Two columns…", id="open-import"),
        dmc.MenuLabel("Place on these maps"),
        guests.menu_item(),
    ]
    dialog = dmc.Modal(
        [
            html.P("Coordinates made elsewhere are scored as any other map.", className="hint"),
            dmc.Select(id="import-x", label="Horizontal", **SEARCHABLE),
            dmc.Select(id="import-y", label="Vertical", **SEARCHABLE),
            dmc.Switch(id="import-apart", label="Leave them out of the features", checked=True),
            dmc.Button("Add the panel", id="import"),
        ],
        id="importing",
        title="A panel from two columns",
        classNames={"body": "more"},
        closeButtonProps=labelled("Close"),
    )
    return html.Div([menu(opener("Add a panel or rows", "add"), items), dialog, guests.layout()])


def _added(view: View, new: Panel) -> Patch:
    with view.editing() as workspace:
        key = workspace.add(new)
    panels = Patch()
    panels.append(panel(view, key))
    return panels


@callback(Output("panels", "children"), Output("addable", "children"), Input("view", "data"))
def show_panels(keys: Keys) -> tuple[list[Any], list[Any]]:
    view = View.of(keys)
    titles = {name: method.title for name, method in METHODS.items()}
    titles |= {str(i): f"{name}, from the file" for i, name in enumerate(view.dataset.stored_maps)}
    items = [dmc.MenuItem(title, id=part("add", name)) for name, title in titles.items()]
    return (
        [panel(view, key) for key in view.workspace.panels],
        items,
    )


@callback(
    Output("panels", "children", allow_duplicate=True),
    Input(part("add", ALL), "n_clicks"),
    Input(part("duplicate", ALL), "n_clicks"),
    Input(part("remove", ALL), "n_clicks"),
    State(part("home", ALL), "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def rearrange(_: list, __: list, ___: list, homes: list[dict[str, Any]], keys: Keys) -> Any:
    button, view = clicked(), View.of(keys)
    name = button["panel"]
    if button["type"] == "duplicate":
        return _added(view, replace(view.panel(name)))
    if button["type"] == "add" and name in METHODS:
        return _added(view, Panel(name))
    if button["type"] == "add":
        return _added(view, Panel(IMPORTED, source=[list(view.dataset.stored_maps)[int(name)]]))
    with view.editing() as workspace:
        if list(workspace.panels) == [name]:
            raise InputError("The last panel stays. Add another before you remove it.")
        workspace.panels.pop(name, None)
    holder = next(home["holder"] for home in homes if home["key"] == name)
    set_props(holder, {"children": None})
    return no_update


@callback(
    Output("importing", "opened"),
    Output("import-x", "data"),
    Output("import-y", "data"),
    Input("open-import", "n_clicks"),
    State("view", "data"),
    prevent_initial_call=True,
)
def offer_columns(_: int, keys: Keys) -> tuple[bool, Any, Any]:
    clicked()
    numeric = View.of(keys).dataset.table.numeric
    return True, numeric, numeric


@callback(
    Output("panels", "children", allow_duplicate=True),
    Output("view", "data", allow_duplicate=True),
    Output("importing", "opened", allow_duplicate=True),
    Input("import", "n_clicks"),
    State("import-x", "value"),
    State("import-y", "value"),
    State("import-apart", "checked"),
    State("view", "data"),
    running=READING,
    prevent_initial_call=True,
)
def import_columns(_: int, x: str | None, y: str | None, apart: bool, keys: Keys) -> tuple:
    view = View.of(keys)
    if x not in view.dataset.table.position or y not in view.dataset.table.position:
        raise InputError("Choose a column for each axis.")
    source = [str(x), str(y)]
    roles: dict[str, Role] = {n: "ignored" for n in source if apart and n in view.dataset.features}
    if not roles:
        return _added(view, Panel(IMPORTED, source=source)), no_update, False
    choices = replace(view.recipe.choices, roles={**view.recipe.choices.roles, **roles})
    view = view.remade(replace(view.recipe, choices=choices))
    _added(view, Panel(IMPORTED, source=source))
    return no_update, view.keys, False


in_browser("dropRemovedPanels", Input(part("home", ALL), "data"), prevent_initial_call=True)
