"""Where the files that a browser runs are, for the server and for the exported page."""

from importlib.resources import files
from pathlib import Path

ASSETS = Path(__file__).parents[1] / "assets"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
