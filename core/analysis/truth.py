"""What the data say about a seeded sample of rows and pairs. Every map is marked against it."""

from dataclasses import dataclass

import numpy as np

from .nearest import TILE, nearest_in_data
from .space import Space

EXACT_ROWS = 5000  # up to here every row is scored
SAMPLED_ROWS = 2000  # a share's standard error is then at most 0.011, and typically 0.005
PAIRS = 50_000
WIDEST_NEIGHBOURHOOD = 100
LADDER_CELLS = 2000**2  # 16 MB: every rank of up to 2,000 rows


@dataclass(frozen=True, eq=False)
class Truth:
    rows: np.ndarray  # the rows that are scored
    nearest: np.ndarray  # their nearest rows, nearest first
    ladders: np.ndarray  # for each, its distances to the other rows at evenly spaced ranks
    pairs: np.ndarray  # two rows of row numbers
    pair_distances: np.ndarray


def truth_of(space: Space) -> Truth:
    rng = np.random.default_rng(0)
    sample = rng.choice(space.rows, min(space.rows, EXACT_ROWS), replace=False)
    pairs = rng.integers(space.rows, size=(2, PAIRS)).astype(np.int32)
    rows = sample if space.rows <= EXACT_ROWS else sample[:SAMPLED_ROWS]
    return Truth(
        rows=rows,
        nearest=nearest_in_data(space, rows, min(WIDEST_NEIGHBOURHOOD, space.rows - 1)),
        ladders=_ladders(space, sample, len(rows)),
        pairs=pairs,
        pair_distances=space.distances(space.paired_squares(*pairs)),
    )


def true_ranks(space: Space, truth: Truth, others: np.ndarray) -> np.ndarray:
    """How far down its scored row's list of nearest rows each of `others` comes, from 1."""
    squares = space.paired_squares(np.repeat(truth.rows, others.shape[1]), others.ravel())
    distances = space.distances(squares).astype(np.float32).reshape(others.shape)
    # Equally distant rows share their mean rank. The margins cover the rounding to float32.
    bounds = np.hstack([distances * (1 - 2e-7), np.nextafter(distances * (1 + 2e-7), np.inf)])
    rungs = np.array([a.searchsorted(b) for a, b in zip(truth.ladders, bounds, strict=True)])
    below, up_to = np.hsplit(rungs, 2)
    others = space.rows - 1
    return np.minimum((below + up_to) / 2 * others / truth.ladders.shape[1] + 0.5, others)


def _ladders(space: Space, sample: np.ndarray, scored: int) -> np.ndarray:
    """Distances from the sample's first `scored` rows to the rest of it, sorted and thinned."""
    others = len(sample) - 1
    rungs = min(others, LADDER_CELLS // scored)
    ranks = ((np.arange(rungs) + 0.5) * others / rungs).astype(int)
    blocks = [space.block(sample[span]) for span in space.spans(len(sample))]
    ladders = np.empty((scored, rungs), np.float32)
    for span in space.spans(scored, limit=TILE // 4):
        query = space.block(sample[span])
        squares = np.hstack([query.squares_to(block) for block in blocks])
        np.fill_diagonal(squares[:, span], np.inf)
        ladders[span] = np.sort(space.distances(squares).astype(np.float32), axis=1)[:, ranks]
    return ladders
