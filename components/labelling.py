"""Labels that the user makes: by naming selections, or by finding clusters. Both can be undone."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import ALL, Input, Output, State, callback, dcc, html

from ..core.analysis.clusters import FINDERS, usual_finder
from ..core.digging import named
from ..core.errors import InputError
from ..core.jobs.questions import clusters_of
from ..core.storage.workspace import Label
from .colour import COLUMN
from .opening import busy_with
from .view import Done, Keys, Rows, View, ask, services
from .widgets import labelled, opener, part, popover

FEATURES = "features"
NAMED = "Named from selections."  # the origin of such a label
INSIDE = {"comboboxProps": {"withinPortal": False}, "allowDeselect": False}


def naming() -> html.Div:
    """Stands among the actions on a selection."""
    return html.Div(
        [
            dmc.TextInput(id="class-name", placeholder="A name for these rows", **labelled("Name")),
            dmc.TextInput(
                id="label-name", label="in", value="My groups", className="inline", w=140
            ),
            dmc.Button("Name them", id="name-rows"),
        ],
        className="inline wraps",
    )


def layout() -> html.Div:
    finders = [{"value": name, "label": finder.title} for name, finder in FINDERS.items()]
    form = [
        dmc.Select(id="finder", label="Method", data=finders, value=usual_finder(), **INSIDE),
        dmc.Select(id="space", label="Look in", value=FEATURES, **INSIDE),
        dmc.NumberInput(id="amount"),
        dmc.Button("Add them as a label", id="find-clusters"),
    ]
    return html.Div(
        [
            dmc.Button("Undo label change", id="undo", variant="subtle", disabled=True),
            popover(opener("Find clusters"), form, width=300),
            dcc.Store(id="labels-changed"),
        ],
        className="inline trailing",
    )


def _keep(view: View, name: str, classes: list[str], codes: np.ndarray, origin: str) -> str:
    """Store a label, and colour the maps by it."""
    own = name in view.workspace.labels
    if not own and name in (*view.dataset.table.names, *view.dataset.derived):
        raise InputError(f"The data has its own column “{name}”. Give your label another name.")
    label = Label(classes, services().store.arrays.store(codes), origin)
    with view.editing() as workspace:
        workspace.set_label(name, label)
        workspace.colour_by = COLUMN + name
    return label.codes


def _blank(view: View) -> np.ndarray:
    return np.full(view.dataset.table_rows, -1)


@callback(
    Output("labels-changed", "data"),
    Output("class-name", "value"),
    Input("name-rows", "n_clicks"),
    Input("class-name", "n_submit"),
    State("class-name", "value"),
    State("label-name", "value"),
    State("selection", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def name_rows(
    _: int, __: int, name: str | None, column: str | None, selection: Rows | None, keys: Keys
) -> tuple[str, str]:
    name, column, view = (name or "").strip(), (column or "").strip(), View.of(keys)
    if not name or not column:
        raise InputError("Type a name for these rows, and one for the label that will hold it.")
    rows = view.dataset.placed[view.selected(selection)]
    with view.editing() as workspace:  # held throughout, or another tab's name could be lost
        before = workspace.labels.get(column)
        codes = services().store.arrays.load(before.codes) if before else _blank(view)
        classes, codes = named(before.classes if before else [], codes, rows, name)
        return _keep(View(workspace), column, classes, codes, NAMED), ""


@callback(
    Output("labels-changed", "data", allow_duplicate=True),
    Input("find-clusters", "n_clicks"),
    State("finder", "value"),
    State("space", "value"),
    State("amount", "value"),
    State(part("done", ALL), "data"),
    State("view", "data"),
    running=busy_with("Finding clusters"),
    prevent_initial_call=True,
)
def find_clusters(
    _: int, name: str, space: str, asked: Any, dones: list[Done | None], keys: Keys
) -> str:
    view, finder = View.of(keys), FINDERS[name]
    amount = finder.amount.settle(asked or None, view.dataset.matrix.values.shape)
    if (run := view.runs(dones).get(space)) is None and space != FEATURES:
        raise InputError("That map is not finished. Wait for it, or look in the features.")
    found, codes = ask(clusters_of, view.recipe, run, name, amount), _blank(view)
    codes[view.dataset.placed] = found
    where = f"on the {view.workspace.title(space)} map" if run else "in the features"
    title = f"{finder.title} {where}"
    if depth := view.workspace.depth:
        title += f" ({view.workspace.trail[depth - 1].title})"
    classes = [str(number) for number in range(1, found.max() + 2)]
    return _keep(view, title, classes, codes, f"{title}, {finder.amount.label.lower()} {amount}.")


@callback(
    Output("labels-changed", "data", allow_duplicate=True),
    Input("undo", "n_clicks"),
    State("view", "data"),
    prevent_initial_call=True,
)
def undo(clicks: int, keys: Keys) -> int:
    with View.of(keys).editing() as workspace:
        workspace.undo()
    return clicks


@callback(Output("undo", "disabled"), Input("labels-changed", "data"), Input("view", "data"))
def allow_undo(_: Any, keys: Keys) -> bool:
    return not View.of(keys).workspace.undos


@callback(
    Output("amount", "label"),
    Output("amount", "description"),
    Output("amount", "value"),
    Input("finder", "value"),
)
def describe_amount(name: str) -> tuple[str, str, Any]:
    amount = FINDERS[name].amount
    return amount.label, amount.help, amount.default


@callback(Output("space", "data"), Input(part("home", ALL), "data"), prevent_initial_call=True)
def offer_spaces(homes: list[dict[str, Any]]) -> list[dict[str, str]]:
    maps = [{"value": home["key"], "label": f"The {home['title']} map"} for home in homes]
    return [{"value": FEATURES, "label": "The prepared features"}, *maps]
