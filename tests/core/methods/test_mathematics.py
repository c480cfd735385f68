import numpy as np
import pytest
from scipy.spatial.distance import cdist
from triptych.core.methods.compiled.access import aligned_zeros
from triptych.core.methods.fast import affinity, tsne, umap
from triptych.core.methods.fast.edges import edges_of
from triptych.core.methods.threads import finished


def exact_neighbours(values, count):
    squares = cdist(values, values, "sqeuclidean")
    indices = np.ascontiguousarray(np.argsort(squares, axis=1)[:, 1 : count + 1], np.int32)
    return indices, np.take_along_axis(squares, indices, axis=1).astype(np.float32)


def dense(indices, weights):
    table = np.zeros((len(indices), len(indices)))
    np.put_along_axis(table, indices, weights[:, : indices.shape[1]], axis=1)
    return table


def problem(rows, dims, overlap, spread):
    """Edges, the weights that they should amount to, and points; all in the edges' order."""
    rng = np.random.default_rng(0)
    indices, squares = exact_neighbours(rng.normal(size=(rows, 5)), 14)
    weights = finished(affinity.fuzzy_weights(squares, 14))
    edges, one_way = finished(edges_of(indices, weights, overlap)), dense(indices, weights)
    both_ways = one_way + one_way.T - overlap * one_way * one_way.T
    points = aligned_zeros((edges.blocks * 16, dims), np.float32)
    points[:rows] = rng.normal(0, spread, (rows, dims))
    return edges, both_ways[np.ix_(edges.order, edges.order)], points


def finite_differences(loss, points):
    nudges = 1e-5 * np.eye(points.size).reshape(-1, *points.shape)
    return np.reshape([loss(points + h) - loss(points - h) for h in nudges], points.shape) / 2e-5


def relative_error(found, wanted):
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


def student_t(points):
    return 1 / (1 + cdist(points, points, "sqeuclidean")) - np.eye(len(points))


def divergence(weights, points):
    p, q = weights / weights.sum(), student_t(points)
    return (p[p > 0] * np.log(p[p > 0] / q[p > 0] * q.sum())).sum()


def tsne_gradient(edges, points, exaggeration=1.0):
    objective, slope = tsne.Objective(edges, points.shape[1]), np.empty_like(points)
    objective.repel(points, tsne.FINE)
    objective.gradient(points, exaggeration, slope)
    return slope[: len(edges.order)], objective.divergence(points)


@pytest.mark.parametrize("overlap", [0.0, 1.0])
def test_edges_hold_the_symmetric_weights(overlap):
    edges, weights, points = problem(100, 2, overlap, 1)
    slots = np.arange(len(edges.ends))
    owners = (np.searchsorted(edges.starts, slots, side="right") - 1) * 16 + slots % 16
    laid = np.zeros((len(points), len(points)))
    np.add.at(laid, (owners, edges.ends), edges.weights)
    np.testing.assert_allclose(laid[:100, :100], weights, atol=1e-6)


@pytest.mark.parametrize("dims", [2, 3])
def test_tsne_follows_the_gradient_of_the_divergence_that_it_reports(dims):
    edges, weights, points = problem(16, dims, 0.0, 5)  # one block, so that the tree is exact
    slope, reported = tsne_gradient(edges, points)
    exact = points.astype(np.float64)
    assert relative_error(slope, finite_differences(lambda y: divergence(weights, y), exact)) < 1e-4
    assert reported == pytest.approx(divergence(weights, exact), abs=0.005)


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("spread", [0.01, 1, 30])
def test_the_tree_repels_as_all_pairs_do(dims, spread):
    edges, weights, points = problem(2003, dims, 0.0, spread)
    slope, reported = tsne_gradient(edges, points, exaggeration=0.0)
    exact = points[:2003].astype(np.float64)
    q = student_t(exact)
    push = 4 * ((q**2).sum(axis=1, keepdims=True) * exact - q**2 @ exact) / q.sum()
    assert relative_error(-slope, push) < 0.03
    assert reported == pytest.approx(divergence(weights, exact), abs=0.03)


