import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.cluster import DBSCAN
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors
from triptych.core.errors import InputError
from triptych.core.methods.fast import umap

pytestmark = pytest.mark.xdist_group("umap-learn")  # which each process would compile anew


@pytest.fixture(scope="module", params=["tsne", "umap"])
def notebook(request, digits):
    if request.param == "tsne":
        return "tsne", TSNE(perplexity=30, random_state=42).fit_transform(digits[0])
    from umap import UMAP

    return "umap", UMAP(min_dist=0.1, random_state=42, n_jobs=1).fit_transform(digits[0])


def quality(values, labels, points):
    before, after = (
        NearestNeighbors(n_neighbors=15).fit(x).kneighbors()[1] for x in (values, points)
    )
    kept = (before[:, :, None] == after[:, None, :]).any(axis=2).mean()
    votes = np.array([np.bincount(near).argmax() for near in labels[after]])
    correlation = spearmanr(pdist(values[::3]), pdist(points[::3])).statistic
    return np.array([kept, (votes == labels).mean(), correlation])


@pytest.mark.filterwarnings("ignore:compatibility_layout was not set")
def test_the_reference_engine_draws_the_map_that_a_notebook_does(notebook, map_of, digits):
    name, expected = notebook
    points = map_of(name, digits[0].astype(np.float32), engine="reference")
    np.testing.assert_allclose(pdist(points), pdist(expected), atol=1e-3)


def test_the_fast_engine_is_as_faithful_as_the_reference(notebook, map_of, digits):
    name, expected = notebook
    behind = quality(*digits, expected) - quality(*digits, map_of(name, digits[0]))
    assert (behind <= [0.01, 0.015, 0.03]).all()


def test_the_thinned_steps_of_a_large_umap_are_as_faithful(map_of, digits, monkeypatch):
    whole = map_of("umap", digits[0])
    monkeypatch.setattr(umap, "LARGE", (0, 0))
    thinned = map_of("umap", digits[0])
    assert not np.array_equal(whole, thinned)
    assert (quality(*digits, whole) - quality(*digits, thinned) <= [0.01, 0.015, 0.03]).all()


def test_the_fast_umap_seldom_tears_a_digit_in_two(map_of, digits):
    values, labels = digits
    torn = 0
    for seed in range(10):
        points = map_of("umap", values, seed=seed)
        for digit in range(10):
            pieces = DBSCAN(points.std() / 4, min_samples=1).fit_predict(points[labels == digit])
            torn += (np.bincount(pieces) >= 40).sum() > 1
    assert torn <= 3  # of a hundred, which is about umap-learn's rate


def test_too_few_steps_for_scikit_learn_are_named(map_of, digits):
    with pytest.raises(InputError, match="at least 300"):
        map_of("tsne", digits[0], engine="reference", steps=100)
