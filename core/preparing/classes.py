"""Finds class codes by their values, where their names say nothing."""

import numpy as np

from ..reading.table import Verdict
from . import vocabulary as words
from .profile import Profile

NARROW = 256  # a wider table is a block of pixels, genes or words
MOST_CLASSES = 30


def on_a_shared_scale(profile: Profile) -> np.ndarray:
    """Ratings: small whole numbers over much the same range as another column."""
    small = np.flatnonzero(
        profile.whole & (profile.high - profile.low <= 10) & (profile.distinct > 2)
    )
    shared = np.zeros(profile.width, bool)
    if len(small) > NARROW:
        shared[small] = True
        return shared
    low, high = profile.low[small], profile.high[small]
    alike = (np.abs(low - low[:, None]) <= 1) & (np.abs(high - high[:, None]) <= 1)
    same = (low == low[:, None]) & (high == high[:, None]) & (high - low >= 4)
    shared[small] = (alike.sum(axis=1) >= 3) | (same.sum(axis=1) >= 2)
    return shared


def unnamed_classes(
    profile: Profile, names: list[str], columns: np.ndarray, has_target: bool
) -> dict[int, Verdict]:
    """Class codes whose names say nothing, found by being unlike the other columns."""
    if profile.width < 3:
        return {}
    found = {}
    few = profile.whole & (profile.distinct <= np.minimum(MOST_CLASSES, profile.known / 2))
    ends = [index for index in (profile.width - 1, 0) if few[index] and not has_target]
    for index in sorted(ends, key=lambda index: profile.distinct[index]):
        if _is_class_at_end(profile, index, names[index]):
            found[index] = "A few whole numbers at the table's edge, unlike the other columns."
            break
    is_block = profile.width > NARROW or (profile.width >= 30 and profile.whole.mean() >= 0.9)
    if not is_block:
        two = few & (profile.distinct == 2) & (profile.high - profile.low <= 2)
        if two.sum() < profile.width / 2:
            found |= dict.fromkeys(
                np.flatnonzero(two).tolist(), "Only two values, like yes and no."
            )
        lone = few & (profile.distinct > 2) & (profile.distinct <= 4) & ~on_a_shared_scale(profile)
        for index in np.flatnonzero(lone).tolist():
            if not words.COUNT.fullmatch(names[index]) and _is_numbered_evenly(profile, index):
                found[index] = "Classes numbered from 0 or 1."
    return {int(columns[index]): Verdict("label", reason, True) for index, reason in found.items()}


def _is_class_at_end(profile: Profile, index: int, name: str) -> bool:
    anonymous = bool(words.ANONYMOUS.fullmatch(name))
    if not anonymous and words.COUNT.fullmatch(name):
        return False
    numbered = _is_numbered_evenly(profile, index)
    if not (numbered or (anonymous and (index > 0 or profile.distinct[index] == 2))):
        return False
    if profile.whole.mean() <= 0.5:
        return not on_a_shared_scale(profile)[index]
    span, distinct = profile.high - profile.low, profile.distinct
    fewest = (distinct <= distinct[index]).sum() == 1 and distinct[index] <= 0.7 * np.median(
        distinct
    )
    return bool(span[index] <= 0.7 * np.median(span) and (numbered or fewest))


def _is_numbered_evenly(profile: Profile, index: int) -> bool:
    """0, 1, 2… with none missing and none rare. Counts thin out as they grow."""
    _, sizes = np.unique(profile.ordered[: profile.known[index], index], return_counts=True)
    low, high = profile.low[index], profile.high[index]
    return bool(
        low in (0, 1) and len(sizes) == high - low + 1 and sizes.min() >= 0.2 * sizes.mean()
    )
