import shutil
from pathlib import Path

from driving import Server
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[1] / "fixtures"


def name_class(page, kind, name):
    page.locator("#pick").get_by_role("button", name=kind, exact=True).click()
    page.expect_selected(40)
    page.get_by_label("Name", exact=True).fill(name)
    page.press("Name them")
    expect(page.locator("#legend")).to_contain_text(f"{name} 40")


def test_naming_selections_builds_a_label_and_undo_takes_names_back(trees):
    name_class(trees, "ash", "tall")
    name_class(trees, "birch", "wide")
    expect(trees.locator("#legend .class")).to_have_text(["tall 40", "wide 40", "(missing) 40"])
    trees.press("Undo label change")
    expect(trees.locator("#legend .class")).to_have_text(["tall 40", "(missing) 80"])
    trees.press("Undo label change")
    expect(trees.locator("#legend")).to_contain_text("cedar 40")
    expect(trees.get_by_role("button", name="Undo label change")).to_be_disabled()


def test_digging_in_keeps_rows_identity_and_the_breadcrumb_leads_back(trees):
    trees.get_by_label("Find").fill("ash")
    trees.press("Map the rest")
    trees.settle(80)
    name_class(trees, "cedar", "last")
    trees.press("Map only these")
    trees.settle(40)
    trees.mouse.move(*trees.on_a_point("pca"))
    expect(trees.get_by_role("tooltip")).to_contain_text("tree-080")
    trees.press("All rows")
    trees.settle(120)
    expect(trees.locator("#legend .class")).to_have_text(["last 40", "(missing) 80"])
    trees.press("Selection 2")
    trees.settle(40)


def test_clusters_become_a_label_that_says_where_they_were_found(trees):
    trees.press("Selection", "tab")
    trees.press("Find clusters")
    trees.choose("Method", "HDBSCAN")
    trees.choose("Look in", "The PCA map")
    trees.press("Add them as a label")
    colour_by = trees.get_by_role("combobox", name="Colour by", exact=True)
    expect(colour_by).to_have_value("HDBSCAN on the PCA map")
    expect(trees.locator("#legend .class")).to_have_text(["1 40", "2 40", "3 40"])


def test_reading_the_file_another_way_leaves_the_labels_safe_in_their_workspace(trees):
    name_class(trees, "ash", "tall")
    first = trees.url
    trees.press("Review")
    trees.choose("Text encoding", "cp1250")
    expect(trees.tab).not_to_have_url(first)
    trees.goto(first)
    expect(trees.locator("#legend")).to_contain_text("tall 40")


def test_a_workspace_outlives_a_killed_server_and_can_be_deleted_with_its_data(
    blank, groups_csv, tmp_path
):
    home = tmp_path / "home"
    with Server(home, groups_csv) as first:
        blank.goto(first.url)
        blank.settle(120)
        blank.rerun("umap", lambda: blank.nudge("Neighbours"))
        name_class(blank, "ash", "tall")
        link, runs = blank.url, blank.runs()
        blank.goto("about:blank")
        first.process.kill()
    shutil.rmtree(home / "cache")
    with Server(home, port=first.port):
        blank.goto(link)
        blank.settle(120)
        assert blank.runs() == runs
        expect(blank.locator("#legend")).to_contain_text("tall 40")
        blank.press("Workspaces")
        blank.once("dialog", lambda dialog: dialog.accept())
        blank.press("Delete")
        blank.settle(1797)
        assert not list(home.rglob("trees.csv")) + list((home / "arrays").iterdir())
        blank.goto("about:blank")


def test_a_browser_lists_its_own_workspaces_and_no_others(trees, browser, server):
    trees.press("Workspaces")
    expect(trees.locator("#recent-list")).to_contain_text("trees.csv")
    with browser.new_page() as other:
        other.goto(server.url)
        other.get_by_role("button", name="Workspaces").click()
        expect(other.locator("#recent-list tbody tr")).to_have_count(1)
        expect(other.locator("#recent-list")).not_to_contain_text("trees.csv")


def test_the_workspace_file_of_format_1_opens_whole(app):
    app.open(FIXTURES / "format-1.triptych", rows=80, panels=4)
    expect(app.locator("#trail")).to_contain_text("All but selection 1")
    expect(app.locator("#summary")).to_contain_text("3 features")
    expect(app.locator("#legend .class")).to_have_text(["wide 40", "(missing) 40"])
    slider = app.get_by_role("slider", name="Perplexity").last
    expect(slider).to_have_attribute("aria-valuenow", "10")
    app.press("All rows")
    expect(app.locator("#legend .class")).to_have_text(["tall 40", "wide 40", "(missing) 40"])
    app.press("Selection", "tab")
    app.press("Undo label change")
    expect(app.locator("#legend .class")).to_have_text(["tall 40", "(missing) 80"])
