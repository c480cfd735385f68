import numpy as np
import polars as pl
import pytest
from triptych.core.analysis.distributions import Part, histograms, make_up


def test_both_sides_share_bins_in_original_units_that_an_outlier_does_not_set(dataset_of, rng):
    values = rng.normal(100, 1, (2000, 2))
    values[:500, 0] += 10
    values[[0, 1], 0] = 1e9, np.nan
    found = histograms(dataset_of(values), "f0", np.arange(500))
    assert 95 < found.edges[0] < found.edges[-1] < 115
    assert (found.selected.sum(), found.against.sum()) == pytest.approx((1, 1))
    assert found.selected.argmax() > found.against.argmax()


def test_each_rating_gets_a_bin_of_its_own(dataset_of, rng):
    found = histograms(dataset_of(rng.integers(1, 6, (300, 2)) * 1.0), "f0", np.arange(50))
    assert found.edges.tolist() == [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]


def test_a_rare_value_is_not_trimmed_away(dataset_of, rng):
    values = np.column_stack([np.arange(1000) == 999, rng.normal(size=1000)])
    assert histograms(dataset_of(values), "f0", np.arange(10)).against[-1] > 0


def test_a_side_without_rows_is_empty(dataset_of, rng):
    found = histograms(dataset_of(rng.normal(size=(20, 2))), "f0", np.arange(20))
    assert not found.against.any()


def test_make_up_lists_classes_largest_first_with_the_unlabelled(dataset_of, rng):
    kind = pl.Series(["a", "b", "b", "b", None, "a", "a", "a"])
    parts = make_up(dataset_of(rng.normal(size=(8, 2)), kind=kind), "kind", np.arange(5))
    assert parts[0] == Part("b", 3, 0.6, 1)
    assert set(parts[1:]) == {Part("a", 1, 0.2, 0.25), Part(None, 1, 0.2, 1)}
