import json

import numpy as np
import polars as pl
import pytest


def test_inspect_reports_the_reading(triptych, groups_csv):
    found = json.loads(triptych("inspect", groups_csv, "--drop", "age", "--json").stdout)
    assert (found["rows"], found["features"]) == (120, ["height", "girth", "spread"])
    assert (found["labels"], found["ids"]) == (["kind"], ["name"])
    assert any("age" in note for note in found["notes"])


def test_embed_scores_each_run_and_keeps_a_line_for_every_row(triptych, groups_csv, tmp_path):
    lines = groups_csv.read_text().splitlines()
    groups_csv.write_text("\n".join([*lines[:3], "stump,,,,,ash", *lines[3:]]))
    done = triptych("embed", groups_csv, "--perplexity", 10, "--out", "maps.csv", "--json")
    runs = json.loads(done.stdout)["runs"]
    assert [run["method"] for run in runs] == ["pca", "tsne", "umap"]
    assert (runs[1]["engine"], runs[1]["settings"]["perplexity"]) == ("fast", 10)
    assert all(run["scores"]["label_accuracy"] == 1 for run in runs)
    maps = pl.read_csv(tmp_path / "maps.csv")
    axes = [f"{method}_{axis}" for method in ("pca", "tsne", "umap") for axis in (1, 2)]
    assert maps.columns == ["name", "kind", *axes]
    assert maps.row(2) == ("stump", "ash", *[None] * 6)
    assert maps.drop_nulls().height == 120


def test_the_command_line_gives_the_map_that_the_page_shows(triptych, page, tmp_path):
    triptych("embed", "--example", "digits", "--method", "umap", "--out", "maps.parquet")
    written = np.sort(pl.read_parquet(tmp_path / "maps.parquet")["umap_1"].to_numpy())
    assert np.corrcoef(written, np.sort(page.points("umap")[:, 0]))[0, 1] > 1 - 1e-9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--perplexity", "-3"], "Perplexity"),
        (["--method", "isomap"], "isomap"),
        (["--label", "nothing"], "nothing"),
        (["--out", "trees.csv"], "overwrite"),
        (["--out", "nowhere/maps.csv"], "nowhere"),
        (["--out", "maps.docx"], "maps.docx"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_loses_nothing(triptych, groups_csv, arguments, cause):
    before = groups_csv.read_bytes()
    done = triptych("embed", groups_csv, *arguments, "--json", status=2)
    assert cause in done.stderr
    assert (done.stdout, groups_csv.read_bytes()) == ("", before)


def test_explain_counts_the_rows_of_the_file_even_where_some_have_no_place(
    triptych, groups_csv, tmp_path
):
    header, *lines = groups_csv.read_text().splitlines()
    empty = [f"stump-{row},,,,,ash" for row in range(20)]
    groups_csv.write_text("\n".join([header, *empty, *lines]))
    (tmp_path / "rows.txt").write_text("\r\n".join(map(str, range(60, 100))))
    found = json.loads(triptych("explain", groups_csv, "--rows", "rows.txt", "--json").stdout)
    assert found["verdict"] == "separate"
    assert found["features"][0] == {"name": "girth", "effect": 1}


def test_explain_names_a_row_that_is_not_there(triptych, groups_csv, tmp_path):
    (tmp_path / "rows.txt").write_text("1\n120\n")
    assert "0 to 119" in triptych("explain", groups_csv, "--rows", "rows.txt", status=2).stderr


def test_red_wine_is_explained_by_its_chemistry(triptych, shared, tmp_path):
    (tmp_path / "red.txt").write_text("\n".join(map(str, range(1599))))
    files = shared / "winequality-red.csv", shared / "winequality-white.csv"
    found = json.loads(triptych("explain", *files, "--rows", "red.txt", "--json").stdout)
    strongest = {each["name"]: np.sign(each["effect"]) for each in found["features"][:3]}
    assert strongest == {"total sulfur dioxide": -1, "chlorides": 1, "volatile acidity": 1}


def test_sweep_suggests_by_its_stated_rule(triptych, groups_csv):
    found = json.loads(triptych("sweep", groups_csv, "--method", "umap", "--json").stdout)
    tried = {(run["settings"]["n_neighbors"], run["settings"]["min_dist"]) for run in found["runs"]}
    assert len(tried) == 9
    kept = [run["scores"]["neighbours_kept"] for run in found["runs"]]
    assert kept[found["suggested"]] >= max(kept) - 0.01
