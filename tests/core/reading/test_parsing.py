from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from triptych.core.reading.blocks import GrowingBlock
from triptych.core.reading.formats import parsing

NUMBER = st.sampled_from(["1", "-2.5", "1e3", "", "nan", "inf", '"4"', " 5", "+6", ".7", "NA"])
WORD = st.sampled_from(["ash", "", '""', '"a,b"', '"two\nlines"', '"say ""so"""', "é", "12", "#x"])
LINE = st.one_of(*[st.tuples(WORD, NUMBER, NUMBER)] * 3, st.lists(NUMBER, max_size=4))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(LINE.map(",".join), min_size=1, max_size=3), st.sampled_from(["\n", ""]))
def test_a_wide_table_s_lines_are_read_as_a_narrow_one_s(lines, end):
    numeric = np.array([False, True, True])
    given = ("\n".join(lines) + end).encode(), parsing.Form(",", False, numeric, numeric)
    narrow = parsing.parse(*given)
    with patch.object(parsing, "WIDE", 1):
        wide = parsing.parse(*given)
    assert (wide is None) == (narrow is None)
    if wide:
        np.testing.assert_array_equal(wide.numbers, narrow.numbers)
        assert wide.others[0].to_list() == narrow.others[0].to_list()


def test_a_block_keeps_its_rows_past_the_room_expected_and_when_it_needs_more_precision():
    pieces = [np.ones((3, 2)), np.full((40, 2), 0.5), 1e9 + np.arange(80.0).reshape(40, 2)]
    for expected_rows in 0, 50, 1000:
        block = GrowingBlock(pieces[0], expected_rows)
        for piece in pieces[1:]:
            block.append(piece)
        np.testing.assert_array_equal(block.finish(), np.vstack(pieces))
