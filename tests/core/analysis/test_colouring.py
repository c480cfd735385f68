import numpy as np
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st
from triptych.core.analysis.colouring import SHADES, classes_of, commonest, shades_of


def test_classes_come_in_natural_order():
    cells = ["b10", "10", "B2", "-1.5", "2", None]
    assert classes_of(pl.Series(cells)).names == ["-1.5", "2", "10", "B2", "b10"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.text(max_size=2), min_size=1, max_size=40), st.integers(1, 5))
def test_a_row_keeps_its_class_unless_it_is_pooled_with_rarer_ones(cells, most):
    classes = commonest(classes_of(pl.Series(cells, dtype=pl.String)), most)
    for cell, code in zip(cells, classes.codes, strict=True):
        if code == most:
            assert cells.count(cell) <= classes.counts[:most].min()
        else:
            assert cell == (None if code < 0 else classes.names[code])


def test_one_wild_value_does_not_wash_out_the_shades():
    shades = shades_of(np.append(np.linspace(0, 1, 500), [1e9, np.nan]))
    assert set(shades.codes) == set(range(-1, SHADES))
    assert shades.clipped[1]


def test_a_gene_seen_in_few_cells_still_shows():
    assert shades_of(np.append(np.zeros(999), 4)).codes[-2:].tolist() == [0, SHADES - 1]
