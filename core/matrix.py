"""The prepared features: what every map is made from and judged against."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

type Metric = Literal["euclidean", "cosine", "correlation"]
type Values = np.ndarray | sparse.csr_array


@dataclass(frozen=True, eq=False)
class Matrix:
    """Finite float32 or float64 values, rows by features. They may be mapped read-only."""

    values: Values
    key: str  # a hash of the values
    metric: Metric = "euclidean"  # the distance that suits them, unless a panel chooses another
    # The last rows may be guests, which are placed on maps that the others, their hosts, make.
    guests: int = 0
    host_key: str = ""

    @property
    def rows(self) -> int:
        return self.values.shape[0]

    @property
    def hosts(self) -> Matrix:
        if not self.guests:
            return self
        return Matrix(self.values[: -self.guests], self.host_key, self.metric)


def dense(values: Values) -> np.ndarray:
    return values.toarray() if isinstance(values, sparse.sparray) else np.asarray(values)
