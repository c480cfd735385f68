"""Colour by, for all panels under one legend or for one panel by itself."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, MATCH, Input, Output, State, callback, clientside_callback, ctx, dcc, html
from dash.exceptions import PreventUpdate

from ..core.analysis.colouring import main_label, shades_of
from ..core.analysis.distortion import company
from ..core.jobs.questions import gaps_of, reliability_of
from ..core.preparing import Dataset
from . import palettes
from .browser import in_browser
from .view import Done, Focus, Keys, View, ask
from .widgets import clicked, labelled, part

COLUMN = "column:"
MOST_FOR_A_PANEL = 500
NONE, RELIABILITY, GAP, DISTANCE = "none", "reliability", "gap", "distance"
GAP_TITLE = "Distance to nearest row"
CHECKS = {
    RELIABILITY: "Reliability of each point",
    GAP: GAP_TITLE,
    DISTANCE: "Distance from the clicked row",
}
SEARCHABLE: dict[str, Any] = {
    "searchable": True,
    "limit": 200,
    "nothingFoundMessage": "No such column",
}


def layout() -> html.Div:
    select = dmc.Select(
        id="colour-by",
        label="Colour by",
        className="inline",
        allowDeselect=False,
        maxDropdownHeight=420,
        comboboxProps={"width": 280, "position": "bottom-start"},
        **SEARCHABLE,
    )
    return html.Div([select, dcc.Store(id="colouring")])


def legend(**more: Any) -> html.Div:
    return html.Div(className="legend", role="group", **labelled("Legend"), **more)


def own_control(view: View, key: str) -> dmc.Select:
    """A panel's own choice leaves out the columns of a table too wide to list again."""
    return dmc.Select(
        id=part("colour-by", key),
        label="Colour this panel by",
        data=choices(view.dataset, MOST_FOR_A_PANEL),
        value=offered(view.dataset, view.workspace.panels[key].colour_by),
        placeholder="As the others",
        clearable=True,
        clearButtonProps=labelled("Colour as the others"),
        comboboxProps={"withinPortal": False},
        **SEARCHABLE,
    )


def choices(dataset: Dataset, most: int | None = None) -> list[dict[str, Any]]:
    """Ids are left out: a colour for each row says nothing."""
    listed = {*dataset.labels, *dataset.ids}
    numeric = [name for name in dataset.table.numeric if name not in listed]
    sections = {
        "Labels": {COLUMN + name: name for name in dataset.labels} | {NONE: "Nothing"},
        "Checks": CHECKS | {COLUMN + name: name for name in dataset.measures},
        "Columns": {COLUMN + name: name for name in numeric[:most]},
    }
    return [
        {
            "group": group,
            "items": [{"value": value, "label": name} for value, name in items.items()],
        }
        for group, items in sections.items()
        if items
    ]


def offered(dataset: Dataset, choice: str | None) -> str | None:
    """A stored choice, if it still makes sense."""
    return (
        choice if any(i["value"] == choice for s in choices(dataset) for i in s["items"]) else None
    )


def column_of(choice: str | None) -> str | None:
    return choice.removeprefix(COLUMN) if choice and choice.startswith(COLUMN) else None


def shown_column(view: View) -> str | None:
    return column_of(offered(view.dataset, view.workspace.colour_by))


def class_column(dataset: Dataset, choice: str | None) -> str | None:
    """The label on show, or else the main one."""
    name = column_of(choice)
    return name if name is not None and dataset.is_category(name) else main_label(dataset)


