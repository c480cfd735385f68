"""Where rows lie along the direction that best tells two sides apart, without choosing it."""

from dataclasses import dataclass

import numpy as np

FOLDS = 10
LEADING_AXES = 64
LEAST_VARIANCE = 1e-16  # of values scaled to at most 1


@dataclass(frozen=True, eq=False)
class Axes:
    """Rows split in two: a few leading axes, whose covariance can be estimated, and the rest."""

    leading: np.ndarray
    rest: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, rng: np.random.Generator) -> Axes:
        centred = vectors - vectors.mean(axis=0)
        centred /= np.abs(centred).max() or 1
        if vectors.shape[1] <= LEADING_AXES:
            return cls(centred, centred[:, :0])
        basis = rng.normal(size=(vectors.shape[1], min(LEADING_AXES, len(vectors) // 4)))
        for _ in range(2):  # power iterations
            basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
        leading = centred @ basis
        squares, turn = np.linalg.eigh(leading.T @ leading)
        turn = turn[:, ::-1][:, : _above_noise(squares[::-1], centred)]
        leading, basis = leading @ turn, basis @ turn
        return cls(leading, centred - leading @ basis.T)

    def __getitem__(self, rows: np.ndarray) -> Axes:
        return Axes(self.leading[rows], self.rest[rows])


def held_out_positions(axes: Axes, member: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each row's place along Fisher's direction Σ⁻¹ (μ₁ − μ₀), fitted without the row's fold.

    Members lie towards the positive end. Each side needs three rows or more.
    """
    fold = np.empty(len(member), int)
    fold[np.lexsort((rng.random(len(member)), member))] = np.arange(len(member)) % FOLDS
    training = fold != np.arange(FOLDS)[:, None]
    sides = np.array([training & member, training & ~member])  # sides by folds by rows
    leading = np.broadcast_to(axes.leading, (FOLDS, *axes.leading.shape))
    features = np.dstack([leading, _along_mean_step(axes.rest, sides)])  # folds by rows by axes
    features -= features.mean(axis=1, keepdims=True)

    counts = sides.sum(axis=2, keepdims=True)
    means = sides[:, :, None] @ features / counts[..., None]
    within = (features - np.where(member[:, None], *means)) * training[:, :, None]
    rows = training.sum(axis=1)
    step = (means[0] - means[1]).mT
    weights = np.linalg.solve(_shrunk(within.mT @ within / rows[:, None, None], rows), step)
    # In units of the spread within the sides, so that the folds can share one axis.
    weights /= np.sqrt(np.maximum(weights.mT @ step, 1e-12))
    return (features @ weights)[fold, np.arange(len(fold)), 0]


def _along_mean_step(values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """For each fold and row, x · (μ₁ − μ₀), with the row left out of its own side's mean.

    This sums up any number of axes in one. Left in, a training row's own noise would flatter it.
    """
    flat = sides.reshape(2 * FOLDS, -1)
    products = (flat @ values @ values.T).reshape(sides.shape) - sides * np.vecdot(values, values)
    to_means = products / (sides.sum(axis=2, keepdims=True) - sides)
    return to_means[0] - to_means[1]


def _above_noise(squares: np.ndarray, centred: np.ndarray) -> int:
    """How many axes hold twice what the widest axis of pure noise would."""
    rows, columns = centred.shape
    noise = (np.vdot(centred, centred) - np.cumsum(squares)) / (columns - np.arange(len(squares)))
    edge = noise * (1 + np.sqrt(columns / rows)) ** 2  # Marchenko and Pastur's
    return int(np.sum(squares > 2 * edge))


def _shrunk(covariances: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Pull correlations towards zero, by the share of their squares that chance explains."""
    columns = covariances.shape[1]
    variances = np.diagonal(covariances, axis1=1, axis2=2)
    variances = np.maximum(variances, LEAST_VARIANCE)
    squares = covariances**2 / (variances[:, :, None] * variances[:, None, :])
    observed = squares.sum(axis=(1, 2)) - np.trace(squares, axis1=1, axis2=2)
    by_chance = columns * (columns - 1) / rows
    pull = np.clip(by_chance / np.maximum(observed, 1e-12), 0.01, 1)[:, None, None]
    return (1 - pull) * covariances + pull * variances[:, :, None] * np.eye(columns)
