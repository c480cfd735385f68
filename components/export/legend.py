"""A printed figure's legend: a colour bar, classes in columns, or both."""

from math import ceil

from .lettering import fitted, inches
from .scene import Colouring
from .sheet import SMALL, Sheet

LINE = 0.135  # inches, as are the next
SWATCH, GAP, BAR = 0.11, 0.1, 1.9


class Legend:
    """It knows its height before it is drawn, so that the sheet can be cut to size."""

    def __init__(self, colouring: Colouring, width: float) -> None:
        self._colouring, self._width = colouring, width
        self._classes = [
            (
                f"{fitted(group['name'], SMALL, min(width - 0.7, 2.6))} ({group['count']:,})",
                group["colour"],
            )
            for group in colouring["groups"]
            if group["name"] is not None
        ]
        widest = max((inches(text, SMALL) for text, _ in self._classes), default=0)
        self._pitch = SWATCH + widest + GAP
        self._lines = ceil(len(self._classes) / max((width + GAP) // self._pitch, 1))
        self._lines_above = 1 + 2 * ("ramp" in colouring)

    @property
    def height(self) -> float:
        empty = not self._classes and "ramp" not in self._colouring
        return 0 if empty else (self._lines_above + self._lines) * LINE

    def draw(self, sheet: Sheet, left: float, top: float) -> None:
        if not self.height:
            return
        title = fitted(self._colouring["title"], SMALL, self._width)
        sheet.write(left, top + LINE / 2, title, weight="bold")
        if "ramp" in self._colouring:
            self._draw_bar(sheet, left, top + LINE)
        if self._classes:
            self._draw_classes(sheet, left, top + self._lines_above * LINE)

    def _draw_bar(self, sheet: Sheet, left: float, top: float) -> None:
        ramp, (low, high) = self._colouring["ramp"], self._colouring["ends"]
        width = min(BAR, self._width)
        bar = sheet.axes(left, top + 0.02, width, LINE - 0.04)
        # Each shade runs on under the next, or hairlines of paper would show between them.
        for step, colour in enumerate(ramp):
            bar.axvspan(step, len(ramp), color=colour, linewidth=0)
        bar.set(xlim=(0, len(ramp)))
        bar.set_axis_off()
        sheet.write(left, top + 1.5 * LINE, low)
        sheet.write(left + width, top + 1.5 * LINE, high, ha="right")

    def _draw_classes(self, sheet: Sheet, left: float, top: float) -> None:
        swatches = sheet.axes(left, top, self._width, self._lines * LINE)
        swatches.set(xlim=(0, self._width), ylim=(self._lines, 0))
        swatches.set_axis_off()
        for index, (text, colour) in enumerate(self._classes):
            column, line = divmod(index, self._lines)
            across = column * self._pitch
            swatches.plot(across + 0.04, line + 0.5, "o", color=colour, ms=4.5, mew=0)
            sheet.write(left + across + SWATCH, top + (line + 0.5) * LINE, text)
