import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from triptych.core.memo import MemoryMemo
from triptych.core.methods import nearest_rows
from triptych.core.methods.neighbours import centres, graph
from triptych.core.methods.neighbours.space import space_of


def recall(values, indices):
    sample = np.arange(0, len(values), len(values) // 300)
    truth = np.argsort(cdist(values[sample], values), axis=1)[:, 1:17]
    return (truth[:, :, None] == indices[sample, None, :]).any(axis=2).mean()


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("copies", [0, 5, 40])
def test_small_tables_get_their_exact_neighbours(matrix_of, metric, store, copies):
    distinct = np.random.default_rng(0).normal(size=(200, 30)).clip(0)
    values = np.vstack([distinct, np.repeat(distinct[:2], copies, axis=0)])
    indices, distances = nearest_rows(matrix_of(store(values)), metric, MemoryMemo())
    true = cdist(values, values, metric)
    np.fill_diagonal(true, np.inf)
    np.testing.assert_allclose(distances, np.sort(true, axis=1)[:, :16], rtol=1e-4, atol=1e-9)
    np.testing.assert_allclose(
        np.take_along_axis(true, indices, 1), distances, rtol=1e-4, atol=1e-9
    )
    assert all(len(set(row)) == 16 for row in indices)


@pytest.mark.parametrize("features", [3, 40, 300])
def test_recall_holds_on_noise(matrix_of, features):
    values = np.random.default_rng(0).normal(size=(12_000, features))
    assert recall(values, nearest_rows(matrix_of(values), "euclidean", MemoryMemo())[0]) > 0.92


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
def test_recall_holds_on_wide_data_with_few_true_dimensions(matrix_of, store):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(8000, 6)) @ rng.normal(size=(6, 400))).clip(0)
    indices, _ = nearest_rows(matrix_of(store(values)), "euclidean", MemoryMemo())
    assert recall(values, indices) > 0.92


def test_recall_holds_when_the_cells_are_themselves_grouped(matrix_of, blobs, monkeypatch):
    monkeypatch.setattr(centres, "GROUPED_FROM", 300)
    values = blobs(50_000, features=8)[0]
    indices, _ = nearest_rows(matrix_of(values), "euclidean", MemoryMemo())
    assert recall(values, indices) > 0.92
    assert (np.diff(np.sort(indices, axis=1)) > 0).all()


def test_rows_alone_in_their_cells_still_get_all_their_neighbours(matrix_of):
    values = np.random.default_rng(0).standard_cauchy((6000, 4)) ** 3
    indices, distances = nearest_rows(matrix_of(values), "euclidean", MemoryMemo())
    true = np.linalg.norm(values[indices] - values[:, None], axis=2)
    np.testing.assert_allclose(distances, true, rtol=1e-3)
    assert (true > 0).all()


def test_slider_moves_methods_and_analysis_share_two_searches(
    map_of, matrix_of, blobs, monkeypatch
):
    searches, search = [], graph.search
    monkeypatch.setattr(graph, "search", lambda *given: searches.append(1) or search(*given))
    values, memo = blobs(300)[0], MemoryMemo()
    for perplexity in 10, 30:
        map_of("tsne", values, memo, perplexity=perplexity)
    for neighbours in 5, 15, 60:
        map_of("umap", values, memo, n_neighbors=neighbours)
    nearest_rows(matrix_of(values), "euclidean", memo)
    assert len(searches) == 2


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_wide_rows_are_copies_only_if_every_feature_is_equal(dtype):
    rng = np.random.default_rng(0)
    distinct = np.vstack([np.eye(300), rng.normal(size=(1, 300)) + np.eye(300)]).astype(dtype)
    picks = rng.integers(len(distinct), size=900)
    space = space_of(distinct[picks], "euclidean")
    assert len(space.source) == len(set(picks))
    assert np.array_equal(picks[space.source][space.place], picks)
    backwards = space_of(distinct[picks[::-1]], "euclidean")
    assert np.array_equal(backwards.values, space.values)
