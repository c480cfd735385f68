"""Making, scoring and reporting maps in this process, for the commands that need them."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.progress import Progress

from ..core.analysis.colouring import label_codes, main_label
from ..core.analysis.scores import Scores, score
from ..core.errors import InputError
from ..core.memo import Memo
from ..core.methods import METHODS, Method, Settings, Snapshot, draw
from ..core.preparing import Dataset
from .report import print_table

PLACED = "placed_accuracy"
FIGURES = {
    "neighbours_kept": "Neighbours kept",
    "distance_correlation": "Distance correlation",
    "label_accuracy": "Label accuracy",
    "trustworthiness": "Trustworthiness",
    PLACED: "Placed accuracy",  # last, as only --place has it
}


@dataclass(frozen=True)
class Result:
    method: Method
    settings: Settings
    snapshot: Snapshot
    seconds: float
    scores: Scores | None

    @property
    def points(self) -> np.ndarray:
        assert self.snapshot.points is not None
        return self.snapshot.points

    def figures(self) -> dict[str, float | None] | None:
        if not self.scores:
            return None
        figures = {name: getattr(self.scores, name) for name in FIGURES}
        return figures if figures[PLACED] is not None else dict(list(figures.items())[:-1])

    def as_json(self) -> dict[str, Any]:
        return {
            "method": self.method.name,
            "engine": self.settings.get("engine", "reference"),  # PCA is scikit-learn's own
            "settings": self.settings,
            "seconds": round(self.seconds, 3),
            "scores": self.figures(),
            "scored_rows": self.scores and self.scores.sampled_rows,
        }


def method_named(name: str) -> Method:
    if (method := METHODS.get(name.lower().replace("-", ""))) is None:
        raise InputError(f"There is no method “{name}”. Choose from {', '.join(METHODS)}.")
    return method


def own_settings(method: Method, given: dict[str, Any]) -> dict[str, Any]:
    return {each.name: given[each.name] for each in method.settings if each.name in given}


def run(
    method: Method, settings: Settings, dataset: Dataset, memo: Memo, bars: Progress, scored: bool
) -> Result:
    task, started = bars.add_task(method.title, total=1), time.perf_counter()
    for snapshot in draw(method, settings, dataset.matrix, memo):
        bars.update(task, completed=snapshot.progress)
    seconds, scores = time.perf_counter() - started, None
    assert snapshot.points is not None
    if scored:
        metric = settings.get("metric", dataset.matrix.metric)
        labels = label_codes(dataset, main_label(dataset))
        scores = score(dataset.matrix, metric, snapshot.points, labels, memo)
    return Result(method, settings, snapshot, seconds, scores)


def print_results(titles: list[str], results: list[Result]) -> None:
    lines = []
    for title, result in zip(titles, results, strict=True):
        figures = (result.figures() or {}).values()
        cells = ("" if figure is None else f"{figure:.3f}" for figure in figures)
        lines.append((title, f"{result.seconds:.2f}", *cells))
    names = (FIGURES[name].replace(" ", "\n") for name in results[0].figures() or ())
    print_table(("Map", "Seconds", *names), lines)
