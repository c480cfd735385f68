import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from triptych.core.analysis.distortion import company, reliability, spread_in_data, spread_on_map
from triptych.core.analysis.scores import score
from triptych.core.memo import MemoryMemo

from .calibration import matrix_of

VALUES = np.random.default_rng(0).normal(size=(400, 4)) * [5, 5, 1, 0.1]
NEAREST = np.argsort(cdist(VALUES, VALUES), axis=1)[:, 1:17]


def test_reliabilities_average_to_the_maps_neighbours_kept():
    scores = score(matrix_of(VALUES), "euclidean", VALUES[:, :2], None, MemoryMemo())
    assert reliability(VALUES[:, :2], NEAREST).mean() == pytest.approx(scores.neighbours_kept)


def test_a_misplaced_row_is_the_least_reliable():
    points = VALUES[:, :2].copy()
    points[7] *= -3
    assert reliability(points, NEAREST).argmin() == 7


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
def test_a_rows_company_is_exact(metric, store):
    true = cdist(VALUES[[5]], VALUES, metric)[0]
    found = company(matrix_of(store(VALUES)), metric, 5)
    assert found.distances == pytest.approx(true, abs=1e-9)
    assert np.array_equal(found.nearest, np.argsort(true)[1:16])


def test_copies_of_a_row_are_its_company_but_it_is_not():
    assert company(matrix_of(np.ones((3, 2))), "euclidean", 1).nearest.tolist() == [0, 2]


def test_a_map_that_shrinks_a_selection_shows_a_smaller_spread():
    rows = np.flatnonzero(VALUES[:, 0] > 3)
    points = VALUES[:, :2].copy()
    points[rows] = 8 + points[rows] / 10
    in_data = spread_in_data(matrix_of(VALUES), "euclidean", rows)
    assert in_data == pytest.approx(pdist(VALUES[rows]).mean() / pdist(VALUES).mean(), abs=0.02)
    assert spread_on_map(points, rows) < in_data / 5


def test_all_rows_have_the_whole_spread_and_one_row_has_none():
    assert spread_on_map(VALUES, np.arange(400)) == 1
    assert spread_on_map(VALUES, np.array([3])) == 0
    assert spread_on_map(np.ones((5, 2)), np.arange(3)) == 0
