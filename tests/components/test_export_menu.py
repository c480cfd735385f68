import shlex

import polars as pl
from playwright.sync_api import expect


def test_the_menu_exports_what_is_on_screen(page, tmp_path):
    page.press("More t-SNE settings")
    page.press("Duplicate")
    page.settle(1797, panels=4)
    page.press("Export")
    expect(page.get_by_role("menuitem", name="Selection as CSV")).to_be_disabled()
    page.press("Export")
    page.choose("Colour by", "Reliability of each point")
    count = page.lasso("tsne")
    expect(page.locator(".scores .meter")).to_have_count(8)

    every = pl.read_parquet(page.export("All rows as Parquet"))
    assert every.columns[-4:] == ["umap_1", "umap_2", "tsne2_1", "tsne2_2"]
    some = pl.read_csv(page.export("Selection as CSV"), schema_overrides=every.schema)
    assert len(some) == count
    assert some.drop("row").equals(every[some["row"]])
    figure = page.export("SVG for editing").read_text()
    assert "t-SNE 2" in figure
    assert figure.count("Reliability of each point") == 1

    runs, scores = page.runs(), page.locator(".scores").all_text_contents()
    (path := tmp_path / "maps.html").write_bytes(
        page.export("HTML that works offline").read_bytes()
    )
    page.goto(path.as_uri())
    page.settle(1797, panels=4)
    assert page.runs() == runs
    assert page.locator(".scores").all_text_contents() == scores


def test_the_recipe_repeats_the_maps_of_a_drill_down(trees, triptych, tmp_path):
    trees.rerun("tsne", lambda: trees.nudge("Perplexity", "Home"))
    trees.get_by_label("Find").fill("ash")
    trees.get_by_label("Find").press("Enter")
    trees.expect_selected(40)
    trees.press("Map the rest")
    trees.settle(80)
    expect(trees.locator(".scores .meter")).to_have_count(6)
    shown = trees.export("All rows as CSV").read_text()

    trees.press("Export")
    trees.press("Recipe…", "menuitem")
    rows = trees.download(lambda: trees.press("Download rows.txt"))
    (tmp_path / "rows.txt").write_bytes(rows.read_bytes())
    command = trees.download(
        trees.get_by_label("Command").get_by_text("Download").click
    ).read_text()
    triptych(*shlex.split(command.replace("\\\n", ""))[1:])
    assert (tmp_path / "maps.csv").read_text() == shown
