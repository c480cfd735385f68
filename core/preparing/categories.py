"""Turns categories into features: when to, and how."""

from collections import Counter
from collections.abc import Mapping

import polars as pl

from ..errors import InputError
from ..reading.names import folded
from ..reading.table import Table, Verdict
from . import vocabulary as words

MOST_BY_DEFAULT = 30
MOST_ON_REQUEST = 200
YES_OR_NO = {"no": 0, "yes": 1, "n": 0, "y": 1, "false": 0, "true": 1, "f": 0, "t": 1}
AGREEMENT = {
    "strongly disagree": 1,
    "disagree": 2,
    "somewhat disagree": 2.5,
    "neutral": 3,
    "neither agree nor disagree": 3,
    "somewhat agree": 3.5,
    "agree": 4,
    "strongly agree": 5,
}
FREQUENCY = {"never": 1, "rarely": 2, "sometimes": 3, "often": 4, "always": 5}
ORDERED: tuple[Mapping[str, float], ...] = (YES_OR_NO, AGREEMENT, FREQUENCY)


def features_among_categories(
    table: Table, verdicts: Mapping[str, Verdict], numbers: int
) -> dict[str, Verdict]:
    """The labels that a table with this many numeric features cannot do without."""
    labels = [
        name for name, verdict in verdicts.items() if verdict.role == "label" and verdict.category
    ]
    if table.kind or (numbers >= 2 and len(labels) <= numbers):
        return {}
    usable = [name for name in labels if table.column(name).n_unique() <= MOST_BY_DEFAULT]
    answers = _answers(table, usable)
    usable = [name for name in usable if name not in answers]
    if numbers < 2 or (numbers == 2 and len(usable) >= 5):
        reason = "The table has too few numbers otherwise."
    else:
        scales = {name: _scale_of(table.column(name)) for name in usable}
        uses = Counter(map(id, filter(None, scales.values())))
        usable = [name for name in usable if uses[id(scales[name])] >= max(5, 2 * numbers)]
        reason = "One of a block of answers that makes up most of the table."
    return {name: Verdict("feature", reason, category=name in table.text) for name in usable}


def _answers(table: Table, names: list[str]) -> list[str]:
    """The categories to colour by. Mapped too, they would seem to be borne out by the map."""
    if named := [name for name in names if words.TARGET.fullmatch(folded(name))]:
        return named
    classes = {name: frozenset(table.column(name).drop_nulls().unique()) for name in names}
    uses = Counter(classes.values())
    odd = [name for name in names if uses[classes[name]] == 1 and not _scale_of(table.column(name))]
    if len(odd) == 1:
        return odd
    return [] if table.header and len(names) > 1 else names[-1:]


def encode(name: str, cells: pl.Series, known: pl.Series) -> dict[str, pl.Series]:
    """Numbers stay, ordered answers and pairs become one number, and the rest a 0 or 1 a class."""
    if cells.dtype.is_numeric():
        return {name: cells}
    if scale := _scale_of(known):
        numbers = {answer: float(number) for answer, number in scale.items()}
        return {name: cells.str.to_lowercase().replace_strict(numbers, default=None)}
    classes = known.drop_nulls().unique().sort()
    if len(classes) > MOST_ON_REQUEST:
        raise InputError(
            f"{name} has {len(classes):,} different values, too many to be a feature "
            f"(the most is {MOST_ON_REQUEST}). Make it a label or an id."
        )
    if len(classes) == 2:
        return {name: cells.replace_strict(classes, [0, 1], default=None, return_dtype=pl.UInt8)}
    return {f"{name} = {value}": cells.eq_missing(value).cast(pl.UInt8) for value in classes}


def _scale_of(cells: pl.Series) -> Mapping[str, float] | None:
    if cells.dtype != pl.String:
        return None
    answers = set(cells.drop_nulls().unique().str.to_lowercase())
    return next((scale for scale in ORDERED if answers <= scale.keys()), None)
