import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.datasets import load_digits, load_iris, make_circles, make_moons
from triptych.core.analysis.verdict import judge

from .calibration import answer, matrix_of, on_patches, on_planted
from .clouds import CLOUDS, patches, plant

DIGITS, DIGIT = load_digits(return_X_y=True)
ZEROS = np.flatnonzero(DIGIT == 0)


def blobs_in_a_line(rng, sizes, columns, step):
    blob = np.repeat(np.arange(len(sizes)), sizes)
    values = rng.normal(size=(len(blob), columns))
    values[:, 0] += step * blob
    return values, blob


@pytest.mark.parametrize("columns", [3, 80])
@pytest.mark.parametrize("cloud", CLOUDS)
def test_at_most_one_patch_in_twenty_of_a_continuous_cloud_is_separate(rng, cloud, columns):
    answers = on_patches(rng, cloud, (800, columns), each=5)
    assert answers.total() >= 40
    assert answers["separate"] <= 0.05 * answers.total()


@pytest.mark.parametrize("columns", [2, 50])
def test_most_patches_of_noise_get_a_plain_no(rng, columns):
    answers = on_patches(rng, "gaussian", (800, columns), each=3)
    assert answers["not_separate"] >= 0.8 * answers.total()


@pytest.mark.parametrize("shape", [(400, 2), (2000, 3), (1000, 12), (1000, 60), (700, 250)])
@pytest.mark.parametrize("size", [40, 150])
def test_nine_in_ten_groups_six_deviations_away_are_separate(rng, shape, size):
    answers = on_planted(rng, "gaussian", shape, size, deviations=6, trials=30)
    assert answers["separate"] >= 27
    assert not answers["not_separate"]


@pytest.mark.parametrize("cloud", CLOUDS)
def test_planted_groups_are_found_beside_any_cloud(rng, cloud):
    answers = sum((on_planted(rng, cloud, (800, d), 40, 6, trials=10) for d in (4, 40)), Counter())
    assert answers["separate"] >= 18


@pytest.mark.parametrize("columns", [2, 50])
@pytest.mark.parametrize(("size", "deviations"), [(5, 6), (12, 6), (25, 6), (40, 4), (300, 3)])
def test_a_small_or_touching_group_never_gets_a_confident_no(rng, columns, size, deviations):
    assert not on_planted(rng, "gaussian", (800, columns), size, deviations, 10)["not_separate"]


@pytest.mark.parametrize("columns", [2, 7])
def test_a_touching_group_is_not_taken_for_the_edge_of_a_much_larger_one(rng, columns):
    assert not on_planted(rng, "gaussian", (6000, columns), 200, 3, trials=10)["not_separate"]


def test_a_thousand_columns_do_not_hide_a_small_group(rng):
    assert on_planted(rng, "gaussian", (600, 1000), 40, 6, trials=10)["separate"] >= 9
    assert not on_planted(rng, "gaussian", (600, 1000), 40, 4, trials=5)["not_separate"]


def test_a_group_that_touches_others_on_two_sides_is_unclear(rng):
    values, blob = blobs_in_a_line(rng, [300] * 3, columns=2, step=3.5)
    assert answer(values, np.flatnonzero(blob == 1)) == "unclear"


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
def test_the_zeros_of_digits_are_separate_dense_or_sparse(metric):
    assert answer(DIGITS, ZEROS, metric) == "separate"
    assert answer(sparse.csr_array(DIGITS), ZEROS, metric) == "separate"


def test_most_digits_are_separate_and_none_is_denied():
    answers = Counter(answer(DIGITS, np.flatnonzero(digit == DIGIT)) for digit in range(10))
    assert answers["separate"] >= 8
    assert not answers["not_separate"]


def test_setosa_is_separate_and_the_two_irises_that_touch_are_unclear():
    values, species = load_iris(return_X_y=True)
    answers = [answer(values, np.flatnonzero(species == each)) for each in range(3)]
    assert answers == ["separate", "unclear", "unclear"]


@pytest.mark.parametrize("make", [make_moons, make_circles])
def test_a_gap_need_not_be_straight(make):
    values, side = make(600, noise=0.02, random_state=0)
    assert answer(values, np.flatnonzero(side)) == "separate"


