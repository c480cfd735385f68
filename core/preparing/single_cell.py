"""The usual single-cell recipe: normalise, log, keep variable genes, take principal components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from ..matrix import Values, dense
from ..reading.blocks import strips
from ..reading.numerals import whole_if_possible

VARIABLE_GENES = 2000
COMPONENTS = 50
BINS = 20
TOTAL = "Total counts"


@dataclass(frozen=True, eq=False)
class Reduction:
    depth: float | None  # the total that each cell is scaled to; None if it is normalised already
    genes: np.ndarray
    means: np.ndarray
    axes: np.ndarray  # genes by components

    def apply(self, values: Values) -> np.ndarray:
        scores = _normalised(values, self.depth)[:, self.genes] @ self.axes - self.means @ self.axes
        return np.ascontiguousarray(scores, np.float32)


def fit_reduction(values: Values, counts: bool) -> Reduction:
    from sklearn.decomposition import PCA

    depth = float(np.median(values.sum(axis=1))) if counts else None
    logs = _normalised(values, depth)
    genes = _variable_genes(logs)
    logs = logs[:, genes].astype(float)
    components = min(COMPONENTS, *logs.shape)
    if components < min(logs.shape):
        pca = PCA(components, svd_solver="arpack", random_state=0).fit(logs)
    else:  # ARPACK cannot find every component
        pca = PCA(min(components, logs.shape[0] - 1), svd_solver="full").fit(dense(logs))
    return Reduction(depth, genes, pca.mean_, pca.components_.T)


def quality_measures(counts: Values, genes: Sequence[str]) -> dict[str, pl.Series]:
    """What shows whether a group is biology or just poorly captured cells."""
    totals = counts.sum(axis=1, dtype=float)
    measures = {TOTAL: totals, "Genes seen": (counts > 0).sum(axis=1)}
    if mitochondrial := [
        i for i, gene in enumerate(genes) if gene[:3].upper() in ("MT-", "MT.", "MT:")
    ]:
        share = counts[:, mitochondrial].sum(axis=1) / np.where(totals > 0, totals, np.nan)
        measures["Mitochondrial share"] = share
    return {name: whole_if_possible(pl.Series(cells)) for name, cells in measures.items()}


def _normalised(values: Values, depth: float | None) -> Values:
    if depth is None:
        return values
    if isinstance(values, np.ndarray):
        values = sparse.vstack([sparse.csr_array(values[rows]) for rows in strips(values)], "csr")
    factors = (depth / values.sum(axis=1, dtype=float)).astype(np.float32)
    logs = np.repeat(factors, np.diff(values.indptr))
    logs *= values.data
    return sparse.csr_array((np.log1p(logs, out=logs), values.indices, values.indptr), values.shape)


def _variable_genes(logs: Values) -> np.ndarray:
    """Those whose variance most exceeds that of genes with a similar mean."""
    if logs.shape[1] <= VARIABLE_GENES:
        return np.arange(logs.shape[1])
    means = logs.mean(axis=0, dtype=float)
    excess = (logs**2).mean(axis=0, dtype=float) - means**2
    bins = np.searchsorted(np.quantile(means, np.linspace(0, 1, BINS + 1)[1:-1]), means)
    for number in np.unique(bins):
        excess[bins == number] -= np.median(excess[bins == number])
    return np.sort(np.argsort(-excess, kind="stable")[:VARIABLE_GENES])