@pytest.mark.parametrize("dims", [2, 3, 5])
def test_umap_follows_the_gradient_of_its_cross_entropy(dims):
    edges, weights, points = problem(32, dims, 1.0, 6)
    pool = np.random.default_rng(1).normal(0, 6, (8, dims)).astype(np.float32)
    (a, b), fixed = umap.curve(0.1), points.astype(np.float64)

    def loss(moving):
        attraction = weights * np.log1p(a * cdist(moving, fixed) ** (2 * b))
        repulsion = np.log1p(1 / (a * cdist(moving, pool) ** (2 * b))).mean(axis=1)
        return attraction.sum() + umap.REPULSION * weights.sum(axis=1) @ repulsion

    slope = np.empty_like(points)
    umap.gradient(edges, points, pool, len(pool), 0.1, slope)
    unclipped = cdist(fixed, pool).min(axis=1) > 0.5
    assert relative_error(slope[unclipped], finite_differences(loss, fixed)[unclipped]) < 0.01


@pytest.mark.parametrize("min_dist", [0, 0.1, 0.5, 1])
def test_umap_s_rough_gradient_is_near_the_fine_one(min_dist):
    edges, _, points = problem(320, 2, 1.0, 3)
    fine, rough = np.empty_like(points), np.empty_like(points)
    umap.gradient(edges, points, points[:30], 30, min_dist, fine)
    umap.gradient(edges, points, points[:30], 30, min_dist, rough, rough=True)
    assert 0 < relative_error(rough, fine) < 0.03


@pytest.mark.parametrize("every", [2, 3, 4])
def test_umap_s_thinned_gradients_average_to_the_whole_one(every):
    edges, _, points = problem(320, 2, 1.0, 3)
    whole, parts = np.empty_like(points), np.empty((every, *points.shape), np.float32)
    umap.gradient(edges, points, points[:30], 30, 0.1, whole)
    for turn, part in enumerate(parts, start=7):
        umap.gradient(edges, points, points[:30], 30, 0.1, part, some=(every, turn))
    assert relative_error(parts[0], whole) > 0.1
    assert relative_error(parts.mean(axis=0), whole) < 1e-5


def test_the_umap_curve_is_the_published_one():
    assert umap.curve(0.1) == pytest.approx((1.577, 0.895), abs=0.001)


@pytest.mark.parametrize("perplexity", [2, 5.5, 30, 100])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_every_row_reaches_the_perplexity(perplexity, scale, monkeypatch):
    monkeypatch.setattr(affinity, "NEGLIGIBLE", 0.0)
    count = int(3 * perplexity)
    _, squares = exact_neighbours(np.random.default_rng(0).normal(0, scale, (403, 8)), count)
    p = finished(affinity.gaussian_weights(squares, count, perplexity))[:, :count]
    np.testing.assert_allclose(p.sum(axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(2 ** -(p * np.log2(p)).sum(axis=1), perplexity, rtol=0.02)


def test_the_weights_that_are_dropped_are_a_small_share(digits):
    _, squares = exact_neighbours(digits[0], 90)
    assert finished(affinity.gaussian_weights(squares, 90, 30)).sum(axis=1).mean() > 0.92


def test_fuzzy_weights_start_at_one_and_sum_to_the_logarithm_of_the_neighbours():
    _, squares = exact_neighbours(np.random.default_rng(0).normal(size=(403, 8)), 14)
    weights = finished(affinity.fuzzy_weights(squares, 14))
    np.testing.assert_allclose(weights[:, 0], 1, atol=1e-4)
    np.testing.assert_allclose(weights.sum(axis=1), np.log2(15), rtol=0.01)


@pytest.mark.parametrize(("rows", "perplexity"), [(30, 2), (150, 2), (150, 49), (1797, 100)])
def test_reusing_a_repulsion_costs_no_divergence(snapshots, digits, rows, perplexity, monkeypatch):
    def reached():
        *_, last = snapshots("tsne", digits[0][:rows], perplexity=perplexity)
        return last.losses[-1][1]

    reusing = reached()
    monkeypatch.setattr(tsne, "CROWDED", np.inf)
    assert reusing < 1.05 * reached()
