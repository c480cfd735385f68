"""Tells the numbers that measure something from those that count rows, date them or class them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..reading.blocks import dense
from ..reading.names import folded
from ..reading.table import Table, Verdict
from . import vocabulary as words
from .profile import Profile

# In a wider table, genes and words share names with codes ("ID", "type") by mere chance.
NARROW = 256
OUTER = 8
MOST_CLASSES = 30


@dataclass(frozen=True, eq=False)
class Codes:
    table: Table
    profile: Profile

    def verdicts(self) -> dict[str, Verdict]:
        found = {
            index: verdict
            for index in self._suspects()
            if (
                verdict := self._names_rows(index)
                or self._dates_rows(index)
                or self._named_class(index)
            )
        }
        rest = np.array([i for i in np.flatnonzero(~self.profile.constant) if i not in found], int)
        has_target = any(words.TARGET.fullmatch(self.names[index]) for index in found)
        found |= _unnamed_classes(
            self.profile.only(rest), [self.names[i] for i in rest], rest, has_target
        )
        return {self.table.numeric[index]: verdict for index, verdict in found.items()}

    @cached_property
    def names(self) -> list[str]:
        return [folded(name) for name in self.table.numeric]

    def _suspects(self) -> Iterator[int]:
        width = self.profile.width
        for index in np.flatnonzero(~self.profile.constant).tolist():
            outer = width <= NARROW or not OUTER <= index < width - OUTER
            if outer or self.names[index] in ("label", "target", "class", "id"):
                yield index

    def _head(self, index: int) -> np.ndarray:
        values = dense(self.table.numbers[:1000, index])
        return values[np.isfinite(values)].astype(float)

    def _names_rows(self, index: int) -> Verdict | None:
        profile, name = self.profile, self.names[index]
        if not profile.whole[index] or words.YEAR.fullmatch(name):
            return None
        unique = profile.distinct[index] >= 0.8 * profile.known[index]
        reason = None
        if self._counts_rows(index):
            reason = "Numbers that count the rows."
        elif words.TARGET.fullmatch(name):
            return None
        elif words.ID.fullmatch(name) or (words.ROW_NUMBER.fullmatch(name) and unique):
            reason = "Whole numbers under a name for ids."
        elif words.CODE.fullmatch(name):
            reason = "Whole numbers under a name for codes."
        elif self._is_zero_padded(index):
            reason = "Written with leading zeros, as codes are."
        elif unique and self._is_serial_number(index) and not self._is_yyyymmdd(index):
            reason = "Long whole numbers that hardly repeat, unlike the other columns."
        if reason is None:
            return None
        repeats = profile.distinct[index] <= min(MOST_CLASSES, profile.known[index] / 2)
        return Verdict("label" if repeats else "id", reason, category=True)

    def _counts_rows(self, index: int) -> bool:
        profile = self.profile
        steps = np.diff(self._head(index))
        convincing = profile.rows >= 20 or profile.low[index] in (0, 1)
        if len(steps) >= 2 and convincing and np.mean(steps == 1) >= 0.85:
            return True
        if profile.distinct[index] < profile.known[index]:
            return False
        span = profile.high[index] - profile.low[index] + 1
        if profile.rows >= 20 and span == profile.rows:  # shuffled
            return True
        # What pandas writes after filtering or sampling: a first column with no name.
        table = self.table
        unnamed = table.numeric[index] == table.names[0] == "Column 1"
        return unnamed and (
            table.header or (len(steps) >= 10 and (steps > 0).all() and np.median(steps) <= 3)
        )

    def _is_zero_padded(self, index: int) -> bool:
        return index in self._padded and len(self._padded) <= self.profile.width / 2

    @cached_property
    def _padded(self) -> set[int]:
        table = self.table
        spelled = (name for name in table.side if name in table.position)
        return {
            table.position[name]
            for name in spelled
            if table.side[name].str.contains(r"^0\d+$").any()
        }

    def _is_serial_number(self, index: int) -> bool:
        profile, name = self.profile, self.names[index]
        size = np.abs(profile.quantile(0.5))
        others = np.nan_to_num(np.delete(size, index))
        if not len(others) or size[index] < 1000 * np.median(others):
            return False
        if words.ANONYMOUS.fullmatch(name) and index == 0:
            return bool(size[index] >= 1e5 and size[index] > 100 * others.max())
        low, high = profile.low[index], profile.high[index]
        return bool(
            low >= 1e15 or (low >= 1e9 and high < 2 * low and not words.COUNT.fullmatch(name))
        )

    def _is_yyyymmdd(self, index: int) -> bool:
        values = self._head(index)
        year, month, day = values // 10_000, values // 100 % 100, values % 100
        valid = (
            (year >= 1800)
            & (year <= 2100)
            & (month >= 1)
            & (month <= 12)
            & (day >= 1)
            & (day <= 31)
        )
        return len(values) > 0 and bool(valid.all())

    def _dates_rows(self, index: int) -> Verdict | None:
        profile, name = self.profile, self.names[index]
        if self.table.kind == "cytometry" and words.ACQUISITION.fullmatch(name):
            return Verdict("ignored", "About the acquisition, not the cell.")
        whole, low, high = profile.whole[index], profile.low[index], profile.high[index]
        if (whole and self._is_yyyymmdd(index)) or (words.DATE.fullmatch(name) and low > 1000):
            return Verdict("id", "A date.", category=True)
        if words.CLOCK.fullmatch(name) and (np.diff(self._head(index)) >= 0).mean() > 0.95:
            return Verdict("label", "A time that runs with the rows.")
        is_year = words.YEAR.fullmatch(name) and low >= 1000 and high <= 2200
        if whole and (is_year or words.CALENDAR.fullmatch(name)):
            return Verdict("label", "Part of a date.", category=bool(profile.distinct[index] <= 12))
        if whole and words.YEAR.fullmatch(name) and self._counts_rows(index):
            return Verdict("id", "Numbers that count the rows.", category=True)
        return None

    def _named_class(self, index: int) -> Verdict | None:
        profile, name = self.profile, self.names[index]
        whole, distinct = profile.whole[index], profile.distinct[index]
        if name == "y" and ("x" in self.names or not whole or distinct > MOST_CLASSES):
            return None  # a coordinate
        if words.TARGET.fullmatch(name):
            if whole and (distinct <= MOST_CLASSES or "target" not in name):
                return Verdict("label", "Whole numbers under a name for classes.", category=True)
            if name in ("target", "label", "class", "outcome"):
                return Verdict("label", "Named as the answer, not as a measurement.")
        if whole and distinct <= 2 * MOST_CLASSES and words.CLASS.fullmatch(name):
            if not (name == "quality" and _on_a_shared_scale(profile)[index]):
                return Verdict("label", "Whole numbers under a name for classes.", True)
        return None


def _on_a_shared_scale(profile: Profile) -> np.ndarray:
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


def _unnamed_classes(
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
        lone = few & (profile.distinct > 2) & (profile.distinct <= 4) & ~_on_a_shared_scale(profile)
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
        return not _on_a_shared_scale(profile)[index]
    span, distinct = profile.high - profile.low, profile.distinct
    smaller = span[index] <= 0.7 * np.median(span) and distinct[index] <= 0.7 * np.median(distinct)
    return bool(smaller and (numbered or (distinct <= distinct[index]).sum() == 1))


def _is_numbered_evenly(profile: Profile, index: int) -> bool:
    """0, 1, 2… with none missing and none rare. Counts thin out as they grow."""
    _, sizes = np.unique(profile.ordered[: profile.known[index], index], return_counts=True)
    low, high = profile.low[index], profile.high[index]
    return low in (0, 1) and len(sizes) == high - low + 1 and sizes.min() >= 0.2 * sizes.mean()
