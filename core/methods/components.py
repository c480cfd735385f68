"""Principal components from scikit-learn, for the PCA map and to start and orient the others."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Matrix, Metric, Values
from ..memo import Memo, key_of
from .metric import NOTHING_VARIES, as_measured, middle_of
from .threads import repeatable_blas

FEWEST = 3  # the usual 2-D and 3-D maps then share one decomposition
NARROW = 128  # up to this many features, the whole covariance matrix is the cheapest way
TALL = (20_000, 1000)  # as it is from this many rows on, up to this many features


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
    key = key_of("components", matrix.key, metric, computed)
    found = memo(key, lambda: _decompose(matrix.values, computed, metric))
    return Components(found.scores[:, :count], found.loadings[:count], found.shares[:count])


def _decompose(values: Values, count: int, metric: Metric) -> Components:
    values = as_measured(values, metric)
    rows, features = values.shape
    kept = min(count, rows - 1, features)
    if not isinstance(values, np.ndarray) and kept == features:
        values = values.toarray()  # no larger than the scores

    solver = _solver(values, kept)
    dtype = values.dtype if features > NARROW and solver != "full" else np.dtype(np.float64)
    found = _fit(values, kept, solver, dtype, metric)
    # Rounding in the first component can drown a much smaller one, as beside a wild outlier.
    if found.shares[-1] < 1e3 * np.finfo(dtype).eps * found.shares[0]:
        careful = "arpack" if solver == "arpack" else "full"
        found = _fit(values, kept, careful, np.dtype(np.float64), metric)
    missing = (0, count - kept)
    return Components(
        np.pad(found.scores, ((0, 0), missing)),
        np.pad(found.loadings, (missing, (0, 0))),
        np.pad(found.shares, missing),
    )


def _solver(values: Values, count: int) -> str:
    rows, features = values.shape
    if sparse.issparse(values):
        return "arpack"
    tall = rows >= TALL[0] and features <= TALL[1]
    if features <= NARROW or tall or (features <= min(rows, 2000) and count > 10):
        return "covariance_eigh"
    return "arpack" if count < min(rows, features) / 10 else "full"


def _fit(values: Values, count: int, solver: str, dtype: np.dtype, metric: Metric) -> Components:
    from sklearn import config_context
    from sklearn.decomposition import PCA

    if not isinstance(values, np.ndarray):
        near_zero = values.astype(dtype)
        cells = near_zero.data
    else:  # subtracting values that the data holds loses nothing, even in float32
        near_zero = cells = np.subtract(values, middle_of(values), dtype=dtype, order="C")
    reach = float(max(cells.max(initial=0), -cells.min(initial=0)))
    unit = 1.0 if 1e-2 < reach < 1e6 else reach or 1.0
    if unit != 1:
        cells /= unit
    if not _varies(near_zero):
        raise InputError(NOTHING_VARIES[metric])

    model = PCA(count, svd_solver=solver, tol=1e-3, copy=False, random_state=0)
    with repeatable_blas(), config_context(assume_finite=True, skip_parameter_validation=True):
        scores = model.fit_transform(near_zero).astype(np.float64) * unit
    return Components(scores, model.components_, model.explained_variance_ratio_.astype(np.float64))


def _varies(values: Values) -> bool:
    """Most data shows it in its first two rows."""
    return any(abs(part.max(axis=0) - part.min(axis=0)).max() > 0 for part in (values[:2], values))
