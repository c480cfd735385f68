import os
import sys

import numpy as np
import pytest
from triptych.core.analysis.clusters import clusters, usual_finder
from triptych.core.errors import InputError
from triptych.core.matrix import Matrix
from triptych.core.memo import MemoryMemo


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize(("finder", "amount"), [("leiden", 0.3), ("hdbscan", 15), ("kmeans", 3)])
def test_planted_groups_are_found_and_numbered_by_size(finder, amount, metric):
    if finder == "leiden" and not os.environ.get("CI"):
        pytest.importorskip("sknetwork", reason="NO LEIDEN TESTS: it needs a C++ compiler.")
    rng, truth = np.random.default_rng(0), np.repeat([2, 0, 1], [30, 70, 50])
    values = rng.normal(size=(150, 8)) + 15 * np.eye(8)[truth]
    if metric == "cosine":
        values *= rng.uniform(0.01, 10, (150, 1))
    found = clusters(finder, Matrix(values, "planted", metric), amount, MemoryMemo())
    assert np.array_equal(found, truth)


def test_without_its_library_leiden_is_not_the_default_and_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sknetwork", None)
    monkeypatch.setitem(sys.modules, "sknetwork.clustering", None)
    with pytest.raises(InputError, match="pip install scikit-network"):
        clusters("leiden", Matrix(np.eye(20), "few"), 1.0, MemoryMemo())
    assert usual_finder() == "hdbscan"


def test_hdbscan_refuses_at_once_what_would_take_it_hours():
    with pytest.raises(InputError, match="communities"):
        clusters("hdbscan", Matrix(np.zeros((200_000, 2)), "many"), 15, MemoryMemo())
