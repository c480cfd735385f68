from io import BytesIO

import numpy as np
import polars as pl
import pytest
from triptych.core.digging import restricted
from triptych.core.exports.coordinates import coordinates, write_csv
from triptych.core.preparing import Choices, prepare
from triptych.core.reading import read

POINTS = np.arange(20, dtype=np.float32).reshape(10, 2)


def last_ten(path, **roles):
    return restricted(prepare(read([path]), Choices(roles)), np.arange(110, 120))


def test_every_row_has_a_line_and_one_without_a_place_has_no_coordinates(groups_csv):
    frame = coordinates(last_ten(groups_csv), {"pca": POINTS})
    assert frame.columns == ["name", "kind", "pca_1", "pca_2"]
    assert frame["pca_1"].to_list() == [None] * 110 + POINTS[:, 0].tolist()


def test_selected_rows_are_known_by_their_ids(groups_csv):
    frame = coordinates(last_ten(groups_csv), {"pca": POINTS}, np.array([1, 4]))
    assert frame.rows() == [("tree-111", "cedar", 2, 3), ("tree-114", "cedar", 8, 9)]


def test_selected_rows_without_ids_are_known_by_their_number_in_the_table(groups_csv):
    frame = coordinates(last_ten(groups_csv, name="ignored"), {"pca": POINTS}, np.array([1, 4]))
    assert frame["row"].to_list() == [111, 114]


def test_a_label_that_is_named_like_an_added_column_is_kept(groups_csv):
    table = pl.read_csv(groups_csv).rename({"kind": "row"}).with_columns(pca_1=pl.col("row"))
    table.drop("name").write_csv(groups_csv)
    dataset = last_ten(groups_csv, row="label", pca_1="label")
    frame = coordinates(dataset, {"pca": POINTS}, np.array([0]))
    assert frame.rows() == [(110, "cedar", "cedar", 0, 1)]


@pytest.mark.parametrize(
    ("text", "written"),
    [("=1+1", "'=1+1"), ("@SUM(A1)", "'@SUM(A1)"), ("-a", "'-a"), ("-1.5", "-1.5"), ("a=b", "a=b")],
)
def test_text_that_a_spreadsheet_would_run_stays_text(text, written):
    write_csv(pl.DataFrame({text: [text]}), target := BytesIO())
    assert target.getvalue().decode().split() == [written, written]
