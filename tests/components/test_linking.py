import numpy as np
import polars as pl
from playwright.sync_api import expect

METHODS = ("pca", "tsne", "umap")
SHOWN = "plot.data.reduce((sum, trace) => sum + trace.x.length, 0)"
LIT = "plot.data.reduce((sum, trace) => sum + (trace.selectedpoints?.length ?? 0), 0)"


def test_hover_marks_the_row_in_every_panel_and_shows_its_label_and_picture(page):
    page.expect_plot("tsne", "plot.data.length === 10")
    page.mouse.move(*page.on_a_point("tsne"))
    card = page.get_by_role("tooltip")
    expect(card).to_contain_text("Digit3")  # the largest class is drawn first
    expect(card.locator("canvas")).to_be_visible()
    expect(page.locator(".marks .hover[d^=M]")).to_have_count(3)
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_a_lasso_selects_in_all_panels_and_a_click_on_nothing_lets_go(page):
    count = page.lasso("tsne")
    assert 0 < count < 1797
    page.expect_selected(count)
    assert [page.plot(method, LIT) for method in METHODS] == [count] * 3
    page.mouse.click(*page.spot("tsne", 0.98, 0.98))
    page.expect_selected(0)


def test_a_box_selects_exactly_the_points_inside_it_and_shift_adds(page):
    page.panel("umap").get_by_role("button", name="box").click()
    page.expect_plot("umap", "plot.layout.dragmode === 'select'")
    page.drag("umap", (0.02, 0.02), (0.5, 0.98))
    left = page.points("umap")[:, 0]
    expect(page.panel("pca")).not_to_have_attribute("data-selected", "0")
    count = int(page.panel("pca").get_attribute("data-selected"))
    assert (left < -0.01).sum() <= count <= (left < 0.01).sum()
    page.keyboard.down("Shift")
    page.drag("umap", (0.45, 0.02), (0.98, 0.98))
    page.keyboard.up("Shift")
    page.expect_selected(1797)


def test_the_legend_hides_and_isolates_a_class_in_all_panels(page):
    zeros = page.locator("#legend").get_by_role("button", name="0 178")
    for gesture, shown in (
        (zeros.click, 1797 - 178),
        (zeros.dblclick, 178),
        (zeros.dblclick, 1797),
    ):
        gesture()
        for method in METHODS:
            page.expect_plot(method, f"{SHOWN} === {shown}")


def test_zoom_and_selection_survive_a_recompute_and_a_recolour(page):
    count, whole = page.lasso("tsne"), page.plot("tsne", "plot.layout.xaxis.range")
    page.mouse.move(*page.spot("tsne", 0.3, 0.3))
    page.mouse.wheel(0, -300)
    page.expect_plot("tsne", f"plot.layout.xaxis.range[1] < {whole[1]}")
    page.rerun("umap", lambda: page.nudge("Neighbours"))
    zoomed = page.plot("tsne", "plot.layout.xaxis.range")
    page.rerun("tsne", lambda: page.nudge("Perplexity"))
    page.choose("Colour by", "pixel_4_4")
    page.expect_plot("tsne", "plot.data.length > 10")
    assert np.allclose(page.plot("tsne", "plot.layout.xaxis.range"), zoomed, atol=1e-3)
    assert page.plot("tsne", LIT) == count
    page.panel("tsne").get_by_role("button", name="Show the whole map").click()
    page.expect_plot("tsne", f"plot.layout.xaxis.range[1] > {zoomed[1] + 0.01}")


def test_missing_labels_are_a_named_group_and_rare_classes_are_pooled_but_found(app, tmp_path):
    rng = np.random.default_rng(0)
    kinds = [None] * 30 + ["common"] * 70 + [f"rare {i % 150}" for i in range(900)]
    frame = pl.DataFrame(rng.normal(size=(1000, 4))).with_columns(kind=pl.Series(kinds))
    frame.write_csv(tmp_path / "many.csv")
    app.open(tmp_path / "many.csv", rows=1000)
    expect(app.locator("#legend")).to_contain_text("(missing) 30")
    expect(app.locator("#legend")).to_contain_text("131 others")
    app.get_by_label("Find").fill("RARE 149")
    app.expect_selected(6)


def test_users_text_stays_text_in_the_legend_the_hover_card_and_the_arrows(app, tmp_path):
    tag = "<img src=x onerror=alert(1)><b>x</b>"
    frame = pl.DataFrame(
        np.random.default_rng(0).normal(size=(60, 2)), ["<i>a</i>", "b"], orient="row"
    )
    frame.with_columns(kind=pl.Series([tag, f"{tag}2"] * 30)).write_csv(tmp_path / "tags.csv")
    app.open(tmp_path / "tags.csv", rows=60)
    expect(app.locator("#legend")).to_contain_text(tag)
    app.mouse.move(*app.on_a_point("umap"))
    expect(app.get_by_role("tooltip")).to_contain_text(tag)
    app.get_by_role("switch", name="Arrows").click()
    expect(app.panel("pca").locator(".infolayer")).to_contain_text("<i>a</i>")


def test_a_crowd_is_a_raster_that_hover_and_lasso_still_reach_and_zoom_sharpens(app, tmp_path):
    np.save(tmp_path / "crowd.npy", np.random.default_rng(0).random((31_000, 3), np.float32))
    app.open(tmp_path / "crowd.npy", rows=31_000)
    box = app.panel("umap").locator(".map")
    expect(box).to_have_attribute("data-drawn", "raster")
    app.lasso("umap", 0.02, 0.02, 0.98, 0.98)
    app.expect_selected(31_000)
    app.mouse.move(*app.spot("umap", 0.5, 0.5))
    expect(app.get_by_role("tooltip")).to_contain_text("Row ")
    for _ in range(5):
        app.mouse.wheel(0, -300)
    expect(box).to_have_attribute("data-drawn", "points")
    assert 0 < app.plot("umap", SHOWN) <= 30_000
