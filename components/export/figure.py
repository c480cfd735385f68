"""The maps side by side over their legend, as a figure for a paper."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

import matplotlib.style

from .legend import Legend
from .lettering import families_for, fitted, wrapped
from .printed_map import draw_map
from .scene import Panel, Scene
from .sheet import INK, RULE, SMALL, SOFT, Sheet

DPI = 600
TITLE, CAPTION = 9, 6  # points
# In inches. Three panels fill 7.2, a journal's two columns.
SIDE, GUTTER, EDGE, GAP = 2.04, 0.34, 0.06, 0.08
TITLE_LINE, CAPTION_LINE, AXIS_LINES = 0.2, 0.11, 0.36
STYLE: dict[str, Any] = {
    "font.size": SMALL,
    "text.color": INK,
    "text.parse_math": False,  # or a name with two dollar signs would be read as a formula
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "triptych",  # the same maps give the same file
    "axes.edgecolor": RULE,
    "axes.linewidth": 0.5,
    "axes.labelcolor": INK,
    "axes.labelpad": 2,
    **{
        f"{axis}tick.{name}": value
        for axis in "xy"
        for name, value in {
            "color": RULE,
            "labelcolor": SOFT,
            "labelsize": CAPTION,
            "major.size": 2,
            "major.width": 0.5,
            "major.pad": 1.5,
        }.items()
    },
}

# A fallback font seldom has a bold face, and the regular one will do.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Cell:
    """A panel with what stands above and below its map."""

    panel: Panel
    caption: list[str]
    legend: Legend | None

    @classmethod
    def of(cls, panel: Panel) -> Cell:
        own = panel.colouring if panel.own_legend else None
        return cls(panel, wrapped(panel.caption, CAPTION, SIDE), Legend(own, SIDE) if own else None)

    @property
    def foot(self) -> float:
        """The room below the map, where only PCA names its axes."""
        return AXIS_LINES if self.panel.snapshot.shares else GAP


def write_figure(scene: Scene, kind: str, target: IO[bytes]) -> None:
    style = STYLE | {"font.family": families_for(_texts(scene))}
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        # Where no installed font has a letter, PNG shows a box and SVG still has the letter.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        metadata = {"Date": None} if kind == "svg" else None
        _drawn(scene).figure.savefig(target, format=kind, dpi=DPI, metadata=metadata)


def _drawn(scene: Scene) -> Sheet:
    cells = [Cell.of(panel) for panel in scene.panels]
    across = 2 if len(cells) == 4 else min(len(cells), 3)
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    width = across * (GUTTER + SIDE)
    legend = Legend(scene.legend, width - GUTTER) if scene.legend else None
    height = sum(map(_height, rows)) + (legend.height if legend else 0)
    sheet, top = Sheet(width + EDGE, height + 2 * EDGE), EDGE
    for row in rows:
        for column, cell in enumerate(row):
            _draw_cell(sheet, scene, cell, GUTTER + column * (GUTTER + SIDE), top, _heading(row))
        top += _height(row)
    if legend:
        legend.draw(sheet, GUTTER, top)
    return sheet


def _heading(row: Sequence[Cell]) -> float:
    return TITLE_LINE + CAPTION_LINE * max(len(cell.caption) for cell in row) + 0.04


def _height(row: Sequence[Cell]) -> float:
    below = (cell.foot + (cell.legend.height + 2 * GAP if cell.legend else 0) for cell in row)
    return _heading(row) + SIDE + max(below)


def _draw_cell(
    sheet: Sheet, scene: Scene, cell: Cell, left: float, top: float, heading: float
) -> None:
    panel = cell.panel
    title = fitted(panel.title, TITLE, SIDE)
    sheet.write(left, top + TITLE_LINE / 2, title, size=TITLE, weight="bold")
    for number, line in enumerate(cell.caption):
        middle = top + TITLE_LINE + (number + 0.5) * CAPTION_LINE
        sheet.write(left, middle, line, size=CAPTION, color=SOFT)
    draw_map(
        sheet.axes(left, top + heading, SIDE, SIDE),
        panel,
        panel.colouring or scene.colouring,
        scene.dataset.matrix.guests,
    )
    if cell.legend:
        cell.legend.draw(sheet, left, top + heading + SIDE + cell.foot)


def _texts(scene: Scene) -> Iterator[str]:
    yield from (panel.title for panel in scene.panels)
    for colouring in filter(None, [scene.colouring, *(each.colouring for each in scene.panels)]):
        yield from (colouring["title"], *colouring.get("ends", ()))
        yield from (group["name"] or "" for group in colouring["groups"])
