import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from triptych.core.errors import InputError
from triptych.core.matrix import Matrix
from triptych.core.methods import METHODS, resolve, run_key

TSNE, UMAP, PCA = METHODS["tsne"], METHODS["umap"], METHODS["pca"]


def shaped(rows, features=5, metric="euclidean"):
    return Matrix(np.zeros((rows, features)), "key", metric)


def test_the_metric_is_the_one_that_suits_the_matrix_unless_chosen():
    matrix = shaped(100, metric="cosine")
    assert resolve(UMAP, {}, matrix)["metric"] == "cosine"
    assert resolve(UMAP, {"metric": "euclidean"}, matrix)["metric"] == "euclidean"


def test_settings_are_capped_to_a_dozen_rows():
    assert resolve(TSNE, {}, shaped(12))["perplexity"] == 3
    assert resolve(UMAP, {}, shaped(12))["n_neighbors"] == 11
    assert resolve(PCA, {"x_axis": 9}, shaped(12))["x_axis"] == 5


def test_equal_settings_give_one_key_and_others_another():
    def key(**chosen):
        return run_key(TSNE, resolve(TSNE, chosen, shaped(200)), shaped(200))

    assert key() == key(perplexity=30) == key(perplexity=np.float32(30), seed=42.0)
    assert key() != key(perplexity=31)


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"perplexity": 0}, "Perplexity cannot be 0. Give a number from 1 to 1,000"),
        ({"perplexity": float("nan")}, "cannot be nan"),
        ({"perplexity": "30"}, "cannot be '30'"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": True}, "cannot be True"),
        ({"dims": 4}, "from 2 to 3"),
        ({"engine": "quick"}, "Choose from fast, reference"),
        ({"min_dist": 0.1}, "no setting 'min_dist'"),
    ],
)
def test_a_bad_setting_is_named_with_its_remedy(chosen, message):
    with pytest.raises(InputError, match=message):
        resolve(TSNE, chosen, shaped(100))


def test_two_rows_are_too_few():
    with pytest.raises(InputError, match="at least 3 rows"):
        resolve(PCA, {}, shaped(2))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.data(), st.sampled_from(list(METHODS.values())), st.integers(3, 200), st.integers(1, 9))
def test_resolved_settings_survive_json_and_resolve_to_themselves(data, method, rows, features):
    names = st.sampled_from([setting.name for setting in method.settings])
    anything = st.none() | st.integers(0, 50) | st.integers() | st.floats() | st.text(max_size=2)
    matrix = shaped(rows, features)
    try:
        resolved = resolve(method, data.draw(st.dictionaries(names, anything, max_size=2)), matrix)
    except InputError:
        return
    assert resolve(method, json.loads(json.dumps(resolved, allow_nan=False)), matrix) == resolved
