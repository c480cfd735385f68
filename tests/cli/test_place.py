import json

import numpy as np
import polars as pl
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier


@pytest.fixture
def split(tmp_path):
    digits = load_digits()
    frame = pl.DataFrame(digits.data, digits.feature_names).with_columns(digit=digits.target)
    frame = frame.sample(fraction=1, shuffle=True, seed=0)
    frame[:1400].write_csv(tmp_path / "train.csv")
    pl.concat([frame[1400:], frame[:3]]).write_csv(tmp_path / "test.csv")


def fitted_and_placed(triptych, tmp_path, *options):
    triptych("embed", "train.csv", *options, "--no-scores", "--out", "a.parquet")
    done = triptych(
        "embed", "train.csv", *options, "--place", "test.csv", "--out", "b.parquet", "--json"
    )
    return *(pl.read_parquet(tmp_path / f"{name}.parquet") for name in "ab"), json.loads(
        done.stdout
    )


def accuracy(old, new, method):
    axes = pl.selectors.starts_with(method)
    model = KNeighborsClassifier(15).fit(old.select(axes), old["digit"])
    return model.score(new.select(axes), new["digit"])


def test_held_out_digits_land_among_their_own_and_a_copy_on_its_twin(triptych, split, tmp_path):
    old, new, report = fitted_and_placed(triptych, tmp_path)
    assert len(new) == 400
    for method, run in zip(("tsne", "umap"), report["runs"][1:], strict=True):
        assert accuracy(old, new[:-3], method) >= 0.95
        assert run["scores"]["placed_accuracy"] == pytest.approx(
            accuracy(old, new, method), abs=0.01
        )
    axes = pl.selectors.matches(r"_[12]$")
    np.testing.assert_allclose(new[-3:].select(axes), old[:3].select(axes), atol=1e-3)


def test_many_components_fitted_on_one_file_serve_a_model_on_another(triptych, split, tmp_path):
    old, new, _ = fitted_and_placed(
        triptych, tmp_path, "--method=pca", "--method=umap", "--dims=20"
    )
    assert new.columns[-1] == "umap_20"
    assert min(accuracy(old, new[:-3], method) for method in ("pca", "umap")) >= 0.95
