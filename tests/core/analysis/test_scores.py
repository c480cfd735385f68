import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.manifold import trustworthiness
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from triptych.core.analysis import truth
from triptych.core.analysis.scores import score
from triptych.core.memo import MemoryMemo

from .calibration import matrix_of

METRICS = ["euclidean", "cosine", "correlation"]


def scored(values, points, labels=None, metric="euclidean"):
    return score(matrix_of(values), metric, points, labels, MemoryMemo())


def example(rows):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(rows, 5)) * [4, 3, 1, 0.5, 0.2]
    labels = np.digitize(values[:, 0] + 3 * values[:, 2], [-2, 2])
    return values, values[:, :2], labels


def kept(values, points, size, metric="euclidean"):
    graphs = [
        NearestNeighbors(n_neighbors=size, metric=each).fit(space).kneighbors_graph()
        for space, each in ((values, metric), (points, "euclidean"))
    ]
    return graphs[0].multiply(graphs[1]).sum() / (size * len(values))


def voted(points, labels):
    return KNeighborsClassifier(15).fit(points, labels).score(None, labels)


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("metric", METRICS)
def test_small_tables_are_scored_exactly(metric, store):
    values, points, labels = example(600)
    scores = scored(store(values), points, labels, metric)
    assert scores.sampled_rows is None
    assert scores.neighbours_kept == pytest.approx(kept(values, points, 15, metric))
    assert dict(scores.kept_by_size)[50] == pytest.approx(kept(values, points, 50, metric))
    assert scores.label_accuracy == pytest.approx(voted(points, labels))
    trust = trustworthiness(values, points, n_neighbors=15, metric=metric)
    assert scores.trustworthiness == pytest.approx(trust)
    over_all_pairs = spearmanr(pdist(values, metric), pdist(points)).statistic
    assert scores.distance_correlation == pytest.approx(over_all_pairs, abs=0.01)


def test_large_tables_are_sampled_say_so_and_are_within_two_hundredths():
    values, points, labels = example(30_000)
    scores = scored(values[:, :3] * [1, 1, 0.1], points, labels)
    assert scores.sampled_rows == truth.SAMPLED_ROWS
    exact = kept(values[:, :3] * [1, 1, 0.1], points, 15)
    assert scores.neighbours_kept == pytest.approx(exact, abs=0.02)
    assert scores.label_accuracy == pytest.approx(voted(points, labels), abs=0.02)


def test_sampled_trustworthiness_is_within_two_hundredths(monkeypatch):
    monkeypatch.setattr(truth, "EXACT_ROWS", 1000)
    monkeypatch.setattr(truth, "SAMPLED_ROWS", 500)
    monkeypatch.setattr(truth, "LADDER_CELLS", 100_000)
    values, _, _ = example(3000)
    exact = trustworthiness(values, values[:, 1:3], n_neighbors=15)
    assert scored(values, values[:, 1:3]).trustworthiness == pytest.approx(exact, abs=0.02)


def test_a_perfect_map_scores_one_and_its_shepard_pairs_lie_on_the_diagonal():
    _, points, _ = example(300)
    scores = pickle.loads(pickle.dumps(scored(points + 1e7, points)))
    figures = scores.neighbours_kept, scores.distance_correlation, scores.trustworthiness
    assert figures == pytest.approx((1, 1, 1))
    assert scores.shepard.shape == (2000, 2)
    assert scores.shepard[:, 0] == pytest.approx(scores.shepard[:, 1], abs=1e-5)


def test_unlabelled_rows_neither_vote_nor_count():
    _, points, _ = example(400)
    labels = np.where(np.arange(400) % 4, -1, 7)
    assert scored(points, points, labels).label_accuracy == 1
    assert scored(points, points, np.full(400, -1)).label_accuracy is None
    assert scored(points, points).label_accuracy is None


def test_the_maps_of_one_matrix_share_the_work_on_the_data():
    values, points, _ = example(100)
    keys = []

    def memo(key, compute):
        keys.append(key)
        return compute()

    for metric, each in (("euclidean", points), ("euclidean", values[:, 2:]), ("cosine", points)):
        score(matrix_of(values), metric, each, None, memo)
    assert keys[0] == keys[1] != keys[2]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    arrays(
        np.float32,
        st.tuples(st.integers(3, 40), st.integers(3, 6)),
        elements=st.floats(-1e6, 1e6, width=32),
    ),
    st.sampled_from(METRICS),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_from_three_rows_up_gets_scores_in_range(values, metric):
    values.flags.writeable = False
    scores = scored(values[:, 2:], values[:, :2], np.arange(len(values)) % 2, metric)
    assert 0 <= scores.neighbours_kept <= 1
    assert 0 <= scores.trustworthiness <= 1
    assert abs(scores.distance_correlation) <= 1
