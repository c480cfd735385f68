"""The implementations that are compared, each called as its users would call it."""

from __future__ import annotations  # PEER_PYTHON may be older, and lacks Triptych

from collections import deque
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

if TYPE_CHECKING:
    from triptych.core.matrix import Metric, Values


def own_map(
    method: str, values: Values, metric: Metric, dims: int, engine: str = "fast"
) -> np.ndarray:
    # Imported here, as it sets an OpenMP option that the peers' processes should not inherit.
    from triptych.core.matrix import Matrix
    from triptych.core.memo import MemoryMemo
    from triptych.core.methods import METHODS, draw, resolve

    matrix = Matrix(values, "benchmark", metric)
    settings = resolve(METHODS[method], {"dims": dims, "engine": engine}, matrix)
    (last,) = deque(draw(METHODS[method], settings, matrix, MemoryMemo()), maxlen=1)
    assert last.points is not None
    return last.points


def reference_map(method: str, values: Values, metric: Metric, dims: int) -> np.ndarray:
    return own_map(method, values, metric, dims, engine="reference")


def own_neighbours(values: Values, metric: Metric) -> np.ndarray:
    """From the narrowest search, UMAP's. The wider ones look in more cells and miss fewer."""
    from triptych.core.matrix import Matrix
    from triptych.core.memo import MemoryMemo
    from triptych.core.methods import nearest_rows

    return nearest_rows(Matrix(values, "benchmark", metric), metric, MemoryMemo())[0]


def peer_map(method: str, values: Values, metric: Metric, dims: int) -> np.ndarray:
    """The fastest other implementation whose maps are of full quality."""
    model: Any
    if method == "umap":
        import rinnd  # noqa: F401  # without it, umap-learn falls back on a slower search
        from umap import UMAP

        # Without a seed umap-learn uses every core.
        model = UMAP(n_components=dims, metric=metric, compatibility_layout=False)
    elif dims == 2:
        from manifolds_rs import TSNE

        model = TSNE(metric=metric, approx="fft_3k")
        values = values if isinstance(values, np.ndarray) else values.toarray()
    else:
        from openTSNE import TSNE as OpenTSNE  # noqa: N811

        model = OpenTSNE(dims, metric=metric, negative_gradient_method="bh", n_jobs=-1)
        return np.asarray(model.fit(values))
    return model.fit_transform(sparse.csr_matrix(values) if sparse.issparse(values) else values)
