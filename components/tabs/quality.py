"""The Quality tab: the panels compared, figure by figure."""

from typing import Any

from dash import Output, State, callback, dcc, html

from ...core.analysis.advice import advice
from ...core.analysis.colouring import main_label
from ...core.analysis.scores import Scores
from ...core.jobs.run import Finished
from ..chart import SERIES, as_text, graph, titled
from ..meanings import MEANINGS
from ..scores import all_scores, meter
from ..view import Done, Keys, View
from ..widgets import card, table
from .shown import maps_for

SHEPARD_PAIRS = 400  # a panel; each is an element of the page


def layout() -> html.Div:
    return html.Div(id="quality", className="cards")


def _comparison(scores: dict[str, Scores], maps: dict[str, Finished], label: str | None) -> Any:
    lines: list[list[Any]] = []
    for measure, (name, meaning) in MEANINGS.items():
        values = [getattr(each, measure) for each in scores.values()]
        if None not in values:
            name = f"{name} ({label})" if measure == "label_accuracy" else name
            meters = [meter(measure, value) for value in values]
            lines.append([html.B(name), *meters, html.Span(meaning, className="hint")])
    seconds = [f"{each.seconds:.2f} s" for each in maps.values()]
    lines.append([html.B("Run time"), *seconds, html.Span("When first made.", className="hint")])
    sampled = next(iter(scores.values())).sampled_rows
    hint = "Each map is judged against the prepared features"
    hint += f", on a seeded sample of {sampled:,} rows." if sampled else ", on every row."
    figures = html.Div(
        table(["Figure", *scores, "Meaning"], lines), className="scrolls", tabIndex=0
    )
    return card("How faithful is each map?", figures, hint=hint, className="card whole")


def _by_size(scores: dict[str, Scores]) -> dcc.Graph:
    traces = [
        {"name": as_text(title), "x": sizes, "y": kept, "mode": "lines+markers"}
        for title, each in scores.items()
        for sizes, kept in [zip(*each.kept_by_size, strict=True)]
    ]
    x = titled("Nearest rows counted", type="log", tickvals=[1, 2, 5, 15, 50, 100])
    return graph(traces, x, titled("Neighbours kept", tickformat=".0%", range=[0, 1.03]))


def _shepard(scores: dict[str, Scores]) -> dcc.Graph:
    """Side by side, each on its own scale: a map's units mean nothing."""
    traces, axes, width = [], {}, 1 / len(scores)
    for index, (title, each) in enumerate(scores.items()):
        in_data, on_map = each.shepard[:SHEPARD_PAIRS].T
        suffix = str(index + 1) if index else ""
        axes[f"xaxis{suffix}"] = titled(
            as_text(title),
            domain=[index * width + 0.015, (index + 1) * width - 0.015],
            showticklabels=False,
            showgrid=False,
            showline=True,
            linecolor="grey",
            zeroline=False,
            fixedrange=True,
            automargin=True,
        )
        marker = {"size": 3, "opacity": 0.55, "color": SERIES[index]}
        y = on_map / (on_map.max(initial=0) or 1)
        points = {"x": in_data, "y": y, "xaxis": f"x{suffix}", "hoverinfo": "skip"}
        traces.append({"mode": "markers", "marker": marker, **points})
    y_axis = titled("Distance on the map", showticklabels=False, showgrid=False)
    return graph(traces, {}, y_axis, showlegend=False, **axes)


def _losses(maps: dict[str, Finished]) -> list[dict[str, Any]]:
    return [
        {"name": as_text(title), "x": steps, "y": losses, "line": {"color": colour}}
        for (title, each), colour in zip(maps.items(), SERIES, strict=False)
        if each.snapshot.losses
        for steps, losses in [zip(*each.snapshot.losses, strict=True)]
    ]


@callback(
    Output("quality", "children"),
    maps_for("quality"),
    State("view", "data"),
    prevent_initial_call=True,
)
def compare(dones: list[Done | None], keys: Keys) -> list[Any]:
    view = View.of(keys)
    if not (runs := view.runs(dones)):
        return [html.P("The figures arrive just after the maps.", className="hint whole")]
    scores = all_scores(view, runs)
    maps = {view.workspace.title(key): view.map(run) for key, run in runs.items()}
    cards = [
        _comparison(scores, maps, main_label(view.dataset)),
        card("Near and far", _by_size(scores), hint="Higher is better; left is the finest detail."),
        card(
            "Distances (Shepard diagram)",
            _shepard(scores),
            hint="Pairs of rows, by true distance from left to right. A thin rising band is best.",
        ),
    ]
    if losses := _losses(maps):
        curve = graph(losses, titled("Step"), titled("KL divergence"), showlegend=True)
        cards.append(card("Has t-SNE settled?", curve, hint="It has if its error ends level."))
    return [*cards, html.P(advice(scores), className="advice whole")]
