import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits
from triptych.core.analysis import contrast as module
from triptych.core.analysis.contrast import Contrast, contrast

FIRST = np.arange(100)


def names(found, count):
    return [feature.name for feature in found.features[:count]]


def test_features_come_strongest_first_with_signs_and_original_units(dataset_of, rng):
    values = rng.normal(1000, 10, (500, 4))
    values[:100] += [0, 10, -30, 0]
    found = contrast(dataset_of(values), FIRST)
    lower, higher = found.features[:2]
    assert names(found, 2) == ["f2", "f1"]
    assert lower.effect < -higher.effect < 0
    assert (lower.selected, lower.against) == pytest.approx((970, 1000), abs=3)
    assert not found.sampled


def test_a_zero_is_explained_by_its_empty_middle(dataset_of):
    pixels, digit = load_digits(return_X_y=True)
    found = contrast(dataset_of(pixels), np.flatnonzero(digit == 0))
    assert set(names(found, 2)) == {"f28", "f36"}
    assert all(feature.effect < -0.8 for feature in found.features[:2])


def test_constant_wild_or_nearly_missing_features_do_not_crowd_out_a_real_one(dataset_of, rng):
    values = rng.normal(size=(500, 4))
    values[:100, 0] = 0
    values[:3, 1] = 1e9
    values[:100, 2] = [50, 60] + [np.nan] * 98
    values[:100, 3] += 1
    found = contrast(dataset_of(values), FIRST)
    assert names(found, 1) == ["f3"]
    assert all(abs(feature.effect) <= 1 for feature in found.features)


def test_a_skewed_feature_has_the_effect_of_its_logarithm(dataset_of, rng):
    logs = 3 * rng.normal(size=500) + 4 * (np.arange(500) < 100)
    a, b = contrast(dataset_of(np.column_stack([logs, np.exp(logs)])), FIRST).features
    assert a.effect == b.effect


def test_of_two_features_that_split_perfectly_the_wider_gap_leads(dataset_of, rng):
    values = rng.random((300, 2))
    values[:100] += [1.1, 9]
    assert names(contrast(dataset_of(values), FIRST), 2) == ["f1", "f0"]


def test_means_stand_in_where_the_medians_are_equal(dataset_of, rng):
    values = np.column_stack([np.arange(300) < 30, rng.normal(size=300)])
    flag = contrast(dataset_of(values), FIRST).features[0]
    assert (flag.average, flag.selected, flag.against) == ("mean", 0.3, 0)


def test_a_second_selection_replaces_the_rest_less_any_overlap(dataset_of, rng):
    values = np.column_stack([np.arange(300.0), rng.normal(size=300)])
    found = contrast(dataset_of(values), np.arange(100, 200), against=np.arange(150)).features[0]
    assert (found.effect, found.against) == (1, 49.5)


@pytest.mark.parametrize("count", [0, 50])
def test_no_rows_or_all_rows_have_nothing_to_differ_from(dataset_of, rng, count):
    assert contrast(dataset_of(rng.normal(size=(50, 3))), np.arange(count)) == Contrast(())


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
def test_sequencing_depth_does_not_drive_the_ranking(dataset_of, rng, store):
    rates = np.tile(rng.gamma(0.5, size=400) + 0.05, (600, 1))
    rates[:, :2] = 2
    rates[:300, :2] *= [3, 1 / 3]
    rates[:300] *= 5
    dataset = dataset_of(store(rng.poisson(rates).astype(np.float32)), scale="counts")
    found = contrast(dataset, np.arange(300))
    assert found.equal_depth
    assert names(found, 2) == ["f0", "f1"]
    assert abs(np.mean([feature.effect for feature in found.features[2:]])) < 0.02
    assert abs(found.features[2].effect) < 0.2


def test_a_huge_side_is_sampled_and_says_so(dataset_of, rng, monkeypatch):
    values = rng.normal(size=(20_000, 2))
    values[:100, 1] += 1
    exact = contrast(dataset_of(values), FIRST).features[0]
    monkeypatch.setattr(module, "CELLS_A_SIDE", 4000)
    found = contrast(dataset_of(values), FIRST)
    assert found.sampled
    assert found.features[0].effect == pytest.approx(exact.effect, abs=0.03)
