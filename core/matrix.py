"""The prepared features: what every map is made from and judged against."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy import sparse

Metric: TypeAlias = Literal["euclidean", "cosine", "correlation"]
Values: TypeAlias = np.ndarray | sparse.csr_array


@dataclass(frozen=True, eq=False)
class Matrix:
    """Finite float32 or float64 values, rows by features. They may be mapped read-only."""

    values: Values
    key: str  # a hash of the values
    metric: Metric = "euclidean"  # the distance that suits them, unless a panel chooses another

    @property
    def rows(self) -> int:
        return self.values.shape[0]
