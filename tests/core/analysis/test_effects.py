import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from triptych.core.analysis.effects import cells_by_feature, dominance

SIDES = st.lists(st.sampled_from([-2.5, -1.0, 0.0, 0.0, 1.0, 3.0]), min_size=1, max_size=25)
STORES = st.sampled_from([np.asarray, sparse.csr_array])


def cells(values, store=np.asarray):
    return next(cells_by_feature(store(np.array(values)[:, None])))


@settings(derandomize=True, deadline=None)
@given(SIDES, SIDES, STORES)
def test_dominance_is_the_mean_sign_of_all_differences(a, b, store):
    expected = np.sign(np.subtract.outer(a, b)).mean()
    assert dominance(cells(a, store), cells(b, store)) == pytest.approx(expected)


@settings(derandomize=True, deadline=None)
@given(SIDES, STORES)
def test_averages_count_sparse_zeros_and_skip_missing_values(values, store):
    found = cells([*values, np.nan], store)
    assert (found.median, found.mean) == pytest.approx((np.median(values), np.mean(values)))
