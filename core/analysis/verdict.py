"""Is this group real? The method, its calibration and its limits are in docs/trust.md."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..matrix import Matrix, Metric
from .borders import Border, weakest_border
from .rounding import level_counts, unrounded
from .space import Space
from .surroundings import surroundings
from .valley import Valley

type Answer = Literal["separate", "not_separate", "unclear"]

FEWEST_ROWS = 10  # even an empty valley cannot be sure with fewer
SMALL_GROUP = 20  # below this, only a plain gap settles anything
# Patches of one continuous cloud seldom thin out or are distinct, and hardly ever also lie far.
THINNING = 0.7  # the strength of a valley, where 1 is a gap
DISTINCT, FAR = 2.3, 4.4  # shifts, in standard deviations

SEPARATE = "Separate: a real gap lies between these rows and the rows around them."
NOT_SEPARATE = (
    "Not separate: in the data these rows run on into the rows around them, whatever the map shows."
)
TOUCHING = (
    "Unclear: these rows stand out, but on at least one side there is no clear gap. "
    "They may be a group that touches another, or part of a larger one."
)
TOO_FEW = "Unclear: too few different rows are selected, or left out, to tell a gap from chance."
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
        return Verdict("unclear", TOO_FEW)
    rng = np.random.default_rng(0)
    samples = surroundings(space, group, rng)
    values, member = next(samples)
    fewest = min(member.sum(), (~member).sum())
    if fewest < FEWEST_ROWS:
        return Verdict("unclear", TOO_FEW)

    smooth = unrounded(values, rng)
    border = weakest_border(Space(smooth, space.metric), member, rng)
    answer, sentence = _reading(border, small=fewest < SMALL_GROUP)
    if answer != "separate" and (two_valued := level_counts(values) == 2).any():
        stepped = Space(np.where(two_valued, values, smooth), space.metric)
        if (step := weakest_border(stepped, member, rng)).valley.is_gap:
            border, answer, sentence = step, "unclear", YES_OR_NO
    if answer == "not_separate" and any(_stands_out(*each, space.metric, rng) for each in samples):
        answer, sentence = "unclear", TOUCHING
    return Verdict(answer, sentence, _evidence(border.valley, flipped))


def _stands_out(
    values: np.ndarray, member: np.ndarray, metric: Metric, rng: np.random.Generator
) -> bool:
    """A group beside a much larger one is near to that one's edge, but far from its middle."""
    if (~member).sum() < FEWEST_ROWS:
        return False
    return weakest_border(Space(unrounded(values, rng), metric), member, rng).shift >= DISTINCT


def _reading(border: Border, small: bool) -> tuple[Answer, str]:
    strength, shift = border.valley.strength, border.shift
    if border.valley.is_gap:
        return "separate", SEPARATE
    if small:
        return "unclear", TOO_FEW
    if strength >= THINNING and shift >= FAR:
        return "separate", SEPARATE
    if strength >= THINNING or shift >= DISTINCT:
        return "unclear", TOUCHING
    return "not_separate", NOT_SEPARATE


def _evidence(valley: Valley, flipped: bool) -> Evidence:
    inside, outside = valley.inside - valley.place, valley.outside - valley.place
    return Evidence(-outside, -inside) if flipped else Evidence(inside, outside)
