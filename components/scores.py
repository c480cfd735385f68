"""What a panel says of its own map, and the line below that says which map to read."""

from typing import Any

from dash import ALL, MATCH, Input, Output, callback, html
from dash.exceptions import PreventUpdate

from ..core.analysis.advice import Measure, advice, grade
from ..core.analysis.scores import Scores
from ..core.jobs.questions import scores_of, survey_of
from ..core.jobs.run import Run
from .meanings import UNDER_THE_MAP, described, written
from .view import Done, Keys, View, ask
from .widgets import part


def layout() -> html.P:
    return html.P(id="advice", className="advice")


def meter(measure: Measure, value: float) -> html.Span:
    """Bars, a word and the figure."""
    graded = grade(measure, value)
    bars = [html.I(className="on" if bar < graded.bars else None) for bar in range(3)]
    return html.Span(
        [html.Span(bars, className="bars"), html.B(graded.word), " ", written(measure, value)],
        className=f"meter {graded.word}",
    )


def _score(measure: Measure, scores: Scores) -> html.Div:
    name, meaning = described(measure, scores)
    shown = meter(measure, getattr(scores, measure))
    return html.Div([html.Span(name, className="hint"), shown], title=meaning)


def all_scores(view: View, runs: dict[str, Run]) -> dict[str, Scores]:
    """By panel title."""
    return {
        view.workspace.title(key): ask(scores_of, run, view.recipe) for key, run in runs.items()
    }


def run_of(done: Done | None) -> Run:
    if not done:
        raise PreventUpdate
    return View.of(done["view"]).run(done["panel"], done["settings"])


@callback(
    Output(part("scores", MATCH), "children"),
    Input(part("done", MATCH), "data"),
    prevent_initial_call=True,
)
def show_scores(done: Done | None) -> list[Any]:
    run = run_of(done)
    scores = ask(scores_of, run, run.recipe)
    return [_score(measure, scores) for measure in UNDER_THE_MAP]


@callback(
    Output(part("survey", MATCH), "children"),
    Input(part("done", MATCH), "data"),
    prevent_initial_call=True,
)
def show_survey(done: Done | None) -> str:
    return ask(survey_of, run_of(done), patient=True).sentence


@callback(Output("advice", "children"), Input(part("done", ALL), "data"), Input("view", "data"))
def advise(dones: list[Done | None], keys: Keys) -> str:
    view = View.of(keys)
    return advice(all_scores(view, view.runs(dones)))
