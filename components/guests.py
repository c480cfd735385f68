"""Placing a second file's rows on the maps. It opens a new workspace, so Back takes them off."""

from dataclasses import replace

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html

from .browser import in_browser
from .opening import READING, upload_of
from .view import Keys, View, services


def layout() -> html.Div:
    return html.Div([html.Div(id="guests"), dcc.Store(id="guests-uploaded")], hidden=True)


def menu_item() -> dmc.MenuItem:
    hint = html.Div("Shown as diamonds. No old point moves.", className="hint")
    return dmc.MenuItem([html.Div("Rows from a second file…"), hint], id="choose-guests")


@callback(
    Output("url", "search", allow_duplicate=True),
    Input("guests-uploaded", "data"),
    State("view", "data"),
    running=READING,
    prevent_initial_call=True,
)
def place(uploaded: dict[str, str], keys: Keys) -> str:
    workspace, store = View.of(keys).workspace, services().store
    recipe = replace(workspace.recipe, guests=upload_of(uploaded))
    with store.trying(recipe):
        dataset = services().desk.dataset(recipe.whole)
    return View.new(store.hosting(replace(workspace, recipe=recipe), dataset)).link


in_browser("chooseGuests", Input("choose-guests", "n_clicks"), prevent_initial_call=True)
