"""The command, the script and the paragraph. The first two are tested by running them."""

import os
import shlex
import subprocess
import sys
from dataclasses import fields, replace
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from driving import COMMAND
from scipy import sparse
from triptych.core.exports.analysis import Analysis
from triptych.core.exports.command import commands
from triptych.core.exports.paragraph import paragraph
from triptych.core.exports.script import script
from triptych.core.jobs.questions import map_of
from triptych.core.jobs.run import panel_run
from triptych.core.methods.orientation import turned
from triptych.core.preparing import Choices
from triptych.core.reading import ReadOptions
from triptych.core.storage.recipe import Recipe
from triptych.core.storage.store import Store
from triptych.core.storage.workspace import IMPORTED, Panel

ALL = [("pca", {}), ("tsne", {}), ("umap", {})]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Store(tmp_path / "home")


def analysed(store, source, panels, rows=None, **more):
    """`source` is an example's name or a file. The panels are titled 0, 1 and so on."""
    files = [] if isinstance(source, str) else [source]
    where = {"upload": store.uploads.store_paths(files)} if files else {"example": source}
    recipe = Recipe(**where, **more, subset=None if rows is None else store.arrays.store(rows))
    dataset = store.datasets.get(recipe)
    runs = {
        str(i): panel_run(recipe, dataset.matrix, Panel(method), settings)
        for i, (method, settings) in enumerate(panels)
    }
    analysis = Analysis(recipe, [file.name for file in files], dataset, runs)
    if analysis.rows_file:
        Path(analysis.rows_file).write_text(analysis.rows_text())
    return analysis


def expect_the_same_maps(store, analysis, files):
    """Run the commands in a shell. `files` names where each panel's map should then be."""
    text = f'triptych() {{ {shlex.join(COMMAND)} "$@" --no-scores; }}\n{commands(analysis)}'
    subprocess.run(["sh", "-ec", text], env={**os.environ, "TRIPTYCH_HOME": "home"}, check=True)
    for run, file in zip(analysis.runs.values(), files, strict=True):
        again = pl.read_csv(file).select(f"^{run.method}_\\d$").cast(pl.Float32).drop_nulls()
        np.testing.assert_array_equal(again.to_numpy(), map_of(store, run).points)


def run_script(analysis):
    exec(script(analysis), {})
    return np.load("maps.npz")


def test_panels_that_agree_share_one_command(store):
    assert commands(analysed(store, "iris", ALL)).count("triptych embed --example iris") == 1


def test_the_commands_repeat_every_panel_of_a_drill_down_whatever_the_names(store, groups_csv):
    path = groups_csv.with_name("-my $trees' (1).csv")
    pl.read_csv(groups_csv).rename({"age": "--age $(false)"}).write_csv(path)
    panels = [
        ("pca", {"y_axis": 3}),
        ("tsne", {"perplexity": 12.5}),
        ("umap", {"min_dist": 0.3}),
        ("tsne", {"seed": 7, "dims": 3, "metric": "cosine", "steps": 100}),
    ]
    choices = Choices({"--age $(false)": "ignored"}, scale="none")
    analysis = analysed(store, path, panels, np.arange(30, 110), choices=choices)
    expect_the_same_maps(store, analysis, ["maps.csv"] * 3 + ["maps-2.csv"])


def test_the_command_reads_as_the_app_did_and_overwrites_no_input(store, groups_csv):
    path = groups_csv.with_name("maps.csv")
    table = pl.read_csv(groups_csv).select(pl.col(pl.Float64) * (pl.int_range(120) != 5))
    table.write_csv(path)
    options = ReadOptions(encoding="cp1252", transpose=False, header=True, decimal=".")
    choices = Choices(scale="none", metric="cosine", missing_codes=False)
    panels = [("umap", {"metric": "euclidean"})]
    analysis = analysed(store, path, panels, options=options, choices=choices)
    assert len(analysis.dataset.placed) == 119  # cosine has no place for the row of zeros
    expect_the_same_maps(store, analysis, ["triptych-maps.csv"])


