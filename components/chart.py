"""The look that every Plotly figure shares. Its greys suit both themes; CSS colours its text."""

import html

CLEAR = "rgba(0,0,0,0)"
GRID = "rgba(128,134,150,0.14)"

BACKDROP = {
    "paper_bgcolor": CLEAR,
    "plot_bgcolor": CLEAR,
    "font": {"family": "Inter, system-ui, sans-serif", "size": 11},
}
AXIS = {"gridcolor": GRID, "zerolinecolor": "rgba(128,134,150,0.3)", "exponentformat": "SI"}


def as_text(words: str) -> str:
    """Plotly reads tags and entities in any label, so users' words are escaped for it."""
    return html.escape(words, quote=False)
