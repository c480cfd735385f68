"""From a first look to a finished result, on the mice of the protein study."""

import shlex

import numpy as np
import polars as pl
from playwright.sync_api import expect

AXES = pl.selectors.matches(r"^(pca|tsne|umap)\d*_\d+$")


def test_compare_dig_in_name_place_keep_and_take_away(page, shared, triptych, tmp_path):
    data = shared / "Data_Cortex_Nuclear.xls"
    page.upload(data)
    page.settle(1080)

    page.press("More t-SNE settings")
    page.press("Duplicate")
    page.settle(1080, panels=4)
    page.press("Sweep", "tab")
    expect(page.locator("#sweep .suggested")).to_have_count(1)
    page.rerun("tsne", page.locator("#sweep .cell").first.click)
    assert page.runs()[1] != page.runs()[3]

    page.press("Selection", "tab")
    page.press("Find clusters")
    page.press("Add them as a label")
    expect(page.get_by_role("combobox", name="Colour by", exact=True)).to_have_value(
        "Leiden communities in the features"
    )
    page.keyboard.press("Escape")
    page.get_by_label("Find").fill("Ts65Dn")
    page.expect_selected(510)
    page.get_by_label("Name", exact=True).fill("=trisomic")
    page.press("Name them")
    expect(page.locator("#legend")).to_contain_text("=trisomic 510")
    page.press("Map only these")
    page.settle(510, panels=4)
    expect(page.locator(".scores .meter")).to_have_count(8)
    before = pl.read_csv(page.export("All rows as CSV"))
    assert before["My groups"].to_list().count("'=trisomic") == 510
    assert before["umap_1"].count() == 510

    new = pl.read_excel(data)[:40].drop("class")
    new.select(reversed(new.columns)).write_csv(tmp_path / "controls.csv")
    page.set_input_files("#guests input", tmp_path / "controls.csv")
    page.settle(550, panels=4)
    page.expect_plot("umap", "plot.data.at(-1).marker.symbol === 'diamond'")
    expect(page.locator(".scores .meter")).to_have_count(8)
    after = pl.read_csv(page.export("All rows as CSV"))
    assert after[:1080].select(AXES).equals(before.select(AXES))
    assert after[1080:].select(AXES).drop_nulls().height == 40

    page.press("Export")
    page.press("Components for a model…", "menuitem")
    model = pl.read_csv(page.download(lambda: page.press("Download as CSV")))
    assert model.columns[-1] == "pca_10"
    np.testing.assert_allclose(model["pca_1"], after["pca_1"], atol=1e-4)
    page.keyboard.press("Escape")

    page.press("Export")
    page.press("Recipe…", "menuitem")
    page.download(lambda: page.press("Download rows.txt")).rename(tmp_path / "rows.txt")
    command = page.download(page.get_by_label("Command").get_by_text("Download").click).read_text()
    (tmp_path / data.name).symlink_to(data)
    triptych(*shlex.split(command.replace("\\\n", "").splitlines()[0])[1:])
    again = pl.read_csv(tmp_path / "maps.csv").select(AXES)
    assert again.equals(after[1080:].select(again.columns))
    page.keyboard.press("Escape")

    assert page.export("PNG for print").read_bytes().startswith(b"\x89PNG")
    assert "=trisomic" in page.export("SVG for editing").read_text()
    offline = page.export("HTML that works offline").rename(tmp_path / "maps.html")
    runs = page.runs()
    page.press("Workspaces")
    kept = page.download(lambda: page.press("Download", "link")).rename(tmp_path / "mice.triptych")
    page.keyboard.press("Escape")
    page.example("Swiss roll")
    expect(page.locator(".panel")).to_have_count(3)
    page.upload(kept)
    page.settle(550, panels=4)
    assert page.runs() == runs
    expect(page.locator("#legend")).to_contain_text("=trisomic 510")

    page.goto(offline.as_uri())
    page.settle(550, panels=4)
    page.expect_selected(page.lasso("umap", 0.02, 0.02, 0.6, 0.98))
