"""Where the points begin."""

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..components import principal_components
from ..method import Settings

LIMIT = 4  # in spreads; a wild row would otherwise take the whole run to come in


def starting_layout(matrix: Matrix, settings: Settings, memo: Memo) -> np.ndarray:
    """A point for each row of the matrix; most are within 1 of the origin."""
    dims = settings["dims"]
    if settings["init"] == "random":
        rng = np.random.default_rng([settings["seed"], 1])
        return rng.uniform(-1, 1, (matrix.rows, dims)).astype(np.float32)
    scores = principal_components(matrix, dims, memo, settings["metric"]).scores
    # Quantiles, since one outlier would decide a standard deviation.
    low, middle, high = np.quantile(scores[:: 1 + matrix.rows // 20_000], [0.05, 0.5, 0.95], axis=0)
    spread = (high - low).max() / 2 or np.abs(scores).max()
    return np.clip((scores - middle) / spread, -LIMIT, LIMIT).astype(np.float32, order="C")
