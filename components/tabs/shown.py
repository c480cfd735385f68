"""What the tabs have in common."""

from dash.exceptions import PreventUpdate

from ..view import Keys, View


def view_if(shown: bool, keys: Keys) -> View:
    """A hidden tab's callbacks end here."""
    if not shown:
        raise PreventUpdate
    return View.of(keys)