def test_the_command_line_has_an_option_for_every_way_of_reading(triptych, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    offered = triptych("embed", "--help").stdout
    assert all(f"--{field.name.replace('_', '-')}" in offered for field in fields(ReadOptions))


@pytest.mark.xdist_group("umap-learn")
def test_the_script_makes_the_reference_engines_maps(store, groups_csv):
    brief = {"engine": "reference", "seed": 3, "steps": 300}
    panels = [("pca", {"x_axis": 3}), ("tsne", brief), ("umap", brief | {"n_neighbors": 9})]
    analysis = analysed(store, groups_csv, panels, np.arange(20, 100))
    maps = run_script(analysis)
    assert maps["rows"].tolist() == list(range(20, 100))
    for title, run in analysis.runs.items():
        shown = map_of(store, run).points
        np.testing.assert_allclose(turned(maps[title].astype(np.float32), shown), shown, atol=1e-3)


@pytest.fixture
def calls(monkeypatch):
    """What both libraries are handed, with neither of them run."""
    made = []

    class Model:
        n_iter_ = kl_divergence_ = 0

        def __init__(self, **arguments):
            self.arguments = arguments

        def fit_transform(self, values):
            cells = values.toarray() if sparse.issparse(values) else values
            made.append({**self.arguments, "values": cells, "kind": (type(values), values.dtype)})
            return np.ones((len(cells), self.arguments["n_components"]), np.float32)

    monkeypatch.setattr("sklearn.manifold.TSNE", Model)
    monkeypatch.setitem(sys.modules, "umap", SimpleNamespace(UMAP=Model))
    return made


@pytest.mark.parametrize("method", ["tsne", "umap"])
@pytest.mark.parametrize("data", ["plain", "tied", "far", "narrow", "sparse"])
@pytest.mark.parametrize(
    "settings",
    [{"dims": 3}, {"init": "random", "steps": 400, "learning_rate": 2, "metric": "cosine"}],
)
def test_the_script_passes_what_the_reference_engine_passes(store, calls, method, data, settings):
    values = np.random.default_rng(0).random((60, 6))
    changed = {"tied": np.tile(values[:3], (20, 1)), "far": values + 1e9, "narrow": values[:, :2]}
    if data == "sparse":
        sparse.save_npz(path := Path("data.npz"), sparse.random_array((60, 5000), rng=0).tocsr())
    else:
        np.save(path := Path("data.npy"), changed.get(data, values))
    panel = method, settings | {"engine": "reference"}
    analysis = analysed(store, path, [panel], choices=Choices(scale="none"))
    assert sparse.issparse(analysis.dataset.matrix.values) == (data == "sparse")
    run_script(analysis)
    map_of(store, analysis.runs["0"])
    np.testing.assert_equal(*calls)


def test_the_script_says_which_maps_it_matches(store):
    opening = script(analysed(store, "iris", ALL)).split('"""')[1]
    assert "match those of Triptych's reference engine" in opening
    assert "only resemble those of the fast engine" in opening


def test_the_paragraph_states_preparation_settings_and_versions(store):
    panels = [("tsne", {"perplexity": 12.5}), ("umap", {"engine": "reference", "steps": 50})]
    text = paragraph(analysed(store, "wine", panels, np.arange(100)))
    for fact in ("100 rows", "table's 178", "standardised", "perplexity 12.5", "steps 50"):
        assert fact in text
    assert f"umap-learn {version('umap-learn')}" in text


def test_imported_coordinates_are_credited_and_not_made_again(store):
    analysis = analysed(store, "swiss_roll", [])
    run = panel_run(
        analysis.recipe, analysis.dataset.matrix, Panel(IMPORTED, source=["x", "y"]), {}
    )
    analysis = replace(analysis, shown={"x × y": run})
    assert commands(analysis) == ""
    assert "“x × y” came with the data" in paragraph(analysis)
