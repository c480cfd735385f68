import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from triptych.core.analysis.nearest import nearest_in_data
from triptych.core.analysis.space import Space

METRICS = ["euclidean", "cosine", "correlation"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(0, 1000),
    st.sampled_from(METRICS),
    st.sampled_from([np.float32, np.float64]),
    st.sampled_from([np.asarray, sparse.csr_array]),
)
def test_distances_are_scipys_however_the_values_are_stored(seed, metric, dtype, store):
    rng = np.random.default_rng(seed)
    values = (rng.normal(size=(12, 40)) * (rng.random((12, 40)) < 0.5)).astype(dtype)
    space, true = Space(store(values), metric), cdist(values, values, metric)
    block = space.block(slice(None))
    left, right = rng.integers(12, size=(2, 30))
    assert space.distances(block.squares_to(block)) == pytest.approx(true, abs=1e-6)
    paired = space.distances(space.paired_squares(left, right))
    assert paired == pytest.approx(true[left, right], abs=1e-6)


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("metric", "flat"), [("cosine", 0.0), ("correlation", 0.1)])
def test_a_row_without_a_direction_is_near_no_other(store, metric, flat):
    space = Space(store(np.array([[flat] * 3, [1, 2, 4]])), metric)
    assert space.distances(space.paired_squares(np.array([0]), np.array([1]))) == pytest.approx(1)


@pytest.mark.parametrize("order", ["shuffled", "sorted"])
def test_nearest_rows_are_exact_across_blocks_and_beside_a_large_offset(order):
    values = np.random.default_rng(0).normal(size=(9000, 3))
    if order == "sorted":
        values = values[np.argsort(values[:, 0])]
    values += 1e8
    rows = np.arange(0, 9000, 15)
    true = np.argsort(cdist(values[rows], values), axis=1)[:, 1:21]
    assert np.array_equal(nearest_in_data(Space(values), rows, 20), true)


def test_a_row_is_not_its_own_neighbour_even_among_copies():
    rows = np.arange(50)
    assert (nearest_in_data(Space(np.ones((50, 2))), rows, 5) != rows[:, None]).all()
