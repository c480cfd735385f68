"""Recognises what a block of features is: pixels, counts, embedding vectors, like units."""

from collections.abc import Sequence
from math import isqrt
from re import Pattern

import numpy as np

from ..reading.names import folded
from ..reading.table import Table
from . import vocabulary as words
from .profile import Profile

WIDE = 200


def are_pixels(names: Sequence[str], profile: Profile) -> bool:
    """Many columns of brightness. Unlike counts, they run into a ceiling that they share."""
    if profile.width < 16:
        return False
    if _named(names, words.PIXEL):
        return True
    ceiling = np.nanmax(profile.high, initial=0)
    on_scale = (ceiling in (15, 16, 255) and profile.whole.all()) or (
        ceiling == 1 and _side(profile.width)
    )
    saturated = np.mean(profile.high >= 0.95 * ceiling) >= 0.25
    return bool(profile.width >= 49 and on_scale and saturated and not (profile.low < 0).any())


def picture_of(names: Sequence[str], profile: Profile) -> tuple[int, int] | None:
    """A square, if a pixel is more like the one below it than the one half a line away."""
    side = _side(profile.width)
    if not side or not are_pixels(names, profile):
        return None
    centred = profile.usual - profile.usual.mean(axis=0)
    below, across = (np.mean(centred[:, lag:] * centred[:, :-lag]) for lag in (side, side // 2))
    return (side, side) if below > max(across, 0.2 * centred.var()) else None


def are_counts(table: Table, profile: Profile) -> bool:
    if (profile.low < 0).any() or np.nanmax(profile.high) <= 1:
        return False
    if (
        table.kind == "genes"
    ):  # estimated counts and TPM are not whole, but no logarithm is so large
        return profile.width >= 20 and bool(profile.whole.all() or np.nanmax(profile.high) > 50)
    ratings = np.mean(profile.high == np.nanmax(profile.high)) > 0.25
    return are_mostly_zero(profile) and bool(profile.whole.all()) and not ratings


def are_mostly_zero(profile: Profile) -> bool:
    return profile.width >= WIDE and bool(np.mean(profile.sample == 0) > 0.5)


def are_cytometry(table: Table, names: Sequence[str], profile: Profile) -> bool:
    """An FCS file or a table exported from one, unless it was transformed already."""
    scatter = sum(bool(words.SCATTER.fullmatch(folded(name))) for name in names[:WIDE])
    return (table.kind == "cytometry" or scatter >= 2) and bool(np.nanmedian(profile.high) > 20)


def are_vectors(table: Table, names: Sequence[str], profile: Profile) -> bool:
    """Embeddings, whose direction carries the meaning."""
    if profile.width < 8 or are_scores(names, profile):
        return False
    lengths = np.linalg.norm(np.nan_to_num(profile.sample), axis=1)
    if table.kind == "vectors" or np.mean(np.abs(lengths - 1) < 0.01) > 0.95:
        return True
    signed = np.mean((profile.low < 0) & (profile.high > 0)) > 0.8
    if table.kind or not signed or not _spreads_are_alike(profile):
        return False
    if all(words.EMBEDDING.search(folded(name)) for name in names[:8]):
        return True
    has_words = profile.width >= 25 and any(
        table.side[name].is_unique().all() for name in table.text[:1]
    )
    return _named(names, words.ANONYMOUS) and bool(
        256 <= profile.width <= 4096
        or words.EMBEDDING.search(table.name.casefold())
        or (has_words and not table.header)
    )


def are_scores(names: Sequence[str], profile: Profile) -> bool:
    """Principal components and the like: centred, and falling in spread, which is their meaning."""
    if _named(names, words.COMPONENT, share=1):
        return True
    spreads = profile.usual.std(axis=0)
    centred = np.abs(profile.usual.mean(axis=0)) <= 0.3 * spreads
    falling = np.mean(spreads[1:] <= 1.1 * spreads[:-1]) >= 0.9 and spreads[0] > 2 * spreads[-1]
    return profile.width >= 5 and bool(centred.mean() >= 0.9 and falling)


def share_a_unit(names: Sequence[str], profile: Profile) -> bool:
    units = {match and match[0] for name in names for match in [words.UNIT.search(folded(name))]}
    if (len(units) == 1 and None not in units) or are_scores(names, profile):
        return True
    if profile.width < 20 and len(units - {None}) > 1:  # in a wide table, brackets hold ids
        return False
    if _named(names, words.POSITION, share=1) and not {"0", "1"} & set(names):
        return True
    low, high = profile.low, profile.high
    ratings = profile.whole.all() and np.ptp(high) <= (high.max() - low.min()) / 2 <= 5
    shares = low.min() >= 0 and high.min() > 0.5 and high.max() <= 1
    if ratings or shares or are_mostly_zero(profile):
        return True
    spreads = profile.usual.std(axis=0)
    if profile.width <= 3 and _named(names, words.ANONYMOUS):  # a cloud of points
        return bool(spreads.max() <= 5 * spreads.min())
    apart = np.ptp(profile.quantile(0.5)) / (20 if profile.width >= 20 else 4)
    return _spreads_are_alike(profile) and bool(apart <= np.median(spreads))


def span_magnitudes(profile: Profile) -> np.ndarray:
    """Positive columns, such as GDP, whose few large values would drown the rest."""
    low, middle, high = map(profile.quantile, (0.05, 0.5, 0.95))
    return (profile.low >= 0) & (low > 0) & (high >= 100 * low) & (high >= 8 * middle)


def _spreads_are_alike(profile: Profile) -> bool:
    spreads = profile.usual.std(axis=0)
    if profile.width < 20:
        return bool(0 < spreads.max() <= 3 * spreads.min())
    low, middle, high = np.quantile(spreads, [0.1, 0.5, 0.9])
    return bool(0 < high <= 6 * low and spreads.max() <= 8 * middle)


def _named(names: Sequence[str], pattern: Pattern[str], share: float = 0.9) -> bool:
    some = names[:: len(names) // WIDE + 1]
    return sum(bool(pattern.fullmatch(folded(name))) for name in some) >= share * len(some)


def _side(width: int) -> int:
    """Of the square with this many pixels; 0 if there is none."""
    return isqrt(width) if isqrt(width) ** 2 == width else 0
