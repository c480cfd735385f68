"""Ranks, and the correlation between them. Importing scipy.stats costs more than computing them."""

import numpy as np


def mid_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from 1, where equal values share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def rank_correlation(a: np.ndarray, b: np.ndarray) -> float:
    """Spearman's correlation, or 0 where one side is constant."""
    a, b = (mid_ranks(side) - (len(side) + 1) / 2 for side in (a, b))
    scale = np.sqrt((a @ a) * (b @ b))
    return float(a @ b / scale) if scale else 0.0
