import polars as pl
import pytest
from PIL import Image

ENDINGS = ("csv", "parquet", "HTML", "png", "svg")


def test_one_command_writes_every_kind_of_file(triptych, groups_csv, tmp_path, blank):
    triptych("embed", groups_csv, *(f"--out=maps.{ending}" for ending in ENDINGS))
    table = pl.read_parquet(tmp_path / "maps.parquet")
    assert table.equals(pl.read_csv(tmp_path / "maps.csv", schema=table.schema))
    assert Image.open(tmp_path / "maps.png").format == "PNG"
    assert "birch (40)" in (tmp_path / "maps.svg").read_text()
    blank.goto((tmp_path / "maps.HTML").as_uri())
    blank.settle(120)
    assert blank.locator(".scores .meter").count() == 6


@pytest.mark.parametrize(
    ("endings", "unwanted"), [(ENDINGS, {"dash"}), (["csv", "html"], {"dash", "matplotlib"})]
)
def test_a_file_costs_no_import_that_it_does_not_need(
    triptych, groups_csv, monkeypatch, endings, unwanted
):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    outs = (f"--out=maps.{ending}" for ending in endings)
    log = triptych("embed", groups_csv, "--method=pca", "--no-scores", *outs).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "polars" in imported
    assert not imported & unwanted


def test_an_unknown_ending_is_refused_before_anything_is_written(triptych, groups_csv, tmp_path):
    done = triptych("embed", groups_csv, "--out=maps.csv", "--out=maps.gif", status=2)
    assert ".png or .svg" in done.stderr
    assert not (tmp_path / "maps.csv").exists()
