"""A panel: one map with its tools, its progress, its scores and its settings."""

import secrets
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, MATCH, Input, Output, State, dcc, html

from ..core.methods import METHODS
from . import biplot, colour
from .browser import in_browser
from .controls import control, is_main
from .map_figure import TOOLS
from .view import View
from .widgets import icon_button, labelled, opener, part, popover

# Settings open over the next panel, so that the map they change stays in sight.
BESIDE: dict[str, Any] = {
    "position": "right-start",
    "middlewares": {"flip": {"fallbackPlacements": ["left-start", "bottom-end"]}, "shift": True},
}
IMPORTED_HELP = "Coordinates that came with the data."


def panel(view: View, key: str) -> html.Div:
    """A removed panel leaves its holder: if the later ones moved up, React would rebuild them."""
    holder = f"holder-{secrets.token_hex(8)}"
    return html.Div(_section(view, key, holder), id=holder, className="holder")


def _section(view: View, key: str, holder: str) -> html.Section:
    saved, title = view.panel(key), view.workspace.title(key)
    method, shape = METHODS.get(saved.method), view.dataset.matrix.hosts.values.shape
    main: list[Any] = []
    rarer: list[Any] = []
    for setting in method.settings if method else ():
        made = control(key, setting, saved.settings.get(setting.name), shape)
        (main if is_main(setting) else rarer).append(made)
    if saved.method == "pca":
        main.append(biplot.layout(key))
    about = method.help if method else IMPORTED_HELP
    actions = [
        dmc.Button(verb.title(), id=part(verb, key), variant="default")
        for verb in ("duplicate", "remove")
    ]
    more = [
        html.P(about, className="hint"),
        html.Div(actions, className="inline"),
        colour.own_control(view, key),
        *rarer,
    ]
    tools = [icon_button(tool, hint, **{"data-use": tool}) for tool, hint in TOOLS.items()]
    header = [
        html.H2(title, title=about),
        html.Div(tools, className="tools"),
        popover(opener(f"More {title} settings", "more"), more, width=330, **BESIDE),
    ]
    name = f"{holder}-panel"
    attributes: dict[str, Any] = {"data-method": saved.method, "data-state": "running"}
    return html.Section(
        [
            html.Header(header),
            html.Div([html.Div(className="map"), _status(title)], className="stage"),
            colour.legend(),
            html.Div(id=part("scores", key), className="scores"),
            html.Div(main, className="controls"),
            html.P(className="capped hint"),
            html.P(id=part("survey", key), className="survey hint"),
            dcc.Store(
                part("home", key),
                data={
                    "element": name,
                    "holder": holder,
                    "key": key,
                    "title": title,
                    "view": view.keys,
                },
            ),
            *(dcc.Store(part(store, key)) for store in ("done", "colour-request", "colouring")),
        ],
        id=name,
        className="panel",
        **attributes,
    )


def _status(title: str) -> html.Div:
    return html.Div(
        [
            html.Span(className="message"),
            html.Progress(max=1, **labelled(f"{title} progress")),
            html.Button("Stop", className="stop"),
            html.Button("Run again", className="again"),
        ],
        className="status",
    )


# A setting goes from its control straight to the route for frames, with no callback between.
_settings = {"type": "setting", "panel": MATCH, "name": ALL}
in_browser(
    "follow",
    Output(part("done", MATCH), "data"),
    Input(_settings, "value"),
    Input(part("home", MATCH), "data"),
    State(_settings, "id"),
)
