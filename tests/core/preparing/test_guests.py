import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from triptych.core.errors import InputError
from triptych.core.preparing import Choices, prepare, with_guests
from triptych.core.reading import ReadOptions, read, read_like

ROWS = 60


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    return pl.DataFrame(
        {
            "name": [f"n{row}" for row in range(ROWS)],
            "income": 10 ** rng.uniform(0, 6, ROWS),
            "height": rng.normal(170, 9, ROWS),
            "pulse": np.where(np.arange(ROWS) % 9, rng.normal(70, 5, ROWS), -999),
            "town": rng.choice(["Ayr", "Bath", "Cork"], ROWS),
            "kind": rng.choice(["a", "b"], ROWS),
        }
    )


@pytest.fixture(scope="module")
def placed(frame, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guests")
    frame.write_csv(folder / "old.csv")
    dataset = prepare(read([folder / "old.csv"]), Choices({"town": "feature"}))

    def place(guests):
        guests.write_csv(folder / "new.csv")
        return with_guests(dataset, read_like(dataset.table, [folder / "new.csv"], ReadOptions()))

    place.hosts = dataset.matrix.values
    return place


@settings(derandomize=True, deadline=None, max_examples=25)
@given(rows=st.lists(st.integers(0, ROWS - 1), min_size=1, max_size=8), order=st.randoms())
def test_old_rows_given_again_are_prepared_exactly_as_before(frame, placed, rows, order):
    columns = order.sample(frame.columns, frame.width)
    joined = placed(frame[rows].select(columns).rename(str.upper))
    np.testing.assert_array_equal(joined.matrix.hosts.values, placed.hosts)
    np.testing.assert_allclose(joined.matrix.values[ROWS:], placed.hosts[rows], atol=1e-5)
    assert joined.column("name")[ROWS:].to_list() == frame["name"][rows].to_list()


def test_a_test_set_may_lack_the_label_have_gaps_and_bring_new_classes(frame, placed):
    guests = frame[:3].drop("kind").with_columns(town=pl.lit("Derry"), income=pl.lit(-5.5))
    joined = placed(guests.with_columns(height=pl.Series([None, 170.0, 171.0])))
    new = dict(zip(joined.features, joined.matrix.values[ROWS], strict=True))
    old = dict(zip(joined.features, placed.hosts.T, strict=True))
    assert new["height"] == pytest.approx(np.median(old["height"]), abs=1e-5)
    assert new["income"] == pytest.approx(old["income"].min(), abs=1e-5)
    assert [new[f"town = {town}"] for town in ("Ayr", "Bath", "Cork")] == [0, 0, 0]
    assert joined.column("kind")[ROWS:].null_count() == 3
    assert joined.column("source").to_list() == ["old"] * ROWS + ["new"] * 3


def test_a_missing_or_wordy_feature_is_named(frame, placed):
    with pytest.raises(InputError, match="lacks height"):
        placed(frame.drop("height"))
    with pytest.raises(InputError, match="text in height"):
        placed(frame.with_columns(height=pl.lit("tall")))


def test_without_headers_another_width_is_refused(tmp_path):
    for name, width in (("old", 4), ("new", 5)):
        np.save(tmp_path / name, np.random.default_rng(0).normal(size=(9, width)))
    with pytest.raises(InputError, match="same columns"):
        with_guests(prepare(read([tmp_path / "old.npy"])), read([tmp_path / "new.npy"]))


def test_counts_get_the_first_file_s_genes_depth_and_components(tmp_path):
    counts = sparse.csr_array(np.random.default_rng(0).poisson(0.2, (80, 2500)))
    sparse.save_npz(tmp_path / "old.npz", counts)
    sparse.save_npz(tmp_path / "new.npz", counts[:5] * 3)
    dataset = prepare(read([tmp_path / "old.npz"]), Choices(scale="counts"))
    joined = with_guests(dataset, read([tmp_path / "new.npz"]))
    np.testing.assert_allclose(joined.matrix.values[80:], dataset.matrix.values[:5], atol=1e-4)
    assert joined.column("Total counts")[80] == 3 * counts[[0]].sum()
