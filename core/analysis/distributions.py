"""What a selection holds: one feature's values beside the other side's, and its labels."""

from dataclasses import dataclass

import numpy as np

from ..preparing.dataset import Dataset
from .contrast import sides

BINS = 30
TAIL = 0.005  # this share of each side may lie beyond the bins, so that outliers do not set them


@dataclass(frozen=True, eq=False)
class Histograms:
    """The end bins also hold the few values beyond them. Missing values are left out."""

    edges: np.ndarray  # in original units
    selected: np.ndarray  # the share of the side's values in each bin
    against: np.ndarray


@dataclass(frozen=True)
class Part:
    name: str | None  # None for rows without a label
    rows: int
    of_selection: float
    of_class: float  # how much of the whole class is selected


def histograms(
    dataset: Dataset, feature: str, rows: np.ndarray, against: np.ndarray | None = None
) -> Histograms:
    column = dataset.feature(feature).to_numpy().astype(np.float64)[dataset.placed]
    known = [column[side[np.isfinite(column[side])]] for side in sides(dataset, rows, against)]
    edges = _edges([values for values in known if len(values)] or [np.zeros(1)])
    selected, others = (
        np.histogram(values.clip(edges[0], edges[-1]), edges)[0] / max(len(values), 1)
        for values in known
    )
    return Histograms(edges, selected, others)


def make_up(dataset: Dataset, label: str, rows: np.ndarray) -> tuple[Part, ...]:
    """The classes of one label that a selection holds, largest part first."""
    classes = dataset.column(label).gather(dataset.placed).cast(str).alias("class")
    selected = classes.gather(np.unique(rows))
    sizes = dict(classes.value_counts().iter_rows())
    counts = selected.value_counts().sort("count", "class", descending=[True, False])
    return tuple(
        Part(name, count, count / len(selected), count / sizes[name])
        for name, count in counts.iter_rows()
    )


def _edges(sides: list[np.ndarray]) -> np.ndarray:
    values = np.concatenate(sides)
    ends = np.array([np.quantile(side, [TAIL, 1 - TAIL], method="nearest") for side in sides])
    low, high = ends.min(), ends.max()
    if low == high:  # a rare value is then all that there is to see
        low, high = values.min(), values.max()
    if low < high and np.any(values % 1):
        return np.linspace(low, high, BINS + 1)
    # Bins that held unequal numbers of whole values would draw a comb.
    width = np.ceil((high - low + 1) / BINS)
    return low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1)
