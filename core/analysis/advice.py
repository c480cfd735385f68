"""Scores in plain words, for someone who has never heard of them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .scores import Scores

type Measure = Literal[
    "neighbours_kept",
    "distance_correlation",
    "label_accuracy",
    "placed_accuracy",
    "trustworthiness",
]

WORDS = ("poor", "fair", "good")
# Where fair and good begin. A random map has a trustworthiness of 0.5.
THRESHOLDS: dict[Measure, tuple[float, float]] = {
    "neighbours_kept": (0.2, 0.5),
    "distance_correlation": (0.5, 0.75),
    "label_accuracy": (0.7, 0.9),
    "placed_accuracy": (0.7, 0.9),
    "trustworthiness": (0.85, 0.95),
}
TIE = 0.02  # as close as a sampled score is promised to be


@dataclass(frozen=True)
class Grade:
    bars: int  # 1 to 3
    word: str


def grade(measure: Measure, value: float) -> Grade:
    step = bisect_right(THRESHOLDS[measure], round(value, 2))  # a score shown as 0.50 is 0.50
    return Grade(step + 1, WORDS[step])


def advice(scores: Mapping[str, Scores]) -> str:
    """Which of these titled maps to read for local groups, and which for distances."""
    if not scores:
        return ""
    return f"{_on_groups(scores)} {_on_distances(scores)}"


def _on_groups(scores: Mapping[str, Scores]) -> str:
    titles, best = _leaders(scores, "neighbours_kept")
    kept = f"{best:.0%} of each row’s nearest neighbours"
    if grade("neighbours_kept", best).bars == 1:
        return f"{_no_map(scores, titles, 'local groups')} keeps only {kept}."
    keeps = "it keeps" if len(titles) == 1 else "each keeps about"
    return f"For local groups, read {_either(titles)}: {keeps} {kept}."


def _on_distances(scores: Mapping[str, Scores]) -> str:
    titles, best = _leaders(scores, "distance_correlation")
    bars = grade("distance_correlation", best).bars
    figure = f"({best:.2f}, where 1 is perfect)"
    if bars == 1:
        return f"{_no_map(scores, titles, 'distances')} follows the true ones poorly {figure}."
    whose = "its" if len(titles) == 1 else "their"
    how = "well" if bars == 3 else "only roughly"
    return (
        f"For how far apart things are, read {_either(titles)}: "
        f"{whose} distances follow the true ones {how} {figure}."
    )


def _leaders(scores: Mapping[str, Scores], measure: Measure) -> tuple[list[str], float]:
    """The titles that lead or tie for the lead, best first, and the best value."""
    values = {title: getattr(each, measure) for title, each in scores.items()}
    best = max(values.values())
    ranked = sorted(values, key=lambda title: -values[title])
    return [title for title in ranked if values[title] >= best - TIE], best


def _no_map(scores: Mapping[str, Scores], leaders: Sequence[str], purpose: str) -> str:
    if len(scores) == 1:
        return f"Do not rely on {leaders[0]} for {purpose}: it"
    return f"No map is reliable for {purpose}: the best, {_either(leaders)},"


def _either(titles: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(titles[:-1]), titles[-1]]))
