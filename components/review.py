"""Review: how the data was read and prepared, with every decision open to change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import dash_ag_grid as dag
import dash_mantine_components as dmc
import numpy as np
from dash import ALL, Input, Output, State, callback, clientside_callback, ctx, html, no_update

from ..core.errors import InputError
from ..core.methods.shared_settings import METRIC
from ..core.preparing import SCALES, Dataset, Role
from ..core.rows import cells_of
from ..core.storage.recipe import Recipe
from . import alert
from .opening import READING
from .view import Keys, View
from .widgets import table
from .wording import cell, number

ROLES = get_args(Role.__value__)
PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 30
ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "shift_jis",
    "gb18030",
    "euc_kr",
    "big5",
)
DECIMALS = {"": "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def buttons() -> list[Any]:
    return [
        dmc.Button("Review", id="open-review", variant="default"),
        html.Span(
            [
                html.Span(id="transpose-doubt"),
                dmc.Button("Transpose", id="transpose", variant="light"),
            ],
            id="transpose-hint",
            className="inline hint",
            hidden=True,
        ),
    ]


def layout() -> dmc.Drawer:
    role = {"editable": True, "cellEditor": "agSelectCellEditor", "cellClass": "role"}
    grid = dag.AgGrid(
        id="roles",
        columnDefs=[
            {"field": "name", "headerName": "Column", "flex": 2, "filter": True},
            {"field": "role", "width": 110, "cellEditorParams": {"values": ROLES}, **role},
            {"field": "reason", "headerName": "Why", "flex": 4, "tooltipField": "reason"},
        ],
        getRowId="params.data.name",
        dashGridOptions={
            "singleClickEdit": True,
            "stopEditingWhenCellsLoseFocus": True,
            "rowSelection": {"mode": "multiRow", "selectAll": "filtered"},
        },
    )
    ticked = dmc.Select(
        id="ticked-role", data=ROLES, label="Make ticked columns", className="inline"
    )
    return dmc.Drawer(
        [
            html.Ul(id="notes"),
            html.Div(id="decisions", className="decisions"),
            html.H3("First rows"),
            html.Div(id="preview", className="scrolls", tabIndex=0),
            html.Div([html.H3("Columns"), ticked], className="spread"),
            html.P(
                "Features make the maps, labels colour them, and ids name the rows. "
                "Click a role to change it.",
                className="hint",
            ),
            grid,
        ],
        id="review",
        title="How the data was read and prepared",
        position="right",
        size=760,
        className="review",
        closeButtonProps={"aria-label": "Close"},
        overlayProps={"backgroundOpacity": 0.12},
    )


def _decisions(recipe: Recipe, dataset: Dataset) -> list[Any]:
    def select(name: str, label: str, value: Any, options: dict[Any, str]) -> dmc.Select:
        data = [{"value": each, "label": text} for each, text in options.items()]
        identity = {"type": "decision", "name": name}
        return dmc.Select(id=identity, label=label, value=value, data=data, allowDeselect=False)

    def named(names: Sequence[str]) -> dict[str, str]:
        return dict(zip(names, names, strict=True))

    made = [
        select("scale", "Scaling", recipe.choices.scale, SCALES),
        select("metric", "Distance", dataset.matrix.metric, dict(METRIC.choices)),
    ]
    if dataset.missing_code is not None:
        label = f"Cells that hold {number(dataset.missing_code)}"
        options = {True: "Are missing", False: "Are real values"}
        made.append(select("missing_codes", label, recipe.choices.missing_codes, options))
    if len(dataset.sheets) > 1:
        made.append(select("sheet", "Sheet", dataset.sheet, named(dataset.sheets)))
    if len(dataset.layers) > 1:
        made.append(select("layer", "Values", dataset.layer, named(dataset.layers)))
    if recipe.upload:
        sides = {False: "The file's rows", True: "The file's columns"}
        lines = {True: "Names the columns", False: "Is data"}
        encodings = {"": "Automatic"} | named(ENCODINGS)
        made += [
            select("transpose", "Samples are", dataset.transposed, sides),
            select("header", "The first line", dataset.table.header, lines),
            select("encoding", "Text encoding", recipe.options.encoding or "", encodings),
            select("decimal", "Decimal mark", recipe.options.decimal or "", DECIMALS),
        ]
    return made


def _preview(dataset: Dataset) -> html.Table:
    names = [column.name for column in dataset.columns[:PREVIEW_COLUMNS]]
    cells = cells_of(dataset, names, np.arange(len(dataset.placed))[:PREVIEW_ROWS])
    return table(names, zip(*(map(cell, column) for column in cells.values()), strict=True))


def _decided(recipe: Recipe, name: str, value: Any) -> Recipe:
    if hasattr(recipe.choices, name):
        return replace(recipe, choices=replace(recipe.choices, **{name: value}))
    # Read another way, the file has other columns, and the old roles no longer fit.
    options = replace(recipe.options, **{name: None if value == "" else value})
    return replace(recipe, options=options, choices=replace(recipe.choices, roles={}))


@callback(
    Output("view", "data", allow_duplicate=True),
    Output("notes", "children"),
    Output("decisions", "children"),
    Output("preview", "children"),
    Output("roles", "rowData"),
    Output("ticked-role", "value"),
    Input("open-review", "n_clicks"),
    Input({"type": "decision", "name": ALL}, "value"),
    Input("roles", "cellValueChanged"),
    Input("ticked-role", "value"),
    State("roles", "selectedRows"),
    State("view", "data"),
    running=READING,
    prevent_initial_call=True,
)
def review(
    _: int, __: list, edits: list[dict], role: Role | None, ticked: list[dict] | None, keys: Keys
) -> tuple:
    view = View.of(keys)
    recipe, cause = view.workspace.recipe, ctx.triggered_id
    roles = dict(recipe.choices.roles)
    if cause == "roles":
        roles |= {edit["data"]["name"]: edit["data"]["role"] for edit in edits}
    elif cause == "ticked-role" and role:
        roles |= {line["name"]: role for line in ticked or ()}
    recipe = _decided(recipe, "roles", roles)
    if isinstance(cause, dict) and len(ctx.triggered) == 1:
        recipe = _decided(recipe, cause["name"], ctx.triggered[0]["value"])
    try:
        view = view.remade(recipe)
    except InputError as error:  # the drawer goes back to what the maps show
        alert.on_error(error)
    dataset = view.dataset
    return (
        no_update if view.keys == keys else view.keys,
        [html.Li(note) for note in dataset.notes],
        _decisions(view.workspace.recipe, dataset),
        _preview(dataset),
        [vars(column) for column in dataset.columns],
        None,
    )


@callback(
    Output("view", "data", allow_duplicate=True),
    Input("transpose", "n_clicks"),
    State("view", "data"),
    running=READING,
    prevent_initial_call=True,
)
def transpose(_: int, keys: Keys) -> Keys:
    view = View.of(keys)
    return view.remade(
        _decided(view.workspace.recipe, "transpose", not view.dataset.transposed)
    ).keys


clientside_callback(
    "() => true",
    Output("review", "opened"),
    Input("open-review", "n_clicks"),
    prevent_initial_call=True,
)
