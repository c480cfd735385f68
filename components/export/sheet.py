"""The paper that a figure is drawn on. Places are in inches from its top left corner."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, SOFT, RULE = "#1b1f2a", "#5b6372", "#b8bcc4"
SMALL = 6.5  # points; journals ask for 5 to 7


class Sheet:
    def __init__(self, width: float, height: float) -> None:
        self.figure, self._width, self._height = Figure((width, height)), width, height

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        x, y = self._share(left, top + height)
        return self.figure.add_axes((x, y, width / self._width, height / self._height))

    def write(self, left: float, middle: float, text: str, **style: Any) -> None:
        self.figure.text(*self._share(left, middle), text, va="center_baseline", **style)

    def _share(self, left: float, top: float) -> tuple[float, float]:
        return left / self._width, 1 - top / self._height
