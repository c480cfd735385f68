"""The Selection tab: what is selected, what it is made of, and what can be done with it."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import ALL, Input, Output, State, callback, clientside_callback, dcc, html

from ...core.analysis.colouring import Classes, classes_of, commonest, main_label, placed_column
from ...core.analysis.distortion import spread_in_data, spread_on_map
from ...core.analysis.distributions import make_up
from ...core.reading.names import counted
from .. import labelling, trail
from ..browser import in_browser
from ..colour import class_column
from ..view import Done, Keys, Rows, View, services
from ..widgets import bar, card, clicked, table
from . import differences, neighbours, verdict
from .shown import maps_for, view_if

MOST_CLASSES = 20
MOST_PARTS, MOST_LABELS = 5, 3
ALIKE = 1.25  # spreads within this ratio are called about right


def layout() -> list[Any]:
    actions = [
        html.B(id="selected-count"),
        dmc.Button("Clear", id="clear-selection", variant="default"),
        *trail.buttons(),
        labelling.naming(),
    ]
    cards = [
        verdict.layout(),
        card(
            "Is it as tight as it looks?",
            html.Div(id="spread"),
            hint="The mean distance between these rows, as a share of that between all rows.",
        ),
        card("What is it made of?", html.Div(id="make-up")),
        differences.layout(),
    ]
    return [
        neighbours.layout(),
        html.Div(
            [html.Div(id="pick", className="actions"), labelling.layout()], className="heading"
        ),
        html.Div(
            [html.Div(actions, className="actions"), html.Div(cards, className="cards")],
            id="about-selection",
            hidden=True,
        ),
        dcc.Store(id="selection"),  # the browser says what is selected
        dcc.Store(id="select"),  # the server asks for a selection
    ]


def _offered(view: View, colour_by: str) -> list[str]:
    """The label on show. Naming a class puts the names on show, so its label stays on offer too."""
    dataset, own = view.dataset, view.workspace.labels
    shown = class_column(dataset, colour_by)
    if shown not in own or own[shown].origin != labelling.NAMED:
        return [shown] if shown else []
    found = [name for name, label in own.items() if label.origin != labelling.NAMED]
    return list(dict.fromkeys([found[-1] if found else main_label(dataset) or shown, shown]))


def _classes(view: View, label: str) -> Classes:
    return commonest(classes_of(placed_column(view.dataset, label)), MOST_CLASSES)


def _class(label: Any, code: Any) -> dict[str, Any]:
    return {"type": "class", "label": label, "code": code}


@callback(
    Output("pick", "children"),
    Input("tabs", "value"),
    Input("colour-by", "value"),
    State("view", "data"),
    prevent_initial_call=True,
)
def offer_classes(tab: str, colour_by: str, keys: Keys) -> list[Any]:
    view = view_if(tab == "selection", keys)
    how = "Drag on a map to select rows, or click a point to see its true neighbours."
    offers: list[Any] = [html.Span(how, className="hint")]
    for index, label in enumerate(_offered(view, colour_by)):
        offers.append(html.Span(f"Or {'' if index else 'select '}by {label}:", className="hint"))
        offers += [
            dmc.Button(name, id=_class(index, code), variant="default", size="compact-xs")
            for code, name in enumerate(_classes(view, label).names)
        ]
    return offers


@callback(
    Output("select", "data"),
    Input(_class(ALL, ALL), "n_clicks"),
    State("colour-by", "value"),
    State("view", "data"),
    prevent_initial_call=True,
)
def select_class(_: list[int], colour_by: str, keys: Keys) -> Rows:
    button, view = clicked(), View.of(keys)
    codes = _classes(view, _offered(view, colour_by)[button["label"]]).codes
    return view.stored(np.flatnonzero(codes == button["code"]))


@callback(
    Output("make-up", "children"),
    Input("tabs", "value"),
    Input("selection", "data"),
    Input("colour-by", "value"),
    State("view", "data"),
    prevent_initial_call=True,
)
def show_make_up(tab: str, selection: Rows | None, colour_by: str, keys: Keys) -> list[Any]:
    view = view_if(tab == "selection" and bool(selection), keys)
    dataset, rows = view.dataset, view.selected(selection)
    labels = dict.fromkeys([class_column(dataset, colour_by), *dataset.labels])
    tables: list[Any] = []
    for label in [name for name in labels if name and dataset.is_category(name)][:MOST_LABELS]:
        parts = make_up(dataset, label, rows)
        lines = [
            (
                each.name or "(missing)",
                bar(each.of_selection),
                f"{each.rows:,}",
                f"{each.of_class:.0%}",
            )
            for each in parts[:MOST_PARTS]
        ]
        if rest := parts[MOST_PARTS:]:
            count = sum(each.rows for each in rest)
            lines.append((counted(len(rest), "other"), bar(count / len(rows)), f"{count:,}", ""))
        tables.append(table((label, "Share", "Rows", "Of the class"), lines))
    return tables or [html.P("This data has no labels.", className="hint")]


@callback(
    Output("spread", "children"),
    maps_for("selection"),
    State("selection", "data"),
    State("view", "data"),
    prevent_initial_call=True,
)
def show_spread(dones: list[Done | None], selection: Rows | None, keys: Keys) -> Any:
    view = View.of(keys)
    matrix, rows = view.dataset.matrix, view.selected(selection)
    true = spread_in_data(matrix, matrix.metric, rows)
    lines: list[tuple] = [(html.B("The data"), bar(true), f"{true:.0%}", "")]
    for key, run in view.runs(dones).items():
        drawn = spread_on_map(view.map(run).points, rows)
        lines.append((view.workspace.title(key), bar(drawn), f"{drawn:.0%}", _beside(drawn, true)))
    return table(("Where", "Spread", "Share", "Drawn"), lines)


@callback(Input("selection", "data"), State("view", "data"), prevent_initial_call=True)
def share_with_python(selection: Rows | None, keys: Keys) -> None:
    """For the handle that `triptych.show` returns."""
    view = View.of(keys)
    rows = view.rows(selection)
    chosen = None if rows is None else view.dataset.placed[rows]
    services().store.results.put(f"selection:{view.workspace.id}", chosen)


def _beside(drawn: float, true: float) -> str:
    low, high = sorted((drawn, true))
    if high <= low * ALIKE:
        return "about right"
    factor = f"{high / low:.1f}× " if low > high / 1000 else "far "
    return factor + ("too tight" if drawn < true else "too loose")


clientside_callback(
    """(selection) => [!selection, selection &&
        `${selection.count.toLocaleString("en")} row${selection.count > 1 ? "s" : ""} selected`]""",
    Output("about-selection", "hidden"),
    Output("selected-count", "children"),
    Input("selection", "data"),
)
in_browser("select", Input("select", "data"), prevent_initial_call=True)
in_browser("clearSelection", Input("clear-selection", "n_clicks"), prevent_initial_call=True)
