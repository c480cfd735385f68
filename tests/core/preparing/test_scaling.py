import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits
from sklearn.preprocessing import StandardScaler, normalize
from triptych.core.errors import InputError
from triptych.core.preparing import SCALES, Choices, prepare
from triptych.core.reading.table import of_block


def of_array(values, names=None, **choices):
    return prepare(of_block("array", values, names), Choices(**choices))


def test_unlike_units_are_standardised(body, prepared):
    dataset = prepared(body)
    expected = StandardScaler().fit_transform(np.column_stack(list(body.values())))
    np.testing.assert_allclose(dataset.matrix.values, expected, atol=1e-6)
    assert (dataset.summary, dataset.matrix.values.dtype) == ("standardised", np.float32)


def test_a_column_that_spans_orders_of_magnitude_is_logged_first(body, rng, prepared):
    gdp = rng.lognormal(24, 2.5, 200)
    dataset = prepared(body | {"GDP": gdp})
    assert np.corrcoef(dataset.matrix.values[:, 3], np.log(gdp))[0, 1] > 0.9999
    np.testing.assert_array_equal(dataset.column("GDP"), gdp)


@pytest.mark.parametrize("top", [16, 1])
def test_pixels_are_left_alone_and_known_as_a_picture(top):
    pixels = load_digits().data / 16 * top
    dataset = of_array(pixels)
    np.testing.assert_array_equal(dataset.matrix.values, pixels)
    assert dataset.picture == (8, 8)


def test_principal_components_keep_their_weights(rng):
    dataset = of_array(rng.normal(size=(500, 50)) * 1000 / np.arange(1, 51))
    assert (dataset.scale, dataset.matrix.metric) == ("none", "euclidean")


def test_embeddings_are_compared_by_direction_and_a_row_without_one_is_set_aside(rng):
    vectors = rng.normal(size=(50, 384))
    vectors[7] = 0
    dataset = of_array(vectors)
    assert (dataset.scale, dataset.matrix.metric) == ("none", "cosine")
    assert 7 not in dataset.placed
    assert of_array(vectors, metric="euclidean").matrix.rows == 50


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_counts_are_normalised_so_that_depth_does_not_make_groups(form, rng):
    profiles = rng.gamma(0.3, 1, (2, 2500))
    kind, deep = np.arange(120) % 2, np.arange(120) < 60
    counts = rng.poisson(profiles[kind] * np.where(deep, 3, 1)[:, None]).astype(np.float32)
    counts[:, 0] += 1
    counts[-1] = 0
    dataset = of_array(form(counts), ("MT-CO1", *(f"G{n}" for n in range(2499))))
    assert dataset.matrix.values.shape == (119, 50)
    assert dataset.matrix_features[0] == "PC1"
    assert abs(np.corrcoef(dataset.matrix.values[:, 0], kind[:-1])[0, 1]) > 0.95
    assert dataset.labels == ("Total counts", "Genes seen", "Mitochondrial share")
    np.testing.assert_array_equal(dataset.column("Total counts"), counts.sum(axis=1))


@pytest.mark.parametrize("scale", ["auto", "none"])
def test_a_large_offset_loses_nothing(scale, rng):
    values = rng.normal(size=(100, 5))
    dataset = of_array(values + 1e9, scale=scale)
    np.testing.assert_allclose(pdist(dataset.matrix.values), pdist(values), atol=1e-5)
    assert dataset.matrix.values.min() > 1e8


def test_far_apart_islands_keep_their_insides(rng):
    values = rng.normal(size=(200, 5))
    values[100:] += 1e8
    inside = of_array(values).matrix.values[100:]
    assert np.corrcoef(pdist(inside), pdist(values[100:]))[0, 1] > 0.999


def test_one_wild_cell_does_not_flatten_its_column(body, prepared):
    body["height"][0] = 1e9
    assert prepared(body).matrix.values[1:, 0].std() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_extreme_magnitudes_come_out_ordinary(size, rng):
    assert of_array(rng.normal(size=(50, 4)) * size).matrix.values.std() == pytest.approx(1)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("scale", SCALES)
def test_every_scale_gives_a_finite_matrix_and_leaves_the_table_alone(scale, form, rng):
    values = rng.poisson(1, (12, 300)).astype(float)
    values[0, 0] = np.nan
    table = of_block("array", form(values.copy()))
    assert np.isfinite(prepare(table, Choices(scale=scale)).matrix.values.sum())
    np.testing.assert_array_equal(sparse.csr_array(table.numbers).toarray(), values)


def test_sparse_rows_of_unit_length_are_compared_by_direction(rng):
    weights = normalize(sparse.random_array((60, 400), density=0.1, rng=rng, format="csr"))
    assert of_array(sparse.csr_array(weights)).matrix.metric == "cosine"


def test_negative_values_cannot_be_counts(rng):
    with pytest.raises(InputError, match="negative"):
        of_array(rng.normal(size=(20, 5)), scale="counts")
