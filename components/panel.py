"""A panel: one map with its tools, its progress and its settings."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, MATCH, Input, Output, State, callback, dcc, html

from ..core.methods import METHODS
from .browser import in_browser
from .controls import control, is_main
from .view import Keys, View
from .widgets import icon_button

TOOLS = {
    "turn": "Drag to turn the map",
    "lasso": "Drag to select with a lasso; hold Shift to add",
    "select": "Drag to select with a box; hold Shift to add",
    "pan": "Drag to move the map; scroll to zoom",
    "reset": "Show the whole map",
}


def layout() -> html.Div:
    return html.Div(id="panels", className="panels")


def part(kind: str, panel: Any) -> dict[str, Any]:
    return {"type": kind, "panel": panel}


def panel(view: View, key: str) -> html.Section:
    saved, shape = view.workspace.panels[key], view.dataset.matrix.values.shape
    method = METHODS[saved.method]
    main: list[Any] = []
    rarer: list[Any] = []
    for setting in method.settings:
        made = control(key, setting, saved.settings.get(setting.name), shape)
        (main if is_main(setting) else rarer).append(made)
    name = f"panel-{view.workspace.id}-{view.workspace.recipe.key}-{key}"
    tools = [icon_button(tool, hint, **{"data-use": tool}) for tool, hint in TOOLS.items()]
    header = [
        html.H2(method.title, title=method.help),
        html.Div(tools, className="tools"),
        _more(f"More {method.title} settings", [html.P(method.help, className="hint"), *rarer]),
    ]
    attributes: dict[str, Any] = {"data-method": method.name, "data-state": "running"}
    return html.Section(
        [
            html.Header(header),
            html.Div([html.Div(className="map"), _status(method.title)], className="stage"),
            html.Div(id=part("scores", key), className="scores"),
            html.Div(main, className="controls"),
            html.P(className="capped hint"),
            dcc.Store(part("home", key), data={"element": name, "key": key, "view": view.keys}),
            dcc.Store(part("done", key)),
        ],
        id=name,
        key=name,
        className="panel",
        **attributes,
    )


def _more(label: str, content: list[Any]) -> dmc.Popover:
    return dmc.Popover(
        [
            dmc.PopoverTarget(icon_button("more", label)),
            dmc.PopoverDropdown(content, className="more"),
        ],
        position="bottom-end",
        width=330,
        shadow="md",
        trapFocus=True,
        returnFocus=True,
    )


def _status(title: str) -> html.Div:
    label: dict[str, Any] = {"aria-label": f"{title} progress"}
    return html.Div(
        [
            html.Span(className="message"),
            html.Progress(max=1, **label),
            html.Button("Stop", className="stop"),
            html.Button("Run again", className="again"),
        ],
        className="status",
    )


@callback(Output("panels", "children"), Input("view", "data"))
def show_panels(keys: Keys) -> list[html.Section]:
    view = View.of(keys)
    return [panel(view, key) for key in view.workspace.panels]


# A setting goes from its control straight to the route for frames, with no callback between.
_settings = {"type": "setting", "panel": MATCH, "name": ALL}
in_browser(
    "follow",
    Output(part("done", MATCH), "data"),
    Input(_settings, "value"),
    Input(part("home", MATCH), "data"),
    State(_settings, "id"),
)
