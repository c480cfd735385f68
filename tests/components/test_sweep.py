from playwright.sync_api import expect


def test_a_sweep_fills_scored_thumbnails_suggests_one_and_a_click_adopts_it(page):
    page.press("Sweep", "tab")
    expect(page.locator("#suggestion")).to_contain_text("Suggested: perplexity")
    expect(page.locator(".cell .meter")).to_have_count(18)
    expect(page.locator(".cell.suggested")).to_have_count(1)
    page.choose("Try", "UMAP: neighbours by minimum distance")
    cell = page.get_by_role("button", name="Neighbours 45, minimum distance 0.3")
    page.rerun("umap", cell.click)
    expect(page.get_by_role("slider", name="Neighbours")).to_have_attribute("aria-valuenow", "45")
    expect(page.locator("#suggestion")).to_contain_text("Suggested: neighbours")


def test_a_result_for_a_thumbnail_that_has_left_the_page_is_dropped(page):
    page.evaluate(
        """async () => {
            const { setPart } = await import("./assets/props.mjs");
            setPart({ type: "cell-done", panel: 99 }, { data: {} });
        }"""
    )
    assert page.errors == []
