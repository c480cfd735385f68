"""From a first look to a finished result, on the mice of the protein study."""

import shlex
from functools import partial

import numpy as np
import polars as pl
from playwright.sync_api import expect
from triptych.core.analysis.clusters import FINDERS, usual_finder

AXES = pl.selectors.matches(r"^(pca|tsne|umap)\d*_\d+$")
read_csv = partial(pl.read_csv, infer_schema_length=None)  # the first rows have no place


def test_compare_dig_in_name_place_keep_and_take_away(app, shared, triptych, tmp_path):
    data = shared / "Data_Cortex_Nuclear.xls"
    app.open(data, rows=1080)

    app.press("More t-SNE settings")
    app.press("Duplicate")
    app.settle(1080, panels=4)
    app.press("Sweep", "tab")
    app.choose("Try", "t-SNE: perplexity")
    expect(app.locator("#suggestion")).to_contain_text("Suggested: perplexity")
    expect(app.locator("#sweep .suggested")).to_have_count(1)
    app.rerun("tsne", app.locator("#sweep .cell").first.click)
    assert app.runs()[1] != app.runs()[3]

    app.press("Selection", "tab")
    app.press("Find clusters")
    app.press("Add them as a label")
    expect(app.get_by_role("combobox", name="Colour by", exact=True)).to_have_value(
        f"{FINDERS[usual_finder()].title} in the features"
    )
    app.keyboard.press("Escape")
    app.get_by_label("Find", exact=True).fill("Ts65Dn")
    app.expect_selected(510)
    app.get_by_label("Name", exact=True).fill("=trisomic")
    app.press("Name them")
    expect(app.locator("#legend")).to_contain_text("=trisomic 510")
    app.press("Map only these")
    app.settle(510, panels=4)
    expect(app.locator(".scores .meter")).to_have_count(8)
    before = read_csv(app.export("All rows as CSV"))
    assert before["My groups"].to_list().count("'=trisomic") == 510
    assert before["umap_1"].count() == 510

    new = pl.read_excel(data)[:40].drop("class")
    new.select(reversed(new.columns)).write_csv(tmp_path / "controls.csv")
    app.set_input_files("#guests input", tmp_path / "controls.csv")
    app.settle(550, panels=4)
    app.expect_plot("umap", "plot.data.at(-1).marker.symbol === 'diamond'")
    expect(app.locator(".scores .meter")).to_have_count(8)
    after = read_csv(app.export("All rows as CSV"))
    assert after[:1080].select(AXES).equals(before.select(AXES))
    assert after[1080:].select(AXES).drop_nulls().height == 40

    app.press("Export")
    app.press("Components for a model…", "menuitem")
    model = read_csv(app.download(lambda: app.press("Download as CSV")))
    assert model.columns[-1] == "pca_10"
    np.testing.assert_allclose(model["pca_1"].to_numpy(), after["pca_1"].to_numpy(), atol=1e-4)
    app.keyboard.press("Escape")

    app.press("Export")
    app.press("Recipe…", "menuitem")
    app.download(lambda: app.press("Download rows.txt")).rename(tmp_path / "rows.txt")
    command = app.download(app.get_by_label("Command").get_by_text("Download").click).read_text()
    (tmp_path / data.name).symlink_to(data)
    triptych(*shlex.split(command.replace("\\\n", "").splitlines()[0])[1:])
    again = read_csv(tmp_path / "maps.csv").select(AXES)
    assert again.equals(after[1080:].select(again.columns))
    app.keyboard.press("Escape")

    assert app.export("PNG for print").read_bytes().startswith(b"\x89PNG")
    assert "=trisomic" in app.export("SVG for editing").read_text()
    offline = app.export("HTML that works offline").rename(tmp_path / "maps.html")
    runs = app.runs()
    app.press("Workspaces")
    kept = app.download(lambda: app.press("Download", "link")).rename(tmp_path / "mice.triptych")
    app.keyboard.press("Escape")
    app.example("Swiss roll")
    expect(app.locator(".panel")).to_have_count(3)
    app.upload(kept)
    app.settle(550, panels=4)
    assert app.runs() == runs
    expect(app.locator("#legend")).to_contain_text("=trisomic 510")

    app.goto(offline.as_uri())
    app.settle(550, panels=4)
    app.expect_selected(app.lasso("umap", 0.02, 0.02, 0.6, 0.98))
