"""The Table tab: the rows themselves, paged from the server and linked with the selection."""

from typing import Any

import dash_ag_grid as dag
import dash_mantine_components as dmc
import numpy as np
import polars as pl
from dash import Input, Output, State, callback, dcc, html
from dash.exceptions import PreventUpdate

from ...core.analysis.colouring import placed_column
from ...core.jobs.questions import gaps_of
from ...core.preparing import Dataset
from ...core.reading.names import counted
from ...core.rows import arranged, cells_of
from ..browser import in_browser
from ..colour import GAP_TITLE
from ..view import Keys, Rows, View, ask
from ..wording import cell
from .shown import view_if

MOST_COLUMNS = 200
PAGE = 100
TEXT_RULES = ["contains", "equals", "notEqual", "blank"]
NUMBER_RULES = ["greaterThan", "lessThan", "equals", "notEqual", "blank"]


def layout() -> list[Any]:
    actions = [
        dmc.Switch(id="only-selected", label="Only selected rows", checked=False),
        dmc.Button("Select the listed rows", id="select-listed", variant="default"),
        html.Span(id="listed", className="hint"),
    ]
    return [
        html.Div(actions, className="actions"),
        html.Div(id="grid-box"),
        dcc.Store(id="grid-view"),
    ]


def _names(dataset: Dataset) -> dict[str, str]:
    """Columns by field. Fields are numbered, since the grid reads a dot in one as a path."""
    names = [*dataset.ids, *dataset.labels, *dataset.measures, *dataset.table.names]
    return {f"c{i}": name for i, name in enumerate(list(dict.fromkeys(names))[:MOST_COLUMNS])}


def _definition(field: str, name: str, cells: pl.Series | None = None) -> dict[str, Any]:
    """Without cells, a column of numbers."""
    numeric = cells is None or cells.dtype.is_numeric()
    longest = 0 if cells is None or numeric else max(len(cell(each)) for each in cells.head(PAGE))
    letters = max(min(len(name) + 5, 28), min(longest, 60))
    rules = {"filterOptions": NUMBER_RULES if numeric else TEXT_RULES, "maxNumConditions": 1}
    return {
        "field": field,
        "headerName": name,
        "headerTooltip": name,
        "filter": "agNumberColumnFilter" if numeric else "agTextColumnFilter",
        "filterParams": rules,
        "cellClass": "number" if numeric else None,
        "width": max(7 * letters + 35, 100),
    }


def _listed(view: View, request: dict[str, Any], only: np.ndarray | None) -> np.ndarray:
    order = [(each["colId"], each["sort"] == "desc") for each in request["sortModel"]]
    rows = np.arange(view.dataset.matrix.rows) if only is None else only
    return arranged(lambda field: _column(view, field), rows, request["filterModel"], order)


def _column(view: View, field: str) -> pl.Series:
    if field == "row":
        return pl.Series(view.dataset.placed)
    if field == "gap":
        return pl.Series(ask(gaps_of, view.recipe))
    return placed_column(view.dataset, _names(view.dataset)[field])


@callback(
    Output("grid-box", "children"),
    Output("grid-view", "data"),
    Input("tabs", "value"),
    Input("view", "data"),
    Input("colour-by", "data"),
    State("grid-view", "data"),
)
def make_grid(tab: str, keys: Keys, _: list, built: list | None) -> tuple[Any, Any]:
    dataset = view_if(tab == "table", keys).dataset
    names = _names(dataset)
    if built == [keys, names]:
        raise PreventUpdate
    own = [_definition(field, name, dataset.column(name)) for field, name in names.items()]
    first = len(dataset.ids) + len(dataset.labels)
    tick = {"field": "selected", "headerName": "Selected", "width": 80, "sortable": False}
    columns = [
        tick | {"cellRenderer": "agCheckboxCellRenderer", "cellClass": "tick", "pinned": "left"},
        _definition("row", "Row"),
        *own[:first],
        _definition("gap", GAP_TITLE),
        *own[first:],
    ]
    grid = dag.AgGrid(
        id="grid",
        columnDefs=columns,
        rowModelType="infinite",
        getRowId="params.data.place",
        dashGridOptions={
            "cacheBlockSize": PAGE,
            "maxBlocksInCache": 20,
            "maxConcurrentDatasourceRequests": 1,
        },
        style={"height": 440},
    )
    return grid, [keys, names]


@callback(
    Output("grid", "getRowsResponse"),
    Output("listed", "children"),
    Input("grid", "getRowsRequest"),
    State("selection", "data"),
    State("only-selected", "checked"),
    State("view", "data"),
    prevent_initial_call=True,
)
def page(request: dict[str, Any] | None, selection: Rows | None, only: bool, keys: Keys) -> tuple:
    view = view_if(bool(request), keys)
    assert request
    dataset, selected = view.dataset, view.rows(selection)
    listed = _listed(view, request, selected if only else None)
    rows = listed[request["startRow"] :][:PAGE]
    names = _names(dataset)
    cells = dict(zip(names, cells_of(dataset, names.values(), rows).values(), strict=True))
    cells |= {field: _column(view, field).gather(rows).to_list() for field in ("row", "gap")}
    texts = {
        field: ["" if each is None else cell(each) for each in cells[field]] for field in cells
    }
    ticks = np.isin(rows, [] if selected is None else selected).tolist()
    lines = pl.DataFrame({**texts, "place": rows.astype(str), "selected": ticks}).to_dicts()
    wide = f" The first {MOST_COLUMNS} columns show." * (len(dataset.table.names) > MOST_COLUMNS)
    note = f"{counted(len(listed), 'row')}. Click one to find it on the maps.{wide}"
    return {"rowData": lines, "rowCount": len(listed)}, note


@callback(
    Output("select", "data", allow_duplicate=True),
    Input("select-listed", "n_clicks"),
    State("grid", "getRowsRequest"),
    State("selection", "data"),
    State("only-selected", "checked"),
    State("view", "data"),
    prevent_initial_call=True,
)
def select_listed(_: int, request: dict, selection: Rows | None, only: bool, keys: Keys) -> Any:
    view = View.of(keys)
    return view.stored(_listed(view, request, view.rows(selection) if only else None))


in_browser("clickCell", Input("grid", "cellClicked"), prevent_initial_call=True)
in_browser(
    "reloadGrid",
    Input("selection", "data"),
    Input("only-selected", "checked"),
    prevent_initial_call=True,
)
