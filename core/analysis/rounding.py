"""Undo the gaps that come from how values were recorded: rounding, filled cells and copied rows."""

import numpy as np

STEP_RATIO = 1.8  # neighbouring steps differ by up to log 2 / log 1.5 in logged counts
SPIKE = 5  # how many times commoner than any other a value must be to count as a filling


def distinct_rows(values: np.ndarray) -> np.ndarray:
    """One of each set of copies, unless the features are so coarse that rows agree by chance."""
    fingerprints = (values * np.random.default_rng(0).normal(size=values.shape[1])).sum(axis=1)
    firsts = np.sort(np.unique(fingerprints, return_index=True)[1])
    if len(firsts) < len(values) and np.log(level_counts(values)).sum() < np.log(10 * len(values)):
        return np.arange(len(values))
    return firsts


def level_counts(values: np.ndarray) -> np.ndarray:
    """How many different values each column takes."""
    return 1 + np.count_nonzero(np.diff(np.sort(values, axis=0), axis=0), axis=0)


def unrounded(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A copy in which equal values are spread over the range that they could have come from."""
    spread = values.copy()
    counts = level_counts(values)
    for column in np.flatnonzero((counts > 1) & (counts < len(values) - SPIKE)):
        spread[:, column] = _unrounded_column(values[:, column], rng)
    return spread


def _unrounded_column(column: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    levels, level, counts = np.unique(column, return_inverse=True, return_counts=True)
    runner_up, commonest = np.argsort(counts)[-2:]
    if 0 < commonest < len(levels) - 1 and counts[commonest] > SPIKE * counts[runner_up]:
        filled = level == commonest
        level[filled] = rng.choice(level[~filled], counts[commonest])
    reach = np.pad(_steps(np.diff(levels)) / 2, 1, mode="edge")
    jitter = rng.uniform(-reach[level], reach[level + 1])
    # Rare words or genes would drown in a jitter wider than their own spread.
    return levels[level] + jitter * min(1, column.std() / jitter.std())


def _steps(gaps: np.ndarray) -> np.ndarray:
    """How much of each gap between levels is rounding. One far wider than the next is real."""
    if len(gaps) == 1:
        return gaps
    padded = np.pad(gaps, 1)
    beside = np.maximum(padded[:-2], padded[2:])
    return np.where(gaps <= STEP_RATIO * beside, gaps, beside)
