import re

import polars as pl
from playwright.sync_api import expect


def test_the_screen_says_which_map_to_read(page):
    expect(page.panel("pca").locator(".scores")).to_contain_text("Neighbours keptpoor 15%")
    expect(page.panel("tsne").locator(".scores")).to_contain_text("Neighbours keptgood")
    expect(page.locator("#advice")).to_contain_text("For local groups, read t-SNE")
    expect(page.locator("#advice")).to_be_in_viewport()
    page.press("Quality", "tab")
    expect(page.locator("#quality .js-plotly-plot")).to_have_count(3)
    expect(page.locator("#quality")).to_contain_text("Classes apart (Digit)")


def test_noise_at_perplexity_five_is_called_out(page):
    before = page.runs()
    page.example("noise")
    page.wait_for_function("run => !document.querySelector(`[data-run='${run}']`)", arg=before[1])
    page.settle()
    slider = page.get_by_role("slider", name="Perplexity")
    slider.press("Home")
    while float(slider.get_attribute("aria-valuenow")) < 5:
        slider.press("ArrowRight")
    page.settle()
    survey = page.panel("tsne").locator(".survey")
    expect(survey).to_contain_text(re.compile("no separate groups", re.IGNORECASE))


def test_the_zeros_are_a_real_group_explained_by_their_empty_middle(page):
    page.press("Selection", "tab")
    page.locator("#pick").get_by_role("button", name="0", exact=True).click()
    page.expect_selected(178)
    expect(page.locator("#verdict")).to_contain_text("Separate:")
    expect(page.locator("#spread")).to_contain_text("too tight")
    expect(page.locator("#make-up")).to_contain_text("178100%")
    first = page.locator("#differences tbody tr").first
    expect(first).to_contain_text(re.compile(r"pixel_[34]_[34].*lower"))
    name = first.get_by_role("button").inner_text()
    first.get_by_role("button").click()
    expect(page.get_by_role("combobox", name="Colour by", exact=True)).to_have_value(name)
    table = pl.read_csv(page.download(lambda: page.press("Download all")))
    assert (len(table), table["name"][0]) == (64, name)


def test_a_selection_can_be_compared_with_a_second_one(trees):
    trees.press("Selection", "tab")
    trees.press("ash")
    trees.get_by_role("switch", name="Compare the next").click()
    trees.press("birch")
    expect(trees.locator("#differences")).to_contain_text("Kept selection (40 rows)")
    expect(trees.locator("#differences")).to_contain_text(re.compile(r"girth\+1.00 higher"))
    expect(trees.locator("#differences")).to_contain_text(re.compile(r"height.1.00 lower"))


def test_a_click_marks_and_lists_true_neighbours_and_can_colour_by_distance(page):
    page.mouse.click(*page.on_a_point("umap"))
    expect(page.locator("#nearest li")).to_have_count(15)
    expect(page.locator(".marks .neighbours[d^=M]")).to_have_count(3)
    page.press("Colour by distance from it")
    page.expect_plot("pca", "plot.data.length === 32")


def test_each_map_is_coloured_by_its_own_reliability(page):
    page.choose("Colour by", "Reliability of each point")
    expect(page.locator("#legend")).to_contain_text("all kept")
    upper = "plot.data.slice(16).reduce((sum, trace) => sum + trace.x.length, 0)"
    page.expect_plot("tsne", f"{upper} > 900")
    page.expect_plot("pca", f"plot.data.length === 32 && {upper} < 200")
    page.choose("Colour by", "Digit")
    page.expect_plot("pca", "plot.data.length === 10")


def test_pca_offers_any_pair_of_components_with_their_loadings(page):
    page.press("Features", "tab")
    page.rerun("pca", lambda: page.choose("Vertical axis", "PC5"))
    expect(page.panel("pca")).to_contain_text("PC5 · 5.8% of the variance")
    expect(page.locator("#features")).to_contain_text("What PC5 is made of")
    page.get_by_role("switch", name="Arrows").click()
    expect(page.panel("pca").locator(".annotation", has_text="pixel")).to_have_count(8)


def test_the_table_sorts_filters_and_is_linked_both_ways(trees, groups_csv):
    trees.press("Table", "tab")
    grid, top = trees.locator("#grid"), trees.locator("#grid [row-index='0'] [col-id=c0]")
    expect(top).to_have_text("tree-000")
    grid.get_by_text("height").click()
    lowest = pl.read_csv(groups_csv).sort("height")["name"][0]
    expect(top).to_have_text(lowest)
    grid.locator("[row-index='0'] [col-id=selected]").click()
    trees.expect_selected(1)
    grid.locator("[col-id=c1] .ag-header-cell-filter-button").click()
    trees.get_by_label("Filter Value").fill("CED")
    expect(trees.locator("#listed")).to_contain_text("40 rows")
    trees.keyboard.press("Escape")
    trees.press("Select the listed rows")
    trees.expect_selected(40)
    trees.get_by_label("Find").fill("tree-11")
    expect(trees.locator("#listed")).to_contain_text("10 rows")
    trees.get_by_role("switch", name="Only selected rows").click()
    expect(trees.locator("#listed")).to_contain_text("40 rows")
