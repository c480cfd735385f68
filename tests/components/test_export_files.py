"""Figures and offline pages, made straight from a scene."""

from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from matplotlib.font_manager import findfont, get_font
from PIL import Image
from playwright.sync_api import expect
from triptych.components import palettes
from triptych.components.export import printed_map
from triptych.components.export.files import write
from triptych.components.export.lettering import families_for
from triptych.components.export.scene import Panel, Scene
from triptych.core.methods import METHODS, Snapshot, resolve
from triptych.core.preparing import prepare
from triptych.core.reading import read

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = {"ash": "_$5 or $6", "birch": "</script><b>&amp;", "cedar": "杉\x07 кедр"}


@pytest.fixture
def scene(groups_csv):
    path = groups_csv.with_name("<i>trees.csv")
    pl.read_csv(groups_csv).with_columns(pl.col("kind").replace(AWKWARD)).write_csv(path)
    dataset = prepare(read([path]))
    points = np.array(dataset.matrix.values[:, :2], np.float32)
    panels = [
        Panel(
            name,
            method.title,
            name,
            resolve(method, {}, dataset.matrix),
            f"run-{name}",
            Snapshot("Done", 1, points, shares=(0.5, 0.25) * (name == "pca")),
        )
        for name, method in METHODS.items()
    ]
    return Scene(dataset, panels, palettes.by_column(dataset, "kind", safe=False), "kind")


def made(scene, kind):
    write(scene, kind, target := BytesIO())
    return target.getvalue()


def svg_of(scene):
    root = ElementTree.fromstring(made(scene, "svg"))
    return root, [text.text for text in root.iter(f"{SVG}text")]


def test_the_svg_has_a_vector_point_for_each_row_in_the_screens_colours(scene):
    root, _ = svg_of(scene)
    styles = [point.get("style") for point in root.iter(f"{SVG}use")]
    for group in scene.colouring["groups"]:
        colour = group["colour"].lower()
        assert sum(colour in style for style in styles) == 3 * 40 + 1  # and its swatch
    assert not list(root.iter(f"{SVG}image"))


def test_the_figure_states_settings_and_keeps_users_text_as_text(scene):
    _, texts = svg_of(scene)
    assert {"_$5 or $6 (40)", "</script><b>&amp; (40)", "杉  кедр (40)", "t-SNE"} <= set(texts)
    assert "PC1 · 50.0% of the variance" in texts
    assert any("perplexity 30" in text for text in texts)


def test_too_many_points_become_an_image_and_the_text_stays_text(scene, monkeypatch):
    monkeypatch.setattr(printed_map, "MOST_VECTOR_POINTS", 100)
    root, texts = svg_of(replace(scene, panels=scene.panels[2:]))
    assert len(list(root.iter(f"{SVG}image"))) == 1
    assert "UMAP" in texts


def test_a_panel_with_its_own_colouring_has_its_own_colour_bar(scene):
    own = palettes.by_column(scene.dataset, "height", safe=False)
    solid = Snapshot("Done", 1, np.array(scene.dataset.matrix.values[:, :3], np.float32))
    extra = replace(scene.panels[1], snapshot=solid, colouring=own, own_legend=True)
    _, texts = svg_of(replace(scene, panels=[*scene.panels, extra]))
    assert {"kind", "height", *own["ends"]} <= set(texts)


def test_the_png_fills_two_columns_of_a_journal_at_600_dots_an_inch(scene):
    image = Image.open(BytesIO(made(scene, "png")))
    assert round(image.info["dpi"][0]) == 600
    assert image.width == pytest.approx(7.2 * 600, abs=1)


def test_a_letter_that_the_first_font_lacks_is_taken_from_another():
    letter = "\N{MATHEMATICAL SCRIPT CAPITAL A}"  # matplotlib brings a font that has it
    fonts = [get_font(findfont(name)) for name in families_for([letter])[:-1]]
    assert any(font.get_char_index(ord(letter)) for font in fonts)


@pytest.fixture
def offline(scene, blank, tmp_path):
    (path := tmp_path / "maps.html").write_bytes(made(scene, "html"))
    asked = []
    blank.on("request", lambda request: asked.append(request.url))
    blank.goto(path.as_uri())
    blank.settle(120)
    yield blank
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [path.as_uri()]


def test_the_offline_page_links_lasso_hover_and_legend(offline):
    assert offline.runs() == ["run-pca", "run-tsne", "run-umap"]
    assert offline.lasso("tsne", 0.03, 0.03, 0.5, 0.5) == 40
    offline.expect_selected(40)
    offline.mouse.move(*offline.on_a_point("pca"))
    expect(offline.get_by_role("tooltip")).to_contain_text("tree-")
    expect(offline.locator(".marks .hover:not([d=''])")).to_have_count(3)
    offline.locator("#legend .class").first.click()
    for method in METHODS:
        offline.expect_plot(method, "plot.data.reduce((n, trace) => n + trace.x.length, 0) == 80")


def test_the_offline_page_keeps_users_text_as_text_and_follows_the_theme(offline):
    expect(offline.locator("#legend")).to_contain_text(AWKWARD["birch"])
    expect(offline.locator(".summary strong")).to_have_text("<i>trees.csv")
    offline.emulate_media(color_scheme="dark")
    expect(offline.locator("html")).to_have_attribute("data-mantine-color-scheme", "dark")
