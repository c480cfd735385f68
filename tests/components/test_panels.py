import re

import numpy as np
import pytest
from matplotlib.colors import TABLEAU_COLORS
from playwright.sync_api import expect


def test_it_opens_on_digits_with_three_maps_under_one_legend_and_nothing_from_elsewhere(
    blank, server
):
    asked = []
    blank.on("request", lambda request: asked.append(request.url))
    blank.goto(server.url)
    blank.settle(1797)
    expect(blank.get_by_role("combobox", name="Colour by", exact=True)).to_have_value("Digit")
    expect(blank.locator(".legend .name")).to_have_text(list("0123456789"))
    for method in ("pca", "tsne", "umap"):
        blank.expect_plot(method, "plot.data.length === 10")
        colours = blank.plot(method, "plot.data.map(t => t.marker.color.slice(1).toLowerCase())")
        assert sorted(colours) == sorted(colour[1:] for colour in TABLEAU_COLORS.values())
        assert len(blank.points(method)) == 1797
    expect(blank.panel("pca")).to_contain_text("PC1 · 14.9% of the variance")
    expect(blank.get_by_role("slider", name="Minimum distance")).to_be_in_viewport()
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []


def test_the_maps_are_turned_to_match_pca(page):
    page.expect_plot("umap", "plot.data.length === 10")
    pca = page.points("pca")
    for method in ("tsne", "umap"):
        for axis in (0, 1):
            assert np.corrcoef(pca[:, axis], page.points(method)[:, axis])[0, 1] > 0.5


@pytest.mark.parametrize(
    ("slider", "method"),
    [("Perplexity", "tsne"), ("Neighbours", "umap"), ("Minimum distance", "umap")],
)
def test_a_slider_recomputes_its_own_panel_only_and_finds_its_way_back(page, slider, method):
    before, points = page.runs(), page.points(method)
    page.rerun(method, lambda: page.nudge(slider))
    assert sum(old != new for old, new in zip(before, page.runs(), strict=True)) == 1
    assert not np.array_equal(page.points(method), points)
    page.rerun(method, lambda: page.nudge(slider, "ArrowLeft"))
    assert page.runs() == before


def test_a_late_result_never_overwrites_a_newer_one(page):
    before, held = page.runs(), []
    page.route("**/api/frame", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/frame"):
        page.nudge("Perplexity")
    page.nudge("Perplexity", "ArrowLeft")
    page.settle()
    with page.expect_response("**/api/frame"):
        held[0].continue_()
    page.reload()
    page.settle()
    assert page.runs() == before


def test_a_long_run_shows_its_points_moving_and_can_be_stopped(page):
    page.slow_run()
    picture = "document.querySelector('[data-method=tsne] .raster').toDataURL()"
    page.wait_for_function(f"first => {picture} !== first", arg=page.evaluate(picture))
    page.wait_for_function("document.querySelector('[data-method=tsne] progress').value > 0")
    page.press("Stop")
    expect(page.panel("tsne")).to_have_attribute("data-state", "stopped")
    expect(page.panel("tsne").locator(".map")).to_have_attribute("data-drawn", "points")
    assert len(page.points("tsne")) == 1797
    page.press("Run again")
    expect(page.panel("tsne")).to_have_attribute("data-state", "running")


def test_a_newer_setting_replaces_a_long_run(page):
    before = page.runs()
    page.slow_run()
    page.press("More t-SNE settings")
    page.get_by_label("Steps").fill("")
    page.settle()
    assert page.runs() == before


def test_a_failure_stays_inside_its_panel_and_says_what_to_do(app, tmp_path):
    values = np.random.default_rng(0).normal(size=(50, 5))
    values[7] = 0
    np.save(tmp_path / "zero.npy", values)
    app.open(tmp_path / "zero.npy", rows=50)
    app.press("Review")
    app.rerun("pca", lambda: app.choose("Scaling", "Standardise"))
    app.rerun("pca", lambda: app.choose("Scaling", "As they are"))
    app.press("Close")
    app.press("More UMAP settings")
    app.choose("Metric", "Cosine")
    expect(app.panel("umap").get_by_role("alert")).to_contain_text("Euclidean")
    expect(app.panel("umap")).to_have_attribute("data-state", "failed")
    app.settle(panels=2)


def test_a_small_table_says_which_value_was_used(app, tmp_path):
    np.save(tmp_path / "dozen.npy", np.random.default_rng(0).normal(size=(12, 5)))
    app.open(tmp_path / "dozen.npy", rows=12)
    expect(app.panel("tsne")).to_contain_text(re.compile(r"Perplexity [\d.]+ is used"))
    expect(app.panel("umap")).to_contain_text("Neighbours 11 is used")


def test_a_three_dimensional_map_turns_and_stays_linked(page):
    page.press("More UMAP settings")
    page.rerun("umap", lambda: page.choose("Dimensions", "3-D"))
    page.keyboard.press("Escape")
    first = page.points("umap")[0, 0]
    page.drag("umap", (0.2, 0.9), (0.5, 0.9))
    page.expect_plot("umap", f"plot.data[0].x[0] !== {first}")
    page.panel("umap").get_by_role("button", name="lasso").click()
    page.expect_plot("umap", "plot.layout.dragmode === 'lasso'")
    page.expect_selected(page.lasso("umap"))


def test_panels_can_be_added_duplicated_and_removed_and_come_back_after_a_reload(page):
    selected = page.lasso("tsne")
    page.rerun("tsne", lambda: page.nudge("Perplexity"))
    page.press("More t-SNE settings")
    page.press("Duplicate")
    page.settle(panels=4)
    assert page.runs()[3] == page.runs()[1]
    page.expect_selected(selected)
    page.press("More PCA settings")
    page.get_by_role("dialog", name="More PCA settings").get_by_role(
        "button", name="Remove"
    ).click()
    expect(page.locator(".panel h2")).to_have_text(["t-SNE", "UMAP", "t-SNE 2"])
    page.expect_selected(page.lasso("umap"))
    for count in (4, 5, 6):
        page.press("Add a panel or rows")
        page.press("UMAP", "menuitem")
        page.settle(panels=count)
    page.press("Add a panel or rows")
    page.press("PCA", "menuitem")
    expect(page.get_by_role("alert")).to_contain_text("room for 6 panels")
    before = page.runs()
    page.reload()
    page.settle(panels=6)
    assert page.runs() == before


def test_on_a_phone_a_panel_s_settings_open_within_the_screen(page):
    page.set_viewport_size({"width": 390, "height": 844})
    try:
        page.press("More UMAP settings")
        expect(page.get_by_role("dialog", name="More UMAP settings")).to_be_in_viewport(ratio=1)
    finally:
        page.set_viewport_size({"width": 1440, "height": 900})


def test_a_panel_can_have_a_colouring_of_its_own(page):
    page.press("More UMAP settings")
    page.choose("Colour this panel by", "pixel_4_4")
    expect(page.panel("umap").locator(".legend")).to_contain_text("16")
    page.expect_plot("umap", "plot.data.length > 10")
    page.expect_plot("tsne", "plot.data.length === 10")


def test_two_columns_become_a_scored_panel_and_leave_the_features(trees):
    trees.press("Add a panel or rows")
    trees.press("Two columns…", "menuitem")
    trees.choose("Horizontal", "height")
    trees.choose("Vertical", "age")
    trees.press("Add the panel")
    trees.settle(120, panels=4)
    expect(trees.locator("#summary")).to_contain_text("2 features")
    expect(trees.panel("imported")).to_contain_text("height × age")
    expect(trees.panel("imported")).to_contain_text("Neighbours kept")
