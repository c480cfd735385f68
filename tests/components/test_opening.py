import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import NearestNeighbors


def test_red_and_white_wine_stack_and_part_on_the_maps(app, shared):
    app.open(shared / "winequality-red.csv", shared / "winequality-white.csv", rows=6497)
    expect(app.locator("#summary")).to_contain_text("6,497 rows · 11 features, standardised")
    expect(app.locator("#legend .class")).to_have_text(["red 1,599", "white 4,898"])
    for method in ("tsne", "umap"):
        app.expect_plot(method, "plot.data.length === 2")
        red = np.arange(6497) >= 4898
        near = NearestNeighbors(n_neighbors=15).fit(app.points(method)).kneighbors()[1]
        assert np.mean((red[near].mean(axis=1) > 0.5) == red) >= 0.985


def test_a_bad_file_gets_a_plain_message_and_leaves_the_maps_and_no_copy(page, server, tmp_path):
    before = page.runs()
    (tmp_path / "letter.csv").write_text("Dear all,\nthere are no numbers here\n")
    page.upload(tmp_path / "letter.csv")
    expect(page.get_by_role("alert")).to_contain_text("letter.csv")
    expect(page.locator("#busy")).to_be_hidden()
    assert page.runs() == before
    assert not list(server.home.rglob("letter.csv"))


def test_the_same_file_can_be_picked_twice_and_back_returns_to_the_one_before(trees, groups_csv):
    groups_csv.write_text("".join(groups_csv.read_text().splitlines(keepends=True)[:101]))
    trees.upload(groups_csv)
    trees.settle(100)
    trees.go_back()
    trees.settle(120)


@pytest.mark.parametrize(
    "gesture",
    [
        """data.items.add(new File([text], "dropped.tsv"));
           document.body.dispatchEvent(
               new DragEvent("drop", {dataTransfer: data, bubbles: true}))""",
        """data.setData("text/plain", text);
           document.body.dispatchEvent(
               new ClipboardEvent("paste", {clipboardData: data, bubbles: true}))""",
    ],
    ids=["dropped", "pasted"],
)
def test_a_table_can_be_dropped_or_pasted(page, groups_csv, gesture):
    text = groups_csv.read_text().replace(",", "\t")
    page.evaluate(f"text => {{ const data = new DataTransfer(); {gesture} }}", text)
    page.settle(120)


def test_review_changes_a_role_and_takes_back_one_that_cannot_work(trees):
    trees.press("Review")
    expect(trees.locator("#preview")).to_contain_text("tree-000")
    trees.locator("[row-id=age] [col-id=role]").click()
    trees.locator("#roles").get_by_role("combobox").click()
    trees.get_by_role("option", name="label").click()
    expect(trees.locator("#summary")).to_contain_text("3 features")
    trees.settle(120)
    trees.locator("#roles .ag-header-select-all input:visible").click()
    trees.choose("Make ticked columns", "ignored")
    expect(trees.get_by_role("alert")).to_contain_text("features")
    expect(trees.locator("[row-id=height] [col-id=role]")).to_have_text("feature")


def test_a_missing_value_code_can_be_undone(app, tmp_path):
    rng = np.random.default_rng(0)
    values = np.where(rng.random((200, 5)) < 0.1, -200, rng.normal(50, 5, (200, 5)))
    pl.DataFrame(values).write_csv(tmp_path / "coded.csv")
    app.open(tmp_path / "coded.csv", rows=200)
    app.choose("Colour by", "Filled share")
    app.press("Review")
    expect(app.locator("#notes")).to_contain_text("Took -200")
    app.rerun("pca", lambda: app.choose("Cells that hold -200", "Are real values"))
    expect(app.locator("#notes")).to_contain_text("Kept -200")


def test_samples_in_columns_are_one_click_from_the_other_reading(app, shared):
    app.open(shared / "pbmc_raw.txt", rows=80)
    app.press("Transpose")
    app.settle(230)


def test_a_link_to_no_workspace_says_so_and_still_shows_maps(blank, server):
    blank.goto(f"{server.url}?w=../nothing")
    expect(blank.get_by_role("alert")).to_contain_text("no workspace")
    blank.settle(1797)
