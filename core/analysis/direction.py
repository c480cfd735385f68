"""Where rows lie along the direction that best tells two sides apart, without choosing it."""

from dataclasses import dataclass

import numpy as np

FOLDS = 10
LEADING_AXES = 64
LEAST_VARIANCE = 1e-20  # of values scaled to at most 1


@dataclass(frozen=True, eq=False)
class Axes:
    """Rows split in two: a few leading axes, whose covariance can be estimated, and the rest."""

    leading: np.ndarray
    rest: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, rng: np.random.Generator) -> "Axes":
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

    def __getitem__(self, rows: np.ndarray) -> "Axes":
        return Axes(self.leading[rows], self.rest[rows])


def held_out_positions(axes: Axes, member: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each row's place along Fisher's direction Σ⁻¹ (μ₁ − μ₀), fitted without the row's fold.

    Members lie towards the positive end. Each side needs two rows or more.
    """
    fold = np.empty(len(member), int)
    fold[np.lexsort((rng.random(len(member)), member))] = np.arange(len(member)) % FOLDS
    training = fold != np.arange(FOLDS)[:, None]
    sides = np.array([training & member, training & ~member])  # sides by folds by rows
    leading, rest = (part - part[member].mean(axis=0) for part in (axes.leading, axes.rest))
    leading_means, rest_means = _means(sides, leading), _means(sides, rest)
    leading_step, rest_step = leading_means[0] - leading_means[1], rest_means[0] - rest_means[1]

    covariances = _within_covariances(leading, sides, leading_means)
    leading_weights = np.linalg.solve(covariances, leading_step[:, :, None])[:, :, 0]
    rest_weights = rest_step / (np.vdot(rest, rest) / max(rest.size, 1) + LEAST_VARIANCE)

    # In units of the spread within the sides, so that the folds can share one axis.
    length = np.vecdot(leading_weights, leading_step) + np.vecdot(rest_weights, rest_step)
    positions = leading @ leading_weights.T + rest @ rest_weights.T
    positions -= positions.mean(axis=0)
    return positions[np.arange(len(fold)), fold] / np.sqrt(np.maximum(length, 1e-12))[fold]


def _above_noise(squares: np.ndarray, centred: np.ndarray) -> int:
    """How many axes, at least one, hold twice what the widest axis of pure noise would."""
    rows, columns = centred.shape
    noise = (np.vdot(centred, centred) - np.cumsum(squares)) / (columns - np.arange(len(squares)))
    edge = noise * (1 + np.sqrt(columns / rows)) ** 2  # Marchenko and Pastur's
    return max(1, int(np.sum(squares > 2 * edge)))


def _means(sides: np.ndarray, values: np.ndarray) -> np.ndarray:
    sums = sides.reshape(2 * FOLDS, -1) @ values
    return sums.reshape(2, FOLDS, values.shape[1]) / sides.sum(axis=2, keepdims=True)


def _within_covariances(values: np.ndarray, sides: np.ndarray, means: np.ndarray) -> np.ndarray:
    """For each fold, the covariance of its training rows about the means of their sides."""
    counts = sides.sum(axis=2)
    held_out = np.array([values[rows].T @ values[rows] for rows in ~(sides[0] | sides[1])])
    between = np.einsum("sfi,sfj->fij", counts[:, :, None] * means, means)
    rows = counts.sum(axis=0)
    return _shrunk((held_out.sum(axis=0) - held_out - between) / rows[:, None, None], rows)


def _shrunk(covariances: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Pull correlations towards zero, by the share of their squares that chance explains."""
    columns = covariances.shape[1]
    variances = np.diagonal(covariances, axis1=1, axis2=2)
    variances = np.maximum(variances, 1e-6 * variances.mean() + LEAST_VARIANCE)
    squares = covariances**2 / (variances[:, :, None] * variances[:, None, :])
    observed = squares.sum(axis=(1, 2)) - np.trace(squares, axis1=1, axis2=2)
    by_chance = columns * (columns - 1) / rows
    pull = np.clip(by_chance / np.maximum(observed, 1e-12), 0.01, 1)[:, None, None]
    return (1 - pull) * covariances + pull * variances[:, :, None] * np.eye(columns)
