"""The Sweep tab: a grid of scored thumbnails. A click on one gives its settings to the panel."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, MATCH, Input, Output, State, callback, dcc, html, set_props
from dash.exceptions import PreventUpdate

from ...core.jobs.questions import scores_of
from ...core.memo import key_of
from ...core.methods import METHODS
from ...core.sweeps import RULE, described, sliders, suggested, variations
from ..browser import in_browser
from ..meanings import MEANINGS, UNDER_THE_MAP
from ..scores import meter, run_of
from ..view import Done, Keys, View, ask
from ..widgets import part
from .shown import maps_for

SEEDS = ":seeds"


def layout() -> list[Any]:
    select = dmc.Select(id="swept", label="Try", className="inline wide", allowDeselect=False)
    hint = html.Span("Click a map to give its settings to the panel.", className="hint")
    return [
        html.Div([select, hint], className="actions"),
        html.P(id="suggestion", className="advice"),
        html.Div(id="sweep", className="sweep"),
        dcc.Store(id="sweep-plan"),
        dcc.Store(id="sweep-finished"),
    ]


def _cell(sweep: str, index: int, title: str) -> html.Button:
    content = [
        html.Canvas(),
        html.B(title),
        html.Span(id=part("cell-scores", index), className="figures"),
        dcc.Store(part("cell-done", index)),
    ]
    return html.Button(content, id=f"{sweep}-{index}", className="cell card")


@callback(
    Output("swept", "data"),
    Output("swept", "value"),
    Input(part("home", ALL), "data"),
    State("swept", "value"),
    prevent_initial_call=True,
)
def offer(homes: list[dict[str, Any]], before: str | None) -> tuple[list[dict], str | None]:
    if not homes:
        raise PreventUpdate
    workspace, options = View.of(homes[0]["view"]).workspace, {}
    for key, panel in workspace.panels.items():
        if panel.method in METHODS and (swept := sliders(METHODS[panel.method])):
            names = " by ".join(setting.label.lower() for setting in swept)
            options[key] = f"{workspace.title(key)}: {names}"
            options[key + SEEDS] = f"{workspace.title(key)}: seeds"
    data = [{"value": value, "label": label} for value, label in options.items()]
    return data, before if before in options else next(iter(options), None)


@callback(
    Output("sweep", "children"),
    Output("sweep-plan", "data"),
    Input("tabs", "value"),
    Input("swept", "value"),
    maps_for("sweep"),
    State("sweep-plan", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def plan(tab: str, swept: str | None, dones: list[Done | None], before: Any, keys: Keys) -> tuple:
    key, cells, planned = (swept or "").removesuffix(SEEDS), [], None
    done = next((each for each in dones or () if each and each["panel"] == key), None)
    if tab == "sweep" and done and done["view"] == keys:
        view = View.of(keys)
        method = METHODS[view.panel(key).method]
        grid = variations(method, done["settings"], view.dataset.matrix, seeds=swept != key)
        titles = [described(method, variation) for variation in grid]
        planned = {**done, "settings": done["settings"] | grid[0], "grid": grid, "titles": titles}
        planned["name"] = name = f"sweep-{key_of(planned)}"
        cells = [_cell(name, index, title) for index, title in enumerate(titles)]
    if planned == before:  # as when a cell has just been adopted
        raise PreventUpdate
    return cells, planned


@callback(
    Output(part("cell-scores", MATCH), "children"),
    Input(part("cell-done", MATCH), "data"),
    prevent_initial_call=True,
)
def score_cell(done: Done | None) -> list[Any]:
    run = run_of(done)
    scores = ask(scores_of, run, run.recipe)
    return [
        html.Span(
            [html.Span(MEANINGS[name][0], className="hint"), meter(name, getattr(scores, name))]
        )
        for name in UNDER_THE_MAP
    ]


@callback(
    Output("suggestion", "children"),
    Input("sweep-finished", "data"),
    State("sweep-plan", "data"),
    prevent_initial_call=True,
)
def suggest(dones: list[Done] | None, planned: dict[str, Any] | None) -> str:
    if not dones or not planned:
        return ""
    best = suggested([ask(scores_of, run, run.recipe) for run in map(run_of, dones)])
    set_props(f"{planned['name']}-{best}", {"className": "cell card suggested"})
    return f"Suggested: {planned['titles'][best].lower()}. {RULE}"


in_browser("sweep", Input("sweep-plan", "data"), prevent_initial_call=True)
