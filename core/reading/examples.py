"""The Examples menu: scikit-learn's bundled sets, and three made-up ones that teach.

scikit-learn takes a second to import, so each loader imports it for itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from .table import Table, Verdict

SEED = 0
KNOWN_CLASS = Verdict("label", "The known class of each row.", category=True)


@dataclass(frozen=True)
class Example:
    title: str
    help: str
    build: Callable[[], Table]

    def load(self) -> Table:
        return replace(self.build(), name=self.title)


def _classified(values: np.ndarray, names: Sequence[str], label: str, classes: np.ndarray) -> Table:
    numeric = tuple(map(str, names))
    text = {label: pl.Series(classes).cast(pl.String)}
    return Table("", (*numeric, label), values, numeric, text, declared={label: KNOWN_CLASS})


def _bundled(name: str, label: str) -> Table:
    from sklearn import datasets

    data = getattr(datasets, f"load_{name}")()
    return _classified(data.data, data.feature_names, label, data.target_names[data.target])


def _digits() -> Table:
    return replace(_bundled("digits", "Digit"), picture=(8, 8))


def _axes(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def _noise() -> Table:
    values = np.random.default_rng(SEED).normal(size=(1000, 20))
    return Table("", _axes(20), values, _axes(20), kind="coordinates")


def _unequal() -> Table:
    from sklearn.datasets import make_blobs

    names = np.array(["Small and tight", "Large and loose", "Far away"])
    centres = np.outer([0, 20, 120], np.eye(10)[0])
    values, groups = make_blobs(
        [100, 900, 300], centers=centres, cluster_std=[0.3, 3, 1], random_state=SEED
    )
    return replace(_classified(values, _axes(10), "Group", names[groups]), kind="coordinates")


def _swiss_roll() -> Table:
    from sklearn.datasets import make_swiss_roll

    values, along = make_swiss_roll(2000, noise=0.05, random_state=SEED)
    names = ("x", "y", "z", "Along the roll")
    declared = {names[-1]: Verdict("label", "Where each point lies on the unrolled sheet.")}
    numbers = np.column_stack([values, along])
    return Table("", names, numbers, names, kind="coordinates", declared=declared)


EXAMPLES = {
    "digits": Example(
        "Handwritten digits", "1,797 pictures of the digits 0 to 9, each 8 by 8 pixels.", _digits
    ),
    "iris": Example(
        "Iris flowers",
        "Four measurements of 150 flowers from three species.",
        partial(_bundled, "iris", "Species"),
    ),
    "wine": Example(
        "Wine chemistry",
        "Thirteen measurements, in unlike units, of 178 wines from three cultivars.",
        partial(_bundled, "wine", "Cultivar"),
    ),
    "breast_cancer": Example(
        "Breast cancer",
        "Thirty measurements of cell nuclei from 569 benign and malignant tumours.",
        partial(_bundled, "breast_cancer", "Diagnosis"),
    ),
    "noise": Example(
        "Pure noise",
        "Random numbers with no groups at all, so any clump that you see was made by the method.",
        _noise,
    ),
    "unequal": Example(
        "Unequal groups",
        "Three groups of very different size and spacing, which t-SNE and UMAP even out.",
        _unequal,
    ),
    "swiss_roll": Example(
        "Swiss roll",
        "A rolled-up sheet, which PCA can only flatten and the other two unroll or tear.",
        _swiss_roll,
    ),
}
