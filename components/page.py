"""The page, as a view of the workspace that its link names."""

from urllib.parse import parse_qs

import dash_mantine_components as dmc
from dash import Input, Output, callback, clientside_callback, dcc, html

from ..core.errors import InputError
from . import alert, colour, find, header, opening, panels, review, scores, tabs, trail
from .browser import in_browser
from .view import Keys, View, services

SMALL = ("Button", "Select", "NumberInput", "TextInput", "SegmentedControl", "Switch")
THEME = {
    "primaryColor": "indigo",
    "primaryShade": {"light": 7, "dark": 7},
    "fontFamily": "Inter, system-ui, sans-serif",
    "defaultRadius": "md",
    "components": {
        **{name: {"defaultProps": {"size": "xs"}} for name in SMALL},
        "Menu": {"defaultProps": {"withInitialFocusPlaceholder": False}},  # not valid in a menu
    },
}


def layout() -> dmc.MantineProvider:
    toolbar = [
        trail.layout(),
        colour.layout(),
        find.layout(),
        colour.legend(id="legend"),
        panels.adder(),
    ]
    return dmc.MantineProvider(
        [
            dcc.Location(id="url", refresh=False),
            dcc.Store(id="view"),
            header.layout(),
            html.Main(
                [
                    html.Div(
                        [alert.layout(), alert.cut_off(), opening.busy()], className="notices"
                    ),
                    html.Div(toolbar, className="toolbar"),
                    panels.layout(),
                    scores.layout(),
                    tabs.layout(),
                ]
            ),
            review.layout(),
        ],
        id="provider",
        theme=THEME,
        defaultColorScheme="auto",
    )


@callback(Output("view", "data"), Input("url", "search"), running=opening.READING)
def open_workspace(search: str) -> Keys:
    for name in parse_qs(search.lstrip("?")).get("w", []):
        try:
            return View(services().store.workspaces.load(name)).keys
        except InputError as error:
            alert.on_error(error)
    return View.new(services().first).keys


in_browser("open", Input("view", "data"))
clientside_callback(
    "(theme) => theme === 'auto' ? null : theme",
    Output("provider", "forceColorScheme"),
    Input("theme", "value"),
)
