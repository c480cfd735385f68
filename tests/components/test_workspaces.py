import shutil
from pathlib import Path

from driving import Server
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[1] / "fixtures"


def name_class(page, kind, name):
    page.choose("Colour by", "kind")
    page.press("Selection", "tab")
    page.locator("#pick").get_by_role("button", name=kind, exact=True).click()
    page.expect_selected(40)
    page.get_by_label("Name", exact=True).fill(name)
    page.press("Name them")
    expect(page.locator("#legend")).to_contain_text(f"{name} 40")


def test_naming_selections_builds_a_label_and_undo_takes_names_back(page, groups_csv):
    page.upload(groups_csv)
    page.settle(120)
    name_class(page, "ash", "tall")
    name_class(page, "birch", "wide")
    expect(page.locator("#legend .class")).to_have_text(["tall 40", "wide 40", "(missing) 40"])
    page.press("Undo label change")
    expect(page.locator("#legend .class")).to_have_text(["tall 40", "(missing) 80"])
    page.press("Undo label change")
    expect(page.locator("#legend")).to_contain_text("cedar 40")
    expect(page.get_by_role("button", name="Undo label change")).to_be_disabled()


def test_digging_in_keeps_rows_identity_and_the_breadcrumb_leads_back(page, groups_csv):
    page.upload(groups_csv)
    page.settle(120)
    page.get_by_label("Find").fill("ash")
    page.press("Map the rest")
    page.settle(80)
    name_class(page, "cedar", "last")
    page.press("Map only these")
    page.settle(40)
    page.mouse.move(*page.on_a_point("pca"))
    expect(page.get_by_role("tooltip")).to_contain_text("tree-080")
    page.press("All rows")
    page.settle(120)
    expect(page.locator("#legend .class")).to_have_text(["last 40", "(missing) 80"])
    page.press("Selection 2")
    page.settle(40)


def test_clusters_become_a_label_that_says_where_they_were_found(page, groups_csv):
    page.upload(groups_csv)
    page.settle(120)
    page.press("Selection", "tab")
    page.press("Find clusters")
    page.choose("Method", "HDBSCAN")
    page.choose("Look in", "The UMAP map")
    page.press("Add them as a label")
    colour_by = page.get_by_role("combobox", name="Colour by", exact=True)
    expect(colour_by).to_have_value("HDBSCAN on the UMAP map")
    expect(page.locator("#legend .class")).to_have_text(["1 40", "2 40", "3 40"])


def test_reading_the_file_another_way_leaves_the_labels_safe_in_their_workspace(page, groups_csv):
    page.upload(groups_csv)
    page.settle(120)
    name_class(page, "ash", "tall")
    first = page.url
    page.press("Review")
    page.choose("Text encoding", "cp1250")
    expect(page.tab).not_to_have_url(first)
    page.goto(first)
    expect(page.locator("#legend")).to_contain_text("tall 40")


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


def test_a_browser_lists_its_own_workspaces_and_no_others(page, browser, server, groups_csv):
    page.upload(groups_csv)
    page.settle(120)
    page.press("Workspaces")
    expect(page.locator("#recent-list")).to_contain_text("trees.csv")
    with browser.new_page() as other:
        other.goto(server.url)
        other.get_by_role("button", name="Workspaces").click()
        expect(other.locator("#recent-list tbody tr")).to_have_count(1)
        expect(other.locator("#recent-list")).not_to_contain_text("trees.csv")


def test_the_workspace_file_of_format_1_opens_whole(page):
    page.upload(FIXTURES / "format-1.triptych")
    page.settle(80, panels=4)
    expect(page.locator("#trail")).to_contain_text("All but selection 1")
    expect(page.locator("#summary")).to_contain_text("3 features")
    expect(page.locator("#legend .class")).to_have_text(["wide 40", "(missing) 40"])
    slider = page.get_by_role("slider", name="Perplexity").last
    expect(slider).to_have_attribute("aria-valuenow", "10")
    page.press("All rows")
    expect(page.locator("#legend .class")).to_have_text(["tall 40", "wide 40", "(missing) 40"])
    page.press("Selection", "tab")
    page.press("Undo label change")
    expect(page.locator("#legend .class")).to_have_text(["tall 40", "(missing) 80"])
