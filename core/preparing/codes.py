"""Tells the numbers that measure something from those that count rows, date them or class them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..matrix import dense
from ..reading.names import folded
from ..reading.table import Table, Verdict
from . import vocabulary as words
from .classes import MOST_CLASSES, NARROW, on_a_shared_scale, unnamed_classes
from .profile import Profile

# In a wide table only this many columns at each end are suspected, because genes and words share
# names with codes ("type", "year") by mere chance.
OUTER = 8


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
        found |= unnamed_classes(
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
        if not profile.whole[index] or words.YEAR.fullmatch(name) or words.TARGET.fullmatch(name):
            return None
        unique = profile.distinct[index] >= 0.8 * profile.known[index]
        reason = None
        if self._counts_rows(index):
            reason = "Numbers that count the rows."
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
        rising = len(steps) >= 10 and (steps > 0).all() and np.median(steps) <= 3
        return unnamed and bool(table.header or rising)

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
        rating = name == "quality" and on_a_shared_scale(profile)[index]
        few = distinct <= min(2 * MOST_CLASSES, profile.known[index] / 2)
        if whole and few and words.CLASS.fullmatch(name) and not rating:
            return Verdict("label", "Whole numbers under a name for classes.", category=True)
        return None
