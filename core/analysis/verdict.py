"""Is this group real? The method, its calibration and its limits are in docs/trust.md."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..matrix import Matrix, Metric
from .borders import Border, weakest_border
from .rounding import level_counts, unrounded
from .space import Space
from .surroundings import surroundings
from .valley import Valley

Answer: TypeAlias = Literal["separate", "not_separate", "unclear"]

FEWEST_ROWS = 10  # even an empty valley cannot be sure with fewer
FEWEST_TO_DENY = 20
THINNING = 0.7  # a valley this strong is rare in a continuous cloud
DISTINCT = 2.3  # and so is a shift of this many standard deviations

SEPARATE = "Separate: a real gap lies between these rows and the rows around them."
NOT_SEPARATE = (
    "Not separate: in the data these rows run on into the rows around them, whatever the map shows."
)
TOUCHING = (
    "Unclear: these rows stand out, but on at least one side there is no clear gap. "
    "They may be a group that touches another, or part of a larger one."
)
TOO_FEW = "Unclear: too few different rows are {side} to tell a gap from chance."
YES_OR_NO = (
    "Unclear: the only gap around these rows is in features that take just two values, "
    "and any such feature splits a table in two."
)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Rows at the selection's weakest border, along the direction that best tells them apart.

    The unit is about one standard deviation, and the sparsest place between the sides is at 0.
    """

    selected: np.ndarray  # mostly positive
    around: np.ndarray


@dataclass(frozen=True)
class Verdict:
    verdict: Answer
    sentence: str
    evidence: Evidence | None = None  # None where there are too few rows to draw any


def judge(matrix: Matrix, metric: Metric, rows: np.ndarray) -> Verdict:
    """Whether a gap in the prepared features parts these rows from the rows around them."""
    selected = np.zeros(matrix.rows, bool)
    selected[rows] = True
    return judge_in(Space(matrix.values, metric), selected)


def judge_in(space: Space, selected: np.ndarray) -> Verdict:
    """`judge`, for a mask over the rows of any space."""
    # A gap has two sides, and the smaller one is the quicker to walk around.
    flipped = bool(selected.mean() > 0.5)
    group = selected != flipped
    if group.sum() < FEWEST_ROWS:
        return Verdict("unclear", _too_few(flipped))
    rng = np.random.default_rng(0)
    values, member = surroundings(space, group, rng)
    fewest = min(member.sum(), (~member).sum())
    too_few = _too_few(flipped != (member.sum() > fewest))
    if fewest < FEWEST_ROWS:
        return Verdict("unclear", too_few)

    def border_in(values: np.ndarray) -> Border:
        return weakest_border(Space(values, space.metric).block(slice(None)), member, rng)

    def verdict(answer: Answer, sentence: str, border: Border) -> Verdict:
        return Verdict(answer, sentence, _evidence(border.valley, flipped))

    smooth = unrounded(values, rng)
    border = border_in(smooth)
    if border.valley.is_gap:
        return verdict("separate", SEPARATE, border)
    two_valued = level_counts(values) == 2
    if two_valued.any() and (step := border_in(np.where(two_valued, values, smooth))).valley.is_gap:
        return verdict("unclear", YES_OR_NO, step)
    if fewest < FEWEST_TO_DENY:
        return verdict("unclear", too_few, border)
    if border.valley.strength >= THINNING or border.shift >= DISTINCT:
        return verdict("unclear", TOUCHING, border)
    return verdict("not_separate", NOT_SEPARATE, border)


def _too_few(left_out: bool) -> str:
    return TOO_FEW.format(side="left outside the selection" if left_out else "selected")


def _evidence(valley: Valley, flipped: bool) -> Evidence:
    inside, outside = valley.inside - valley.place, valley.outside - valley.place
    return Evidence(-outside, -inside) if flipped else Evidence(inside, outside)
