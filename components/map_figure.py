"""The Plotly layout of a map. Its traces are made in the browser, from coordinates and colours."""

from typing import Any

from ..core.methods import Settings, Snapshot
from ..core.methods.pca import axes_of
from .look import AXIS, BACKDROP

LINEAR = {"type": "linear"}  # or Plotly would look for dates among the points, at every drawing
BARE = LINEAR | {"visible": False}
TOOLS = {
    "turn": "Drag to turn the map",
    "lasso": "Drag to select with a lasso; hold Shift to add",
    "select": "Drag to select with a box; hold Shift to add",
    "pan": "Drag to move the map; scroll to zoom",
    "reset": "Show the whole map",
}


def map_layout(settings: Settings, snapshot: Snapshot) -> dict[str, Any]:
    layout = {**BACKDROP, "hovermode": False, "showlegend": False}  # the page has its own of both
    if not snapshot.shares:
        return layout | {"xaxis": BARE, "yaxis": BARE, "margin": _margin(6, 6)}
    shares = zip(axes_of(settings), snapshot.shares, strict=True)
    titles = [f"PC{axis + 1} · {share:.1%} of the variance" for axis, share in shares]
    if len(titles) > 2:
        caption = {"text": "<br>".join(titles[:3]), "align": "left", "showarrow": False}
        corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 0}
        bare = {"xaxis": BARE, "yaxis": BARE, "margin": _margin(6, 6)}
        return layout | bare | {"annotations": [caption | corner]}
    x, y = (
        {**AXIS, **LINEAR, "visible": True, "title": {"text": text, "standoff": 6}}
        for text in titles
    )
    return layout | {"xaxis": x, "yaxis": y, "margin": _margin(52, 40)}


def _margin(left: int, bottom: int) -> dict[str, int]:
    """Fixed, so that the browser can work out where a row is without asking Plotly."""
    return {"l": left, "r": 6, "t": 6, "b": bottom}
