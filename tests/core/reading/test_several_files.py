import numpy as np
import polars as pl
import pytest
from triptych.core.errors import InputError


def test_files_stack_whatever_the_order_and_case_of_their_columns(plants, save, opened):
    later = plants[25:].select(reversed(plants.columns)).rename(str.upper)
    dataset = opened(
        save(plants[:25].write_csv(), "plants-north-2024.csv"),
        save(later.write_csv(separator=";"), "plants-south-2024.csv"),
    )
    np.testing.assert_array_equal(dataset.originals(), plants[:, 1:4].to_numpy())
    assert dataset.labels == ("source", "kind")
    assert dataset.column("source").to_list() == ["north"] * 25 + ["south"] * 15


def test_row_numbers_that_start_again_in_each_file_are_not_features(plants, save, opened):
    text = plants.with_row_index("n").write_csv()
    assert "n" not in opened(save(text, "a.csv"), save(text, "b.csv")).features


def test_a_column_that_one_file_lacks_is_not_mapped(plants, save, opened):
    train = save(plants.with_columns(price=pl.col("mass") * 1.5).write_csv(), "train.csv")
    dataset = opened(train, save(plants.write_csv(), "test.csv"))
    assert dataset.features == ("height", "mass", "tilt")
    assert dataset.column("price").null_count() == 40


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("data", ["data.csv", "data.npy"])
def test_labels_attach_with_or_without_a_header(
    data, header, plants, save, tmp_path, opened, holds_plants
):
    numbers = plants[:, 1:4]
    np.save(tmp_path / "data.npy", numbers.to_numpy())
    save(numbers.write_csv(), "data.csv")
    labels = save(plants.select("kind").write_csv(include_header=header), "y.txt")
    holds_plants(opened(labels, tmp_path / data))


@pytest.mark.parametrize(
    "labels",
    [["T cell", "B cell"], ["Group 1", "Group 2"], ["a, b", "c"], ["x", None], [None, "x"], [3, 7]],
    ids=str,
)
def test_a_label_may_be_anything_on_its_line(labels, plants, save, opened):
    cells = (labels * 20)[::-1]
    lines = "".join(f"{'' if cell is None else cell}\n" for cell in cells)
    dataset = opened(save(plants[:, 1:4].write_csv()), save(lines, "labels.txt"))
    assert dataset.column(dataset.labels[0]).to_list() == cells
    assert len(dataset.features) == 3


@pytest.mark.parametrize("header", ["", "word\n"])
def test_names_that_never_repeat_attach_with_or_without_a_header(header, plants, save, opened):
    names = save(header + "\n".join(plants["plant"]), "names.txt")
    dataset = opened(save(plants[:, 1:4].write_csv()), names)
    assert dataset.column(dataset.ids[0]).to_list() == plants["plant"].to_list()


def test_pandas_default_header_is_not_a_class(plants, save, opened):
    dataset = opened(save(plants[:, 1:4].write_csv()), save("0\n" + "1\n0\n" * 20, "y.csv"))
    assert dataset.column(dataset.labels[0]).to_list() == [1, 0] * 20


def test_labels_that_are_one_short_do_not_borrow_their_header(plants, save, opened):
    with pytest.raises(InputError, match="it has 39, not 40"):
        opened(save(plants[:, 1:4].write_csv()), save(plants[1:, 4:].write_csv(), "y.csv"))


def test_labels_with_ids_attach_by_id_and_not_by_line(plants, save, opened, holds_plants):
    labels = save(plants.select("plant", "kind").reverse().write_csv(), "kinds.csv")
    holds_plants(opened(save(plants.drop("kind").write_csv()), labels))


def test_a_sample_sheet_shows_that_the_samples_are_in_columns(plants, save, opened, holds_plants):
    turned = plants.drop("kind").transpose(include_header=True, column_names="plant")
    holds_plants(
        opened(save(turned.write_csv()), save(plants["plant", "kind"].write_csv(), "s.csv"))
    )


def test_the_projectors_pair_is_compared_by_direction(save, opened):
    vectors = pl.DataFrame(np.random.default_rng(0).normal(size=(5, 16)))
    dataset = opened(
        save(vectors.write_csv(separator="\t", include_header=False), "vecs.tsv"),
        save('the\n"\nnull\nnew york\n1\n', "meta.tsv"),
    )
    assert dataset.matrix.metric == "cosine"
    assert dataset.column(dataset.ids[0])[:2].to_list() == ["the", '"']


def test_files_that_do_not_go_together_are_refused_with_the_difference(plants, save, opened):
    with pytest.raises(InputError, match=r"only it has x and y.*it has 2, not 40"):
        opened(save(plants.write_csv()), save("x,y\n1.5,2\n3,4.5\n", "other.csv"))
