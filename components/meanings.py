"""What the scores are called and how they are written, in the app and in an exported page."""

from ..core.analysis.advice import Measure
from ..core.analysis.scores import Scores

MEANINGS: dict[Measure, tuple[str, str]] = {
    "neighbours_kept": (
        "Neighbours kept",
        "The share of each row's 15 nearest rows that are also its nearest points on the map.",
    ),
    "distance_correlation": (
        "True distances",
        "How well distances on the map rank pairs of rows as the data does; 1 is perfect "
        "(distance correlation).",
    ),
    "trustworthiness": (
        "No false neighbours",
        "1 if rows that look close really are close, 0.5 for a random map (trustworthiness).",
    ),
    "label_accuracy": (
        "Classes apart",
        "How often a row's 15 nearest points vote for its own class (label accuracy).",
    ),
    "placed_accuracy": (
        "Placed in their class",
        "How often the 15 original points nearest to a placed row vote for its own class.",
    ),
}
UNDER_THE_MAP: tuple[Measure, ...] = ("neighbours_kept", "distance_correlation")


def written(measure: Measure, value: float) -> str:
    is_share = measure not in ("distance_correlation", "trustworthiness")
    return f"{value:.0%}" if is_share else f"{value:.2f}"


def described(measure: Measure, scores: Scores) -> tuple[str, str]:
    """A score's name and meaning, each of which owns up to a sample."""
    name, meaning = MEANINGS[measure]
    if not scores.sampled_rows:
        return name, meaning
    return f"{name} (sampled)", f"{meaning} Measured on a sample of {scores.sampled_rows:,} rows."
