"""Users' text in a printed figure: fonts that have its letters, and lines that fit."""

import unicodedata
from collections.abc import Iterable

from matplotlib.font_manager import fontManager, get_font

PREFERRED = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans")  # as journals ask, or alike
LETTER = 0.56 / 72  # the width of an average letter, in inches for each point of its size


def families_for(texts: Iterable[str]) -> list[str]:
    """The best installed font, then as many others as it takes to write these texts."""
    upright = (font for font in fontManager.ttflist if font.style == "normal")
    usable = {font.name: font.fname for font in upright if not font.name.startswith("Last Resort")}
    others = sorted(usable, key=lambda name: ("Sans" not in name, name))
    ranked = [name for name in PREFERRED if name in usable] + others
    lacking, families = set(" ".join(["a", *map(printable, texts)])), []
    for name in ranked:
        try:
            font = get_font(usable[name])
        except OSError, RuntimeError:  # removed since matplotlib listed it, or bitmaps only
            continue
        if found := {letter for letter in lacking if font.get_char_index(ord(letter))}:
            families.append(name)
            if not (lacking := lacking - found):
                break
    return [*families, "sans-serif"]


def printable(text: str) -> str:
    """A control character would break a line, or the SVG file."""
    return "".join(" " if unicodedata.category(each) in ("Cc", "Cn") else each for each in text)


def inches(text: str, size: float) -> float:
    """About how wide a text is."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return (len(text) + wide) * size * LETTER


def fitted(text: str, size: float, width: float) -> str:
    """Too long a text loses its middle, since names often differ only at the end."""
    text = printable(text)
    if (needed := inches(text, size)) <= width:
        return text
    half = max(int(len(text) * width / needed) // 2 - 1, 1)
    return f"{text[:half]}…{text[-half:]}"


def wrapped(phrases: Iterable[str], size: float, width: float) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and inches(joined := f"{lines[-1]} · {phrase}", size) <= width:
            lines[-1] = joined
        else:
            lines.append(phrase)
    return lines
