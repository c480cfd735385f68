import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from triptych.components.wire import packed_rows, unpacked_rows


@settings(derandomize=True)
@given(st.lists(st.booleans(), min_size=1, max_size=70))
def test_any_selection_survives_the_wire(mask):
    rows = np.flatnonzero(mask)
    assert np.array_equal(unpacked_rows(packed_rows(rows, len(mask)), len(mask)), rows)
