"""A quicker way for wide, dense rows: search their guide, then measure only a shortlist in full."""

from typing import Any

import numpy as np

from ...matrix import Values
from ..compiled.jit import kernel
from .scan import Candidates, Nearest, empty_lists, insert

LENGTH = 48  # a multiple of 4
FEWEST_FEATURES = 300  # with fewer, the longer search costs more than the narrow rows save
TRIAL_ROWS = 128
SHARE_NEEDED = 0.93


def will_do(values: Values, guide: np.ndarray, count: int) -> bool:
    """Whether, for some trial rows, a shortlist of twice the length would find little more."""
    if (
        not isinstance(values, np.ndarray)
        or values.shape[1] < FEWEST_FEATURES
        or 3 * count > LENGTH
    ):
        return False
    trial = np.arange(TRIAL_ROWS)
    longer = Candidates(guide).nearest(guide, trial, 2 * LENGTH, skip_self=True).indices
    best = best_of(values, np.arange(len(values)), trial, longer, count).indices
    return bool((best[:, :, None] == longer[:, None, :LENGTH]).any(axis=2).mean() >= SHARE_NEEDED)


def best_of(
    values: Values, order: np.ndarray, asking: np.ndarray, shortlists: np.ndarray, count: int
) -> Nearest:
    """The truly nearest in each shortlist. Row i of the numbering in use is values[order[i]]."""
    found = empty_lists(len(asking), count)
    _measure_shortlists(values, order, asking, np.ascontiguousarray(shortlists), *found)
    return found.first(count)


@kernel
def _measure_shortlists(
    values: Any, order: Any, asking: Any, shortlists: Any, indices: Any, squares: Any
) -> None:
    """Four rows at a time, so that the waits for memory overlap."""
    for i in range(len(asking)):
        own = values[order[asking[i]]]
        for four in shortlists[i].reshape(-1, 4):
            a, b = values[order[four[0]]], values[order[four[1]]]
            c, d = values[order[four[2]]], values[order[four[3]]]
            to_a = to_b = to_c = to_d = values.dtype.type(0)
            for feature in range(len(own)):
                cell = own[feature]
                to_a += (cell - a[feature]) ** 2
                to_b += (cell - b[feature]) ** 2
                to_c += (cell - c[feature]) ** 2
                to_d += (cell - d[feature]) ** 2
            for place, square in enumerate((to_a, to_b, to_c, to_d)):
                insert(indices, squares, i, four[place], square)
