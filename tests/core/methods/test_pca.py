import numpy as np
import pytest
from scipy import sparse
from triptych.core.memo import MemoryMemo
from triptych.core.methods import principal_components


def table(rows, features):
    rng = np.random.default_rng(0)
    return rng.normal(size=(rows, features)) * (1 + 20 * 0.6 ** rng.permutation(features)) + 3


@pytest.mark.parametrize("shape", [(300, 4), (300, 20), (3000, 200), (12, 900), (100, 900)])
@pytest.mark.parametrize("store", [np.asarray, np.float32, sparse.csr_array])
def test_components_are_the_eigenvectors_of_the_covariance(matrix_of, shape, store):
    values = table(*shape)
    found = principal_components(matrix_of(store(values)), 4, MemoryMemo())
    variances, axes = np.linalg.eigh(np.cov(values.T))
    np.testing.assert_allclose(found.shares, variances[:-5:-1] / variances.sum(), rtol=1e-4)
    np.testing.assert_allclose(np.abs(found.loadings @ axes[:, :-5:-1]), np.eye(4), atol=1e-3)
    scores = (values - values.mean(axis=0)) @ found.loadings.T
    np.testing.assert_allclose(found.scores, scores, atol=1e-2)


def test_a_large_offset_changes_nothing(map_of):
    values = table(200, 6)
    np.testing.assert_allclose(map_of("pca", values + 1e10), map_of("pca", values), atol=1e-4)


def test_one_vast_feature_does_not_drown_the_second_component(map_of):
    values = table(200, 6)
    vast = np.random.default_rng(1).normal(0, 1e11, (200, 1))
    second = map_of("pca", np.hstack([values, vast]))[:, 1]
    assert abs(np.corrcoef(second, map_of("pca", values)[:, 0])[0, 1]) > 0.98


def test_the_chosen_axes_come_first_and_state_their_shares(snapshots, matrix_of):
    values = table(200, 6)
    (shown,) = snapshots("pca", values, x_axis=4, y_axis=1, dims=4)
    found = principal_components(matrix_of(values), 4, MemoryMemo())
    np.testing.assert_allclose(shown.points, found.scores[:, [3, 0, 1, 2]], rtol=1e-5)
    assert shown.shares == pytest.approx(found.shares[[3, 0, 1, 2]])


def test_one_feature_lies_on_a_line(snapshots):
    (shown,) = snapshots("pca", table(20, 1))
    assert shown.shares == pytest.approx((1, 0))
    assert not shown.points[:, 1].any()
