import json

import numpy as np
import polars as pl
import pytest
from scipy import sparse
from triptych.core.errors import InputError
from triptych.core.reading import ReadOptions, read

VECTORS = np.random.default_rng(0).normal(size=(30, 12)).round(5)


def arff(frame):
    types = ["string", "real", "NUMERIC", "real", "{fern, moss, 'pâquerette'}"]
    head = "".join(f"@attribute '{n}' {t}\n" for n, t in zip(frame.columns, types, strict=True))
    return f"% A comment\n@relation plants\n{head}@DATA\n{frame.write_csv(include_header=False)}"


def pandas_json(orient):
    def write(frame, path):
        import pandas as pd

        pd.DataFrame(frame.to_dict(as_series=False)).to_json(path, orient=orient)

    return write


WRITERS = {
    "parquet": pl.DataFrame.write_parquet,
    "parquet of text": lambda frame, path: frame.cast(pl.String).write_parquet(path),
    "arrow": pl.DataFrame.write_ipc,
    "arrow stream": pl.DataFrame.write_ipc_stream,
    "json lines": pl.DataFrame.write_ndjson,
    "json in a wrapper": lambda f, path: path.write_text(
        json.dumps({"n": 40, "rows": f.to_dicts()})
    ),
    "json of lists": lambda frame, path: path.write_text(
        json.dumps(frame.to_dict(as_series=False))
    ),
    **{
        f"json {o}": pandas_json(o)
        for o in ("records", "columns", "index", "split", "values", "table")
    },
    "xlsx": lambda frame, path: frame.write_excel(path, position="C4"),
    "arff": lambda frame, path: path.write_text(arff(frame), encoding="utf-8"),
}


@pytest.mark.parametrize("form", WRITERS)
def test_every_format_gives_the_same_table_whatever_its_suffix(
    form, plants, tmp_path, opened, holds_plants
):
    WRITERS[form](plants, tmp_path / "plants.csv")
    holds_plants(opened(tmp_path / "plants.csv"))


def test_a_workbook_opens_at_its_data_and_offers_its_other_sheets(
    plants, tmp_path, opened, holds_plants
):
    from xlsxwriter import Workbook

    path = tmp_path / "book.xlsx"
    with Workbook(path) as book:
        book.add_worksheet("About").write_column(0, 0, ["Collected in", 2024])
        book.add_worksheet("Empty")
        plants.write_excel(book, "Plants")
        pl.DataFrame(VECTORS[:5, :3] * 1e-12).write_excel(book, "Tiny")
    dataset = opened(path)
    holds_plants(dataset)
    assert (dataset.sheet, dataset.sheets) == ("Plants", ("About", "Empty", "Plants", "Tiny"))
    np.testing.assert_allclose(opened(path, sheet="tiny").originals(), VECTORS[:5, :3] * 1e-12)
    with pytest.raises(InputError, match="It has: About, Empty"):
        opened(path, sheet="Other")


@pytest.mark.parametrize(
    "cell",
    [np.ndarray.tolist, lambda row: str(row.tolist()), str, lambda row: str(list(row))],
    ids=["list", "list as text", "array as text", "NumPy floats as text"],
)
@pytest.mark.parametrize("write", ["write_parquet", "write_ndjson"])
def test_a_vector_column_gives_the_features_and_the_rest_are_labels(cell, write, tmp_path, opened):
    frame = pl.DataFrame({"score": VECTORS[:, 0] * 9, "embedding": [cell(row) for row in VECTORS]})
    getattr(frame, write)(tmp_path / "vectors")
    dataset = opened(tmp_path / "vectors")
    np.testing.assert_allclose(dataset.originals(), VECTORS)
    assert (dataset.labels, dataset.matrix.metric) == (("score",), "cosine")


