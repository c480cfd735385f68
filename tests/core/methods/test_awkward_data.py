import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from triptych.core.errors import InputError

LAYOUTS = [(name, engine) for name in ("tsne", "umap") for engine in ("fast", "reference")]


@pytest.fixture(params=LAYOUTS, ids="-".join)
def lay_out(request, map_of):
    name, engine = request.param

    def run(values, **options):
        points = map_of(name, values, engine=engine, **options)
        assert points.shape == (values.shape[0], options.get("dims", 2))
        assert np.isfinite(points).all()
        return points

    return run


def agreement(points, labels):
    """The share of each point's five nearest points that have its label."""
    near = NearestNeighbors(n_neighbors=5).fit(points).kneighbors(return_distance=False)
    return (labels[near] == labels[:, None]).mean()


def with_outlier(values, size):
    values = values.copy()
    values[0] = size
    return values


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda values: values + 1e10, id="offset"),
        pytest.param(lambda values: values * 1e150, id="huge"),
        pytest.param(lambda values: values * 1e-150, id="tiny"),
        pytest.param(lambda values: with_outlier(values, 1e8), id="outlier"),
        pytest.param(lambda values: with_outlier(values, 1e35), id="wild-outlier"),
        pytest.param(lambda values: np.tile(values, 500), id="wide"),
    ],
)
def test_groups_survive(lay_out, blobs, spoil):
    values, labels = blobs(150)
    assert agreement(lay_out(spoil(values)), labels) > 0.97


def test_far_apart_islands_stay_apart(lay_out, blobs):
    values, labels = blobs(150)
    assert agreement(lay_out(values + 1e7 * labels[:, None]), labels) == 1


@pytest.mark.parametrize("name", ["tsne", "umap"])
def test_far_apart_islands_keep_the_groups_on_them(map_of, blobs, name):
    values, labels = blobs(600, groups=6)
    assert agreement(map_of(name, values + 1e11 * (labels[:, None] % 2)), labels) > 0.99


def test_hundreds_of_copies_leave_the_other_groups_whole(lay_out, blobs):
    values, labels = blobs(150)
    points = lay_out(np.vstack([values, np.repeat(values[:1], 300, axis=0)]))
    assert agreement(points[:150], labels) > 0.97


@pytest.mark.parametrize("name", ["pca", "tsne", "umap"])
def test_copies_share_one_place(map_of, blobs, name):
    values, _ = blobs(150)
    points = map_of(name, np.vstack([values, np.repeat(values[:1], 301, axis=0)]))
    assert (points[150:] == points[0]).all()


@pytest.mark.parametrize("kind", ["rounding", "ties"])
def test_the_order_of_the_file_makes_no_groups(lay_out, kind):
    rng = np.random.default_rng(0)
    if kind == "ties":
        values = np.eye(240)
    else:
        values = rng.normal(size=(2, 8))[np.arange(240) % 2] * rng.normal(1, 1e-15, (240, 8))
    assert agreement(lay_out(values), np.arange(240) // 30) < 0.2  # chance is 0.125


@pytest.mark.parametrize("shape", [(3, 1), (3, 5), (4, 2), (12, 6), (60, 1), (60, 2)])
@pytest.mark.parametrize("dims", [2, 3])
def test_very_small_tables_get_a_map_with_distinct_points(lay_out, shape, dims):
    points = lay_out(np.random.default_rng(0).normal(size=shape), dims=dims)
    assert len(np.unique(points, axis=0)) == shape[0]


def test_a_dozen_rows_show_their_two_groups(lay_out, blobs):
    values, labels = blobs(12, groups=2)
    assert agreement(lay_out(values), labels) > 0.9


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_sparse_groups_survive(lay_out, blobs, metric):
    values, labels = blobs(150, features=40)
    assert agreement(lay_out(sparse.csr_array(values.clip(0)), metric=metric), labels) > 0.97


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
def test_a_row_of_zeros_under_cosine_is_named(lay_out, blobs, store):
    with pytest.raises(InputError, match="row of zeros"):
        lay_out(store(with_outlier(blobs(30)[0], 0)), metric="cosine")


def test_a_level_row_under_correlation_is_named(lay_out, blobs):
    with pytest.raises(InputError, match="all equal"):
        lay_out(with_outlier(blobs(30)[0], 0.1), metric="correlation")


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array])
def test_identical_rows_are_named(lay_out, map_of, store):
    for run in lay_out, lambda values: map_of("pca", values):
        with pytest.raises(InputError, match="Nothing varies"):
            run(store(np.full((20, 6), 0.1)))


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    values=arrays(
        np.float64,
        array_shapes(min_dims=2, max_dims=2, max_side=40),
        elements=st.floats(-1e100, 1e100),
    ),
    name=st.sampled_from(["pca", "tsne", "umap"]),
    metric=st.sampled_from(["euclidean", "cosine", "correlation"]),
    store=st.sampled_from([np.asarray, sparse.csr_array]),
)
def test_any_table_gets_a_finite_map_or_a_message(map_of, values, name, metric, store):
    try:
        points = map_of(name, store(values), **({} if name == "pca" else {"metric": metric}))
    except InputError:
        return
    assert points.shape == (len(values), 2)
    assert np.isfinite(points).all()
