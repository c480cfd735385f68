import numpy as np
import pytest


def test_gaps_are_filled_with_the_median_counted_and_colourable(body, prepared):
    body["height"][:2] = np.nan, np.inf
    dataset = prepared(body, scale="none")
    assert dataset.matrix.values[0, 0] == pytest.approx(np.median(body["height"][2:]))
    assert np.isnan(dataset.originals(np.array([0, 1]))[:, 0]).all()
    assert dataset.column(dataset.measures[0])[:3].to_list() == [1 / 3, 1 / 3, 0]
    assert any("2 missing cells" in note for note in dataset.notes)


def test_what_says_nothing_is_set_aside_by_name(body, prepared):
    rare = np.where(np.arange(200) < 20, body["height"], np.nan)
    almost = np.where(np.arange(200) % 2, 0.1 + 0.2, 0.3)
    dataset = prepared(body | {"rare": rare, "fixed": almost})
    assert dataset.features == tuple(body)
    assert all(any(name in note for note in dataset.notes) for name in ("rare", "fixed"))


def test_a_row_with_no_values_keeps_its_line(body, prepared):
    for cells in body.values():
        cells[5] = np.nan
    dataset = prepared(body)
    assert (dataset.table_rows, dataset.matrix.rows, dataset.placed[5]) == (200, 199, 6)


@pytest.mark.parametrize("code", [-200, -999, 9999, -99.9])
def test_a_clear_code_is_missing_until_the_user_says_otherwise(code, body, prepared):
    body["height"][:9] = body["pressure"][5:20] = code
    dataset, kept = prepared(body), prepared(body, missing_codes=False)
    assert dataset.missing_code == kept.missing_code == code
    assert (dataset.column("height").null_count(), kept.column("height")[0]) == (9, code)


def test_zeros_and_copies_of_a_far_row_are_not_codes(body, prepared):
    for value in (0, 5000):
        for cells in body.values():
            cells[:50] = value
        assert prepared(body).missing_code is None
