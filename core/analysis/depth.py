"""Make two sets of cells comparable, however deeply each was sequenced."""

import numpy as np
from scipy import sparse

from ..matrix import Values
from .ranks import mid_ranks


def at_equal_depth(
    a: Values, b: Values, rng: np.random.Generator
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Counts as if every cell had the median total.

    Dividing by the total is not enough: a deeper cell also has fewer zeros. So counts are first
    dropped at random until both sides have the same distribution of totals.
    """
    a, b = (sparse.csr_array(side, dtype=np.float64, copy=True) for side in (a, b))
    for side in (a, b):
        side.data = np.nan_to_num(side.data, posinf=0).clip(0)
    totals_a, totals_b = a.sum(axis=1), b.sum(axis=1)
    typical = np.median(np.concatenate([totals_a, totals_b]))
    for side, own, other in ((a, totals_a, totals_b), (b, totals_b, totals_a)):
        matching = np.quantile(other, (mid_ranks(own) - 0.5) / len(own))
        lengths = np.diff(side.indptr)
        kept = np.repeat(np.minimum(matching / np.maximum(own, 1), 1), lengths)
        whole, fraction = np.divmod(side.data, 1)  # some counters share a read between genes
        side.data = rng.binomial(whole.astype(np.int64), kept) + fraction * kept
        side.data *= np.repeat(typical / np.maximum(side.sum(axis=1), 1), lengths)
    return a, b