def test_parquets_rarer_types_are_read_or_left_out(plants, tmp_path, opened):
    number = pl.int_range(40) * 7 % 23
    plants.with_columns(
        pl.col("kind").cast(pl.Categorical),
        pl.col("mass").cast(pl.Decimal(9, 2)),
        leaves=number.cast(pl.UInt8),
        day=number.cast(pl.Date),
        wait=number.cast(pl.Duration),
        photo=pl.lit(b"\xff"),
        tags=pl.concat_list("kind", "plant"),
        nothing=None,
    ).write_parquet(tmp_path / "p.parquet")
    assert opened(tmp_path / "p.parquet").features == ("height", "mass", "tilt", "leaves")


def test_a_row_without_a_vector_keeps_its_line(tmp_path, opened):
    vectors = pl.Series([None, *VECTORS.tolist()], dtype=pl.Array(pl.Float32, 12))
    pl.DataFrame({"v": vectors}).write_parquet(tmp_path / "v.parquet")
    assert opened(tmp_path / "v.parquet").placed.tolist() == list(range(1, 31))


def test_a_vector_of_another_length_is_named(save):
    with pytest.raises(InputError, match="row 31 has 2 numbers, not 12"):
        read([save(json.dumps([*VECTORS.tolist(), [1, 2]]), "rows.json")])


def test_vectors_that_numpy_shortened_are_refused(save):
    text = pl.DataFrame({"n": [1, 5, 2], "v": [str(np.linspace(0, 1, 2000))] * 3}).write_csv()
    with pytest.raises(InputError, match="shortened"):
        read([save(text)])


def test_an_npz_gives_its_matrix_with_names_and_labels(tmp_path, opened):
    names = np.array(list("abcdefghijkl"))
    objects = np.array([{}] * 30)
    np.savez(tmp_path / "d.npz", X=VECTORS, y=np.arange(30) % 3, feature_names=names, extra=objects)
    dataset = opened(tmp_path / "d.npz")
    assert (dataset.features, dataset.labels) == (tuple(names), ("y",))
    assert dataset.is_category("y")


def test_a_stack_of_images_is_flattened_and_keeps_its_shape(tmp_path, opened):
    np.save(tmp_path / "i.npy", np.random.default_rng(0).integers(0, 256, (9, 5, 7), np.uint8))
    dataset = opened(tmp_path / "i.npy")
    assert (dataset.picture, dataset.scale, len(dataset.features)) == ((5, 7), "none", 35)


def test_a_sparse_matrix_stays_sparse(tmp_path, opened):
    sparse.save_npz(tmp_path / "s.npz", sparse.random_array((200, 500), density=0.05, rng=0))
    assert isinstance(opened(tmp_path / "s.npz").matrix.values, sparse.csr_array)


def test_a_sparse_arff_has_zeros_where_it_is_silent(save):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {0,1}\n@data\n"
    table = read([save(head + "{0 1.5}\n{1 2, 2 1}\n", "s.arff")])
    assert (table.numbers.tolist(), table.side["c"].to_list()) == ([[1.5, 0], [0, 2]], ["0", "1"])


@pytest.mark.parametrize(("channel", "cofactor"), [("FITC-A", 150), ("Nd142Di", 5)])
def test_cytometry_gets_its_cofactor_and_loses_its_clock(channel, cofactor, tmp_path, opened):
    from flowio import create_fcs

    events = (VECTORS[:, :3] * 1000).astype(np.float32)
    with (tmp_path / "tube.fcs").open("wb") as file:
        create_fcs(file, events.ravel().tolist(), ["Time", channel, "B"], ["", "CD3", ""])
    dataset = opened(tmp_path / "tube.fcs")
    assert dataset.features == (f"CD3 ({channel})", "B")
    np.testing.assert_allclose(
        dataset.matrix.values, np.arcsinh(events[:, 1:] / cofactor), rtol=1e-5
    )


def test_transpose_always_speaks_of_the_file(tmp_path):
    np.save(tmp_path / "a.npy", VECTORS)
    assert read([tmp_path / "a.npy"], ReadOptions(transpose=False)).rows == 30
    np.testing.assert_array_equal(
        read([tmp_path / "a.npy"], ReadOptions(transpose=True)).numbers, VECTORS.T
    )
