"""What makes a selection different: its features, ranked against the rest or another selection."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..preparing.dataset import Dataset
from .depth import at_equal_depth
from .effects import Cells, cells_by_feature, clearance, dominance

CELLS_A_SIDE = 4_000_000  # a side with more values is sampled,
FEWEST_SAMPLED = 1000  # but to no fewer rows than give an effect to about 0.03


@dataclass(frozen=True)
class Difference:
    name: str
    effect: float  # from −1, always lower in the selection, to 1, always higher
    selected: float  # the typical value in original units; NaN where all are missing
    against: float
    average: Literal["median", "mean"]  # means only where the medians are equal and so say nothing


@dataclass(frozen=True)
class Contrast:
    features: tuple[Difference, ...]  # strongest first; none where a side has no rows
    sampled: bool = False
    equal_depth: bool = False  # counts were brought to one sequencing depth, typical values too


def contrast(dataset: Dataset, rows: np.ndarray, against: np.ndarray | None = None) -> Contrast:
    whole = sides(dataset, rows, against)
    if not all(len(side) for side in whole):
        return Contrast(())
    rng = np.random.default_rng(0)
    most = _most_rows(dataset)
    a, b = (dataset.originals(np.sort(rng.permutation(side)[:most])) for side in whole)
    counts = dataset.scale == "counts"
    if counts:
        a, b = at_equal_depth(a, b, rng)
    pairs = zip(dataset.features, cells_by_feature(a), cells_by_feature(b), strict=True)
    found = [(_difference(name, *cells), clearance(*cells)) for name, *cells in pairs]
    found.sort(key=lambda each: (-abs(each[0].effect), -each[1]))
    return Contrast(
        features=tuple(difference for difference, _ in found),
        sampled=any(len(side) > most for side in whole),
        equal_depth=counts,
    )


def sides(
    dataset: Dataset, rows: np.ndarray, against: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """The selected rows, and the rest or those of `against` that are not also selected."""
    selected = np.zeros(dataset.matrix.rows, bool)
    selected[rows] = True
    others = np.flatnonzero(~selected) if against is None else np.unique(against)
    return np.flatnonzero(selected), others[~selected[others]]


def _most_rows(dataset: Dataset) -> int:
    probe = dataset.originals(slice(None, None, dataset.matrix.rows // 50 + 1))
    return max(FEWEST_SAMPLED, CELLS_A_SIDE * probe.shape[0] // max(probe.size, 1))


def _difference(name: str, a: Cells, b: Cells) -> Difference:
    medians = a.median, b.median
    if medians[0] == medians[1]:
        return Difference(name, dominance(a, b), a.mean, b.mean, "mean")
    return Difference(name, dominance(a, b), *medians, "median")
