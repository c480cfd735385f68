"""One HTML file that holds the maps, the app's own scripts and styles, and Plotly."""

import html
import json
import re
from base64 import b64encode
from typing import Any

import numpy as np

from ...core.analysis.advice import Measure, advice, grade
from ...core.analysis.colouring import placed_column
from ...core.analysis.scores import Scores
from ...core.preparing import Dataset
from ...core.reading.names import counted
from .. import hover
from ..browser_files import ASSETS, PLOTLY
from ..map_figure import TOOLS
from ..meanings import UNDER_THE_MAP, described, written
from ..wire import packed
from .scene import Panel, Scene

ENTRY = "offline.mjs"
IMPORT = re.compile(r'(?<=from ")\./([\w.]+)(?=")')
MOST_PIXELS = 10_000_000  # beyond this, the hover cards go without pictures

# The policy leaves the page no way to reach a network. Plotly's WebGL code needs `eval`.
PAGE = """<!doctype html>
<html lang="en" class="offline">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: blob:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<title>{name} · Triptych</title>
<link rel="icon" href="{icon}">
<style>{styles}</style>
<body>
<header class="top">
  <h1><img src="{icon}" alt="">Triptych</h1>
  <div class="summary"><strong>{name}</strong> <span>{facts}</span></div>
</header>
<main>
  <noscript>These maps need JavaScript.</noscript>
  <div class="toolbar">
    <span id="selected" class="hint" role="status"></span>
    <b id="legend-title"></b>
    <div id="legend" class="legend" role="group" aria-label="Legend"></div>
  </div>
  <div id="panels" class="panels"></div>
  <p class="advice">{advice}</p>
  <details><summary>How the data was prepared</summary><ul>{notes}</ul></details>
</main>
<script id="scene" type="application/json">{scene}</script>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import "{entry}";</script>
</body>
</html>
"""


def offline_page(scene: Scene) -> str:
    dataset = scene.dataset
    rows, features = counted(len(dataset.placed), "row"), counted(len(dataset.features), "feature")
    scores = {panel.title: panel.scores for panel in scene.panels if panel.scores}
    return PAGE.format(
        name=html.escape(dataset.name),
        facts=html.escape(f"{rows} · {features}, {dataset.summary}"),
        advice=html.escape(advice(scores)),
        notes="".join(f"<li>{html.escape(note)}</li>" for note in dataset.notes),
        scene=json.dumps(_content(scene), separators=(",", ":")).replace("<", r"\u003c"),
        icon=_data_url("image/svg+xml", _asset("icon.svg")),
        styles="".join(_asset(path.name) for path in sorted(ASSETS.glob("*.css"))),
        plotly=PLOTLY.read_text(encoding="utf-8"),
        modules=json.dumps({"imports": _modules()}),
        entry=ENTRY,
    )


def _content(scene: Scene) -> dict[str, Any]:
    """What assets/offline.mjs builds the page from."""
    return {
        "rows": len(scene.dataset.placed),
        "guests": scene.dataset.matrix.guests,
        "colouring": scene.colouring | {"hint": None},  # it asks for a click that needs a server
        "legend": scene.legend and scene.legend["title"],
        "tools": TOOLS,
        "panels": [_panel(panel) for panel in scene.panels],
        "cards": _cards(scene.dataset, scene.coloured),
    }


def _panel(panel: Panel) -> dict[str, Any]:
    return {
        "title": panel.title,
        "method": panel.method,
        "run": panel.run,
        "caption": panel.caption,
        "axes": [packed(axis, "f4") for axis in panel.points.T[:3]],
        "layout": panel.layout,
        "colouring": panel.colouring and panel.colouring | {"hint": None},
        "ownLegend": panel.own_legend,
        "scores": [_score(each, panel.scores) for each in UNDER_THE_MAP] if panel.scores else [],
    }


def _score(measure: Measure, scores: Scores) -> dict[str, Any]:
    (name, meaning), value = described(measure, scores), getattr(scores, measure)
    words = {"name": name, "meaning": meaning, "figure": written(measure, value)}
    return words | vars(grade(measure, value))


def _cards(dataset: Dataset, coloured: str | None) -> dict[str, Any]:
    """Every row's hover card, a column at a time."""
    rows = np.arange(len(dataset.placed))
    affordable = len(rows) * len(dataset.features) <= MOST_PIXELS
    if ids := _texts(dataset, dataset.ids[0]) if dataset.ids else None:
        ids["texts"] = [hover.as_title(dataset, text) for text in ids["texts"]]
    return {
        "ids": ids,
        "numbers": None if dataset.ids else dataset.placed.tolist(),
        "lines": [(name, _texts(dataset, name)) for name in hover.listed(dataset, coloured)],
        "pictures": hover.pictures(dataset, rows) if affordable else None,
    }


def _texts(dataset: Dataset, name: str) -> dict[str, list]:
    """A column's distinct texts, and which of them each row has."""
    distinct: dict[object, int] = {}
    cells = placed_column(dataset, name).to_list()
    codes = [distinct.setdefault(cell, len(distinct)) for cell in cells]
    return {"texts": [hover.shortened(cell) for cell in distinct], "codes": codes}


def _modules() -> dict[str, str]:
    """The entry and all that it imports. A data: URL has no folder, so they go by bare names."""
    modules, waiting = {}, [ENTRY]
    while waiting:
        if (name := waiting.pop()) not in modules:
            source = _asset(name)
            modules[name] = _data_url("text/javascript", IMPORT.sub(r"\1", source))
            waiting += IMPORT.findall(source)
    return modules


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{b64encode(text.encode()).decode()}"
