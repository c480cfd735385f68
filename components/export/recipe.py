"""The recipe dialog: a command, a script and a paragraph, each to copy or download."""

from typing import Any
from urllib.parse import quote

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, dcc, html

from ...core.exports.analysis import Analysis
from ...core.exports.command import commands
from ...core.exports.paragraph import paragraph
from ...core.exports.script import script
from ..view import Done, Keys, View, services
from ..widgets import clicked, labelled, part
from .shown import finished_runs

PARTS = {
    "Command": (commands, "maps.sh", "Makes these maps again, exactly. Run it beside the data."),
    "Script": (script, "maps.py", "The same analysis in scikit-learn and umap-learn."),
    "Methods": (paragraph, "methods.txt", "Preparation, settings and versions, for a paper."),
}


def layout() -> dmc.Modal:
    return dmc.Modal(
        [html.Div(id="recipe-parts", className="recipe"), dcc.Download(id="rows-file")],
        id="recipe",
        title="Recipe",
        size=820,
        closeButtonProps=labelled("Close"),
    )


def _analysis(view: View, dones: list[Done | None]) -> Analysis:
    files, guests = (
        [path.name for path in services().store.uploads.paths(upload)] if upload else []
        for upload in (view.recipe.upload, view.recipe.guests)
    )
    runs = {view.workspace.title(key): run for key, run in finished_runs(view, dones).items()}
    return Analysis(view.recipe, files, view.dataset, runs, guests)


def _part(title: str, text: str, file: str, hint: str) -> html.Section:
    heading = [
        html.H3(title),
        html.P(hint, className="hint"),
        dmc.CopyButton("Copy", value=text, copiedChildren="Copied", variant="default", size="xs"),
        html.A("Download", href=f"data:text/plain;charset=utf-8,{quote(text)}", download=file),
    ]
    shown = html.Pre(text, className=title.lower(), tabIndex=0)
    return html.Section([html.Header(heading), shown], **labelled(title))


def _cautions(view: View, analysis: Analysis) -> list[Any]:
    cautions: list[Any] = []
    if name := analysis.rows_file:
        button = html.Button(f"Download {name}", id=part("rows-file", ""), className="link")
        cautions.append(["The recipe needs the list of mapped rows beside the data. ", button])
    if len(set(analysis.files)) < len(analysis.files):
        cautions.append("Some of the files share a name. Add their folders to the recipe.")
    if analysis.guest_files:
        cautions.append("The command's table lists the placed rows. The script leaves them out.")
    if view.workspace.labels:
        cautions.append("Labels made here are not in the recipe. Export the coordinates for them.")
    if len(analysis.runs) < len(analysis.shown):
        cautions.append("Coordinates that came with the data are not made again.")
    return [html.P(caution, className="advice") for caution in cautions]


@callback(
    Output("recipe", "opened"),
    Output("recipe-parts", "children"),
    Input("open-recipe", "n_clicks"),
    State(part("done", ALL), "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def show_recipe(_: int, dones: list[Done | None], keys: Keys) -> tuple[bool, list[Any]]:
    view = View.of(keys)
    analysis = _analysis(view, dones)
    parts = [
        _part(title, text, *rest)
        for title, (make, *rest) in PARTS.items()
        if (text := make(analysis))
    ]
    return True, [*_cautions(view, analysis), *parts]


@callback(
    Output("rows-file", "data"),
    Input(part("rows-file", ALL), "n_clicks"),
    State(part("done", ALL), "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def download_rows(_: list[int], dones: list[Done | None], keys: Keys) -> Any:
    clicked()
    analysis = _analysis(View.of(keys), dones)
    return dcc.send_string(analysis.rows_text(), analysis.rows_file)
