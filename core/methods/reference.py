"""The reference engine: plain calls to scikit-learn and umap-learn."""

from collections.abc import Iterator

import numpy as np

from ..matrix import Matrix
from ..memo import Memo
from .method import Settings, Snapshot


def fit_tsne(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    yield Snapshot("Running scikit-learn", 0.0)
    from sklearn.manifold import TSNE

    model = TSNE(settings["dims"], perplexity=settings["perplexity"], random_state=settings["seed"])
    points = model.fit_transform(matrix.values.astype(np.float64))
    yield Snapshot("Done", 1.0, points, ((model.n_iter_ + 1, model.kl_divergence_),))


def fit_umap(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    yield Snapshot("Running umap-learn", 0.0)
    from umap import UMAP

    model = UMAP(
        n_neighbors=settings["n_neighbors"],
        n_components=settings["dims"],
        min_dist=settings["min_dist"],
        random_state=settings["seed"],
    )
    yield Snapshot("Done", 1.0, model.fit_transform(matrix.values))
