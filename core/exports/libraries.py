"""What an exported script imports, to hand the libraries what the reference engine hands them."""

import numpy as np

from ..matrix import Matrix, Metric, Values
from ..memo import MemoryMemo
from ..methods import reference


def reference_input(matrix: Matrix, metric: Metric) -> tuple[Values, Metric, np.ndarray]:
    """The values, their metric, and the row of the matrix that each of their rows is."""
    given = reference._input(matrix, metric, MemoryMemo())
    return given.values, given.metric, given.order


def reference_start(matrix: Matrix, metric: Metric, dims: int, seed: int) -> np.ndarray:
    """A start from PCA, for data on which the libraries cannot make their own."""
    settings = {"init": "pca", "metric": metric, "dims": dims, "seed": seed}
    return reference._own_start(matrix, settings, MemoryMemo())
