"""The look that every Plotly figure shares. Its greys suit both themes; CSS colours its text."""

CLEAR = "rgba(0,0,0,0)"
GRID = "rgba(128,134,150,0.14)"

BACKDROP = {
    "paper_bgcolor": CLEAR,
    "plot_bgcolor": CLEAR,
    "font": {"family": "Inter, system-ui, sans-serif", "size": 11},
}
AXIS = {"gridcolor": GRID, "zerolinecolor": "rgba(128,134,150,0.3)", "exponentformat": "SI"}
