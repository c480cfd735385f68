import numpy as np
import pytest
from sklearn.datasets import load_digits
from triptych.core.analysis.survey import Survey, survey

from .calibration import map_of, matrix_of


@pytest.mark.parametrize("shape", [(1000, 2), (1000, 10), (1000, 50)])
def test_noise_at_perplexity_five_is_called_out(shape):
    noise = np.random.default_rng(7).normal(size=shape)
    found = survey(matrix_of(noise), "euclidean", map_of(noise, "tsne", {"perplexity": 5}))
    assert found.separate == 0
    assert "no separate groups" in found.sentence.lower()


@pytest.mark.parametrize("method", ["tsne", "umap"])
def test_the_groups_of_digits_are_found(method):
    digits = load_digits().data
    found = survey(matrix_of(digits), "euclidean", map_of(digits, method, {}))
    assert found.separate >= 7
    assert found.sampled_rows is None


def test_a_large_map_is_surveyed_from_a_sample_and_says_so():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(50_000, 4)) + 12 * np.eye(4)[rng.integers(3, size=50_000)]
    assert survey(matrix_of(values), "euclidean", values[:, :2]) == Survey(3, 3, 0, 0, 4000)


@pytest.mark.parametrize("values", [np.eye(3), np.ones((100, 3))])
def test_a_map_without_clumps_has_nothing_to_test(values):
    assert survey(matrix_of(values), "euclidean", values[:, :2]).clumps == 0


def test_the_sentence_owns_up_to_doubt():
    assert Survey(4, 0, 1, 3, None).sentence == (
        "No separate groups were found on this map, though 3 of its 4 clumps are too close to call."
    )


def test_the_sentence_says_when_only_the_largest_clumps_were_judged():
    assert Survey(30, 1, 11, 0, None).sentence == (
        "Of the 12 largest clumps on this map, 1 is a separate group in the data."
    )
