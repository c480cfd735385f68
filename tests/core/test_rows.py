import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from triptych.core.digging import restricted
from triptych.core.preparing import prepare
from triptych.core.reading import ReadOptions, read
from triptych.core.rows import arranged, cells_of, find


@pytest.fixture
def trees(groups_csv):
    return prepare(read([groups_csv], ReadOptions()))


def test_find_prefers_a_whole_match_ignores_case_and_takes_no_patterns(trees):
    assert find(trees, " ASH ").tolist() == list(range(40))
    assert find(trees, "tree-11").tolist() == list(range(110, 120))
    assert find(trees, "tree.*").tolist() == []


def test_rows_keep_their_identity_after_digging_in(trees):
    some = restricted(trees, np.array([5, 50, 100]))
    assert cells_of(some, ["name"], find(some, "birch")) == {"name": ["tree-050"]}
    assert np.array_equal(some.matrix.values, trees.matrix.values[[5, 50, 100]])
    assert some.matrix.key != trees.matrix.key


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.integers(-5, 5), min_size=1), st.integers(-5, 5), st.booleans())
def test_filtering_and_sorting_agree_with_plain_python(cells, least, descending):
    column, rule = pl.Series(cells, dtype=pl.Int64), {"type": "greaterThan", "filter": least}
    rows = arranged(lambda _: column, np.arange(len(cells)), {"x": rule}, [("x", descending)])
    passing = [cell for cell in cells if cell is not None and cell > least]
    assert [cells[row] for row in rows] == sorted(passing, reverse=descending)


def test_ids_that_are_numbers_sort_as_numbers():
    ids = pl.Series(["10", "9", None, "100"])
    assert arranged(lambda _: ids, np.arange(4), {}, [("id", False)]).tolist() == [1, 0, 3, 2]
