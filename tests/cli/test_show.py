import anndata
import numpy as np
import pandas as pd
import polars as pl
import pytest
import triptych
from playwright.sync_api import expect
from scipy import sparse
from triptych.core.errors import InputError


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("TRIPTYCH_HOME", str(tmp_path_factory.getbasetemp() / "python"))


def test_the_handle_gives_back_the_selection_labels_and_coordinates(blank, groups_csv):
    frame = pd.read_csv(groups_csv, index_col="name", dtype={"kind": "category"})
    handle = triptych.show(frame, browser=False)
    assert handle.url in handle._repr_html_()
    blank.goto(handle.url)
    blank.settle(120)
    assert handle.selection.tolist() == []
    blank.get_by_label("Find").fill("birch")
    blank.get_by_label("Name", exact=True).fill("wide")
    blank.press("Name them")
    expect(blank.locator("#legend")).to_contain_text("wide 40")
    assert handle.selection.tolist() == list(range(40, 80))
    assert handle.labels["My groups"].to_list() == [None] * 40 + ["wide"] * 40 + [None] * 40
    assert handle.coordinates["name"].to_list() == frame.index.to_list()
    assert np.allclose(np.sort(handle.coordinates["pca_1"]), np.sort(blank.points("pca")[:, 0]))


@pytest.mark.parametrize(
    "wrap", [np.asarray, pl.DataFrame, pd.DataFrame, anndata.AnnData, sparse.csr_array]
)
def test_every_kind_of_data_opens_with_a_line_for_each_row(wrap):
    values = np.random.default_rng(0).normal(size=(30, 5))
    assert triptych.show(wrap(values), browser=False).coordinates["umap_2"].count() == 30


def test_what_is_no_table_is_refused():
    with pytest.raises(InputError, match="not str"):
        triptych.show("words", browser=False)
