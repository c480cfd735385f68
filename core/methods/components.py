"""Principal components from scikit-learn, for the PCA map and to start and orient the others."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Matrix, Metric, Values
from ..memo import Memo, key_of
from .method import ENGINE_VERSION
from .metric import NOTHING_VARIES, as_measured
from .threads import repeatable_blas

FEWEST = 3  # the usual 2-D and 3-D maps then share one decomposition
NARROW = 128  # up to this many features, the whole covariance matrix is the cheapest way


@dataclass(frozen=True, eq=False)
class Components:
    """By falling variance. Components beyond those that the data has are all zero."""

    scores: np.ndarray  # rows by components, float64, in the units of the matrix
    loadings: np.ndarray  # components by features; the largest entry of each is positive
    shares: np.ndarray  # of the total variance


def principal_components(
    matrix: Matrix, count: int, memo: Memo, metric: Metric = "euclidean"
) -> Components:
    """The first `count` components of the rows, or of the rows as another metric sees them."""
    computed = max(count, FEWEST)
    key = key_of("components", ENGINE_VERSION, matrix.key, metric, computed)
    found = memo(key, lambda: _decompose(matrix.values, computed, metric))
    return Components(found.scores[:, :count], found.loadings[:count], found.shares[:count])


def _decompose(values: Values, count: int, metric: Metric) -> Components:
    from sklearn import config_context
    from sklearn.decomposition import PCA

    values = as_measured(values, metric)
    rows, features = values.shape
    kept = min(count, rows - 1, features)
    if sparse.issparse(values) and kept == features:
        values = values.toarray()  # no larger than the scores
    centred, unit = _centred(values, metric)
    model = PCA(kept, svd_solver=_solver(centred, kept), copy=False, random_state=0)
    with repeatable_blas(), config_context(assume_finite=True, skip_parameter_validation=True):
        scores = model.fit_transform(centred)
    missing = (0, count - kept)
    return Components(
        np.pad(scores.astype(np.float64) * unit, ((0, 0), missing)),
        np.pad(model.components_, (missing, (0, 0))),
        np.pad(model.explained_variance_ratio_.astype(np.float64), missing),
    )


def _solver(values: Values, count: int) -> str:
    rows, features = values.shape
    if sparse.issparse(values):
        return "arpack"
    if features <= NARROW or (features <= min(rows, 2000) and count > 10):
        return "covariance_eigh"
    return "arpack" if count < min(rows, features) / 10 else "full"


def _centred(values: Values, metric: Metric) -> tuple[Values, float]:
    """A float64 copy near the origin and of size about 1, and the unit that it is in."""
    if sparse.issparse(values):
        centred = values.astype(np.float64)
        cells = centred.data
    else:
        centred = cells = np.subtract(values, values[0], dtype=np.float64)
    unit = max(cells.max(initial=0), -cells.min(initial=0))
    if unit == 0:
        raise InputError(NOTHING_VARIES[metric])
    cells /= unit
    return centred, unit
