"""Any number of a panel's components, as features for a supervised model."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, dcc, html

from ...core.errors import InputError
from ..view import Done, Keys, View, ask
from ..widgets import labelled, part
from .order import Order, exported
from .shown import file_stem, finished_runs

METHODS = ("pca", "umap")  # t-SNE stops at three
HINT = (
    "They are fitted to the data on show. Rows placed from a second file (under +) are only "
    "transformed, so place your test set there; the column “source” tells the two apart."
)


def layout() -> dmc.Modal:
    return dmc.Modal(
        [
            html.P(HINT, className="hint"),
            dmc.Select(id="model-panel", label="With the settings of", allowDeselect=False),
            dmc.NumberInput(id="model-dims", label="Components", value=10, min=2),
            dmc.Button("Download as CSV", id="model-download"),
            dcc.Download(id="model-file"),
        ],
        id="for-model",
        title="Components for a model",
        classNames={"body": "more"},
        closeButtonProps=labelled("Close"),
    )


@callback(
    Output("for-model", "opened"),
    Output("model-panel", "data"),
    Output("model-panel", "value"),
    Input("open-components", "n_clicks"),
    State(part("done", ALL), "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def offer(_: int, dones: list[Done | None], keys: Keys) -> tuple[bool, list[dict[str, str]], str]:
    view = View.of(keys)
    fit = [key for key, run in finished_runs(view, dones).items() if run.method in METHODS]
    if not fit:
        raise InputError("Components come from a PCA or a UMAP panel. Add one first.")
    return True, [{"value": key, "label": view.workspace.title(key)} for key in fit], fit[0]


@callback(
    Output("model-file", "data"),
    Input("model-download", "n_clicks"),
    State("model-panel", "value"),
    State("model-dims", "value"),
    State("view", "data"),
    running=[(Output("model-download", "loading"), True, False)],
    prevent_initial_call=True,
)
def download(_: int, key: str, dims: Any, keys: Keys) -> Any:
    view = View.of(keys)
    kept = {name: value for name, value in view.panel(key).settings.items() if "axis" not in name}
    order = Order(view.workspace, {key: view.run(key, kept | {"dims": dims})}, {}, {}, None)
    return dcc.send_bytes(ask(exported, order, "csv", None), f"{file_stem(view)}-components.csv")
