"""A hidden tab does no work."""

from dash import ALL, Input, Output, clientside_callback, dcc
from dash.exceptions import PreventUpdate

from ..view import Keys, View
from ..widgets import part

ABOUT_MAPS = ["selection", "quality", "features", "sweep"]


def stores() -> list[dcc.Store]:
    return [dcc.Store(id=f"{tab}-maps") for tab in ABOUT_MAPS]


def maps_for(tab: str) -> Input:
    """Every panel's `done`, but only while the tab is on show: a request costs the page 20 ms."""
    return Input(f"{tab}-maps", "data")


def view_if(shown: bool, keys: Keys) -> View:
    """A hidden tab's other callbacks end here."""
    if not shown:
        raise PreventUpdate
    return View.of(keys)


clientside_callback(
    f"""(shown, selection, dones) => {ABOUT_MAPS}.map((tab) =>
        tab === shown && (tab !== "selection" || selection) ? dones : dash_clientside.no_update)""",
    [Output(f"{tab}-maps", "data") for tab in ABOUT_MAPS],
    Input("tabs", "value"),
    Input("selection", "data"),
    Input(part("done", ALL), "data"),
    Input("view", "data"),
    prevent_initial_call=True,
)
