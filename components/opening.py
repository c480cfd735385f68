"""Open data and Examples. Each opens a new workspace, so Back returns to the one before."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, callback, ctx, dcc, html

from ..core.errors import InputError
from ..core.reading import EXAMPLES, Limits
from ..core.storage.archive import workspace_for
from ..core.storage.recipe import Recipe
from ..core.storage.workspace import Workspace
from .browser import in_browser
from .view import View, services
from .widgets import labelled, menu, opener

HINT = "Choose files, or drop or paste them anywhere on the page"


def layout() -> list[Any]:
    examples = [
        dmc.MenuItem(
            [html.Div(example.title), html.Div(example.help, className="hint")],
            id={"type": "example", "name": name},
        )
        for name, example in EXAMPLES.items()
    ]
    return [
        html.Div(dmc.Button("Open data"), id="upload", title=HINT),
        menu(opener("Examples"), examples, position="bottom-start", width=340),
        dcc.Store(id="file-limit", data=Limits.from_environment().file_bytes),
        dcc.Store(id="uploaded"),
    ]


def busy() -> html.Div:
    """Shown over the maps while files are sent and read."""
    return html.Div(
        [html.Span(id="busy-text"), html.Progress(id="busy-bar", max=1, **labelled("Progress"))],
        id="busy",
        className="busy",
        role="status",
        hidden=True,
    )


def busy_with(doing: str) -> list[tuple[Output, Any, Any]]:
    """A slow callback's `running` argument."""
    return [
        (Output("busy", "hidden"), False, True),
        (Output("busy-text", "children"), doing, ""),
        (Output("busy-bar", "value"), None, None),
    ]


READING = busy_with("Reading the data")


def upload_of(uploaded: dict[str, str]) -> str:
    """From what the browser reports once it has sent files."""
    if "error" in uploaded:
        raise InputError(uploaded["error"])
    return uploaded["upload"]


@callback(
    Output("url", "search"),
    Output("alert", "children"),
    Input("uploaded", "data"),
    Input({"type": "example", "name": ALL}, "n_clicks"),
    running=READING,
    prevent_initial_call=True,
)
def open_data(uploaded: dict[str, str], _: list[int]) -> tuple[str, None]:
    if ctx.triggered_id != "uploaded":
        return View.new(Workspace(Recipe(example=ctx.triggered_id["name"]))).link, None
    recipe, store = Recipe(upload=upload_of(uploaded)), services().store
    view = View.new(workspace_for(store, recipe))
    store.discard_unused(recipe.upload)  # an archive has served once it is unpacked
    return view.link, None


in_browser("acceptUploads", Input("file-limit", "data"))