def colouring(
    view: View, choice: str, safe: bool, focus: Focus | None, done: Done | None = None
) -> dict[str, Any]:
    dataset, matrix = view.dataset, view.dataset.matrix
    if (name := column_of(choice)) is not None:
        return palettes.by_column(dataset, name, safe)
    if choice == GAP:
        gaps = ask(gaps_of, view.recipe)
        return palettes.by_value(GAP_TITLE, shades_of(gaps, (gaps.min(), gaps.max())))
    if choice == DISTANCE and focus and focus["view"] == view.keys:
        distances = company(matrix, matrix.metric, focus["row"]).distances
        return palettes.by_value(CHECKS[choice], shades_of(distances))
    ends = {"ends": ("no neighbours kept", "all kept"), "ramp": palettes.VIRIDIS}
    if choice == RELIABILITY and done:
        kept = ask(reliability_of, view.run(done["panel"], done["settings"]))
        return palettes.by_value(CHECKS[choice], shades_of(kept, (0, 1))) | ends
    # Reliability differs from map to map, so the panels share only its legend.
    legends: dict[str, Any] = {RELIABILITY: ends, DISTANCE: {"hint": "Click a point on a map"}}
    return palettes.plain(matrix.rows, waiting=choice != NONE) | legends.get(choice, {})


@callback(
    Output(part("colour-by", ALL), "data"),
    Input("labels-changed", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def offer_to_panels(_: Any, keys: Keys) -> list[Any]:
    return [choices(View.of(keys).dataset, MOST_FOR_A_PANEL)] * len(ctx.outputs_list)


@callback(
    Output("colour-by", "data"),
    Output("colour-by", "value"),
    Input("view", "data"),
    Input("labels-changed", "data"),
)
def offer(keys: Keys, _: Any) -> tuple[list[dict[str, Any]], str]:
    view = View.of(keys)
    label = palettes.first_column(view.dataset)
    first = NONE if label is None else COLUMN + label
    return choices(view.dataset), offered(view.dataset, view.workspace.colour_by) or first


@callback(
    Output("colouring", "data"),
    Input("colour-by", "value"),
    Input("safe-colours", "checked"),
    Input("focus", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def recolour(choice: str | None, safe: bool, focus: Focus | None, keys: Keys) -> dict[str, Any]:
    if not choice or (list(ctx.triggered_prop_ids) == ["focus.data"] and choice != DISTANCE):
        raise PreventUpdate
    view = View.of(keys)
    sent = colouring(view, choice, safe, focus)
    with view.editing() as workspace:
        workspace.colour_by = choice
    return {"view": keys, "colouring": sent}


@callback(
    Output(part("colouring", MATCH), "data"),
    Input(part("colour-request", MATCH), "data"),
    prevent_initial_call=True,
)
def recolour_panel(request: dict[str, Any]) -> dict[str, Any]:
    home, own, choice = request["home"], request.get("own"), request["choice"]
    view = View.of(home["view"])
    focus, done = request.get("focus"), request.get("done")
    sent = choice and colouring(view, choice, request["safe"], focus, done)
    with view.editing() as workspace:
        if panel := workspace.panels.get(home["key"]):
            panel.colour_by = own
    return {**home, "colouring": sent, "legend": bool(own)}


@callback(
    Output("colour-by", "value", allow_duplicate=True),
    Input({"type": "colours-by", "name": ALL, "place": ALL}, "n_clicks"),
    prevent_initial_call=True,
)
def colour_by_feature(_: list[int]) -> str:
    return COLUMN + bytes.fromhex(clicked()["name"]).decode()


# Most panels never have a colouring of their own, and then the server need not hear of them.
clientside_callback(
    f"""(own, shared, safe, focus, done, home, before) => {{
        const choice = own ?? (shared === {RELIABILITY!r} ? shared : null);
        if (!choice && !before?.choice) return dash_clientside.no_update;
        return {{ own, choice, safe, focus, done, home }};
    }}""",
    Output(part("colour-request", MATCH), "data"),
    Input(part("colour-by", MATCH), "value"),
    Input("colour-by", "value"),
    Input("safe-colours", "checked"),
    Input("focus", "data"),
    Input(part("done", MATCH), "data"),
    State(part("home", MATCH), "data"),
    State(part("colour-request", MATCH), "data"),
)
in_browser("colour", Input("colouring", "data"), prevent_initial_call=True)
in_browser(
    "colour",
    Output(part("colouring", MATCH), "id"),
    Input(part("colouring", MATCH), "data"),
    prevent_initial_call=True,
)
