"""One map in a printed figure, as the browser draws it before any zoom or turn."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, ScalarFormatter

from ..wire import unpacked
from .scene import Colouring, Panel
from .sheet import RULE, SOFT

MOST_VECTOR_POINTS = 100_000  # more make an SVG that editors cannot open, so they become an image
ROWS_A_PASS = 20_000
GUEST = {"marker": "D", "markeredgewidth": 0.25, "markeredgecolor": "#222222"}
YAW, PITCH = 0.45, 0.3  # the direction from which assets/map.mjs first shows a 3-D map


def draw_map(axes: Axes, panel: Panel, colouring: Colouring, guests: int) -> None:
    points = extent = panel.points[:, :3].astype(np.float64)
    if points.shape[1] == 3:
        extent = _draw_box(axes, points)
        points = _projected(points)
    _draw_points(axes, points, colouring, slice(len(points) - guests))
    _draw_points(axes, points, colouring, slice(len(points) - guests, None), **GUEST)
    low, high = extent.min(axis=0), extent.max(axis=0)
    (x, y), reach = (low + high) / 2, 0.54 * (high - low).max() or 1
    axes.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach))
    _label(axes, panel)


def _draw_points(
    axes: Axes, points: np.ndarray, colouring: Colouring, part: slice, **marks: Any
) -> None:
    """In a crowd the groups take turns, so that none hides the others by coming last."""
    rows, points, codes = len(points), points[part], unpacked(colouring["codes"])[part]
    groups = sorted(enumerate(colouring["groups"]), key=lambda each: each[1]["layer"])
    style = {
        "markersize": np.clip(12.5 / rows**0.25, 0.3, 3.6),
        "markeredgewidth": 0,
        "alpha": 0.85,
        "rasterized": rows > MOST_VECTOR_POINTS,
        "snap": False,
        "marker": "o",
        "linestyle": "",
        **marks,
    }
    passes = -(-rows // ROWS_A_PASS)
    for turn in range(passes):
        for code, group in groups:
            if len(members := points[turn::passes][codes[turn::passes] == code]):
                axes.plot(*members.T, color=group["colour"], **style)


def _projected(points: np.ndarray) -> np.ndarray:
    x, y, z = points.T
    depth = np.cos(YAW) * z - np.sin(YAW) * x
    return np.column_stack(
        [np.cos(YAW) * x + np.sin(YAW) * z, np.cos(PITCH) * y - np.sin(PITCH) * depth]
    )


def _draw_box(axes: Axes, points: np.ndarray) -> np.ndarray:
    """Draw the box around a 3-D map, and return where its corners are."""
    sides = zip(points.min(axis=0), points.max(axis=0), strict=True)
    corners = _projected(np.array(list(product(*sides))))
    for corner, bit in product(range(8), (1, 2, 4)):
        if not corner & bit:
            axes.plot(*corners[[corner, corner | bit]].T, color=RULE, linewidth=0.4, zorder=1)
    return corners


def _label(axes: Axes, panel: Panel) -> None:
    layout = panel.layout
    for axis, sent in ((axes.xaxis, layout["xaxis"]), (axes.yaxis, layout["yaxis"])):
        if not sent["visible"]:
            axis.set_ticks([])
            continue
        large = np.abs(axis.get_view_interval()).max() >= 1000
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(EngFormatter(sep="") if large else ScalarFormatter())
        axis.set_label_text(sent["title"]["text"])
    for note in layout.get("annotations", ()):
        text = note["text"].replace("<br>", "\n")
        axes.text(0, -0.02, text, transform=axes.transAxes, color=SOFT, va="top", size=5.5)
    axes.tick_params("y", labelrotation=90)
    for label in axes.get_yticklabels():
        label.set_verticalalignment("center")