@pytest.mark.parametrize("chosen", [[1], [0, 2], [0, 1, 3]])
@pytest.mark.parametrize("size", [50, 300])
def test_any_set_of_whole_clusters_is_separate(rng, chosen, size):
    values, blob = blobs_in_a_line(rng, [size] * 4, columns=10, step=10)
    assert answer(values, np.flatnonzero(np.isin(blob, chosen))) == "separate"


def test_a_lasso_may_miss_a_few_rows_or_catch_a_few_strays(rng):
    strays = rng.choice(np.flatnonzero(DIGIT != 0), 9)
    assert answer(DIGITS, rng.permutation(ZEROS)[9:]) == "separate"
    assert answer(DIGITS, np.r_[ZEROS, strays]) == "separate"


def test_half_of_a_real_cluster_is_not_separate(rng):
    values, blob = blobs_in_a_line(rng, [400] * 3, columns=5, step=10)
    assert answer(values, np.flatnonzero((blob == 0) & (values[:, 1] > 0))) == "not_separate"


def test_a_real_cluster_does_not_vouch_for_a_patch_selected_with_it(rng):
    values, blob = blobs_in_a_line(rng, [200, 800], columns=3, step=12)
    assert answer(values, np.flatnonzero((blob == 0) | (values[:, 1] > 1))) != "separate"


def test_copied_rows_do_not_make_groups(rng):
    values = np.repeat(rng.normal(size=(150, 2)), 8, axis=0)
    assert "separate" not in {answer(values, rows) for rows in patches(rng, values, each=6)}


def test_a_yes_or_no_feature_alone_leaves_it_unclear_and_says_why(rng):
    values = np.column_stack([rng.normal(size=(600, 3)), rng.integers(2, size=600) * 2])
    verdict = judge(matrix_of(values), "euclidean", np.flatnonzero(values[:, 3]))
    assert verdict.verdict == "unclear"
    assert "two values" in verdict.sentence


def test_a_topic_in_wide_sparse_counts_is_separate(rng):
    rates = 2 * rng.gamma(0.1, size=(3, 4000)) + rng.gamma(0.3, size=4000)
    topic = rng.integers(3, size=600)
    counts = sparse.csr_array(rng.poisson(rates[topic] / 10).astype(np.float32))
    assert answer(counts, np.flatnonzero(topic == 0), "cosine") == "separate"


@pytest.mark.parametrize(("unit", "offset"), [(1e-25, 0), (1e25, 0), (1, 1e10)])
def test_units_and_offsets_do_not_matter(rng, unit, offset):
    values = plant(rng, rng.normal(size=(500, 70)), 100, 7) * unit + offset
    values.flags.writeable = False
    assert answer(values, np.arange(100)) == "separate"
    assert answer(values, np.arange(100, 200)) == "not_separate"


def test_large_tables_are_judged_alike(rng):
    values = plant(rng, rng.normal(size=(60_000, 10)), 5000, 6)
    assert answer(values, np.arange(5000)) == "separate"
    assert answer(values, np.flatnonzero(values[:, 0] > 0)) == "not_separate"


@pytest.mark.parametrize("count", [0, 1, 1795, 1797])
def test_almost_no_rows_or_almost_all_are_unclear(count):
    verdict = judge(matrix_of(DIGITS), "euclidean", np.arange(count))
    assert (verdict.verdict, verdict.evidence) == ("unclear", None)
    assert "too few" in verdict.sentence


@pytest.mark.parametrize("rows", [ZEROS, np.flatnonzero(DIGIT != 0)])
def test_the_evidence_puts_the_selection_to_the_right_of_the_gap(rows):
    verdict = pickle.loads(pickle.dumps(judge(matrix_of(DIGITS), "euclidean", rows)))
    assert verdict.verdict == "separate"
    assert np.mean(verdict.evidence.selected > 0) > 0.9
    assert np.mean(verdict.evidence.around < 0) > 0.9


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    arrays(
        np.float32,
        st.tuples(st.integers(3, 70), st.sampled_from([1, 2, 5, 70])),
        elements=st.floats(-1e6, 1e6, width=32),
    ),
    st.sampled_from(["euclidean", "cosine", "correlation"]),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_gets_an_answer_with_finite_evidence(values, metric):
    evidence = judge(matrix_of(values), metric, np.arange(len(values) // 2)).evidence
    assert evidence is None or np.isfinite(np.r_[evidence.selected, evidence.around]).all()
