"""A group and the rows around it, cut down to a size that can be judged at once."""

from collections.abc import Iterator

import numpy as np

from ..matrix import dense
from .rounding import distinct_rows
from .space import Space, column_variances

GROUP_ROWS = 600
AROUND_ROWS = 1500
ANCHORS = 128  # the rows of the group that nearness is measured from
COLUMNS = 2000


def surroundings(
    space: Space, member: np.ndarray, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The dense values of some members and of the rows nearest to them, and which are members.

    Where that leaves out the farther rows, a second sample follows with rows from everywhere.
    """
    # Both sides are thinned at one rate: a step in density at the border would pass for a gap.
    kept = rng.random(space.rows) < GROUP_ROWS / np.count_nonzero(member)
    group, others = np.flatnonzero(kept & member), np.flatnonzero(kept & ~member)
    yield _sample(
        space, member, group, _nearest_to(space, rng.permutation(group)[:ANCHORS], others)
    )
    if len(others) > AROUND_ROWS:
        yield _sample(space, member, group, rng.choice(others, AROUND_ROWS, replace=False))


def _sample(
    space: Space, member: np.ndarray, group: np.ndarray, others: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    rows = np.concatenate([group, others])
    values = space.values[rows]
    if space.columns > COLUMNS:
        values = values[:, np.sort(np.argsort(column_variances(values))[-COLUMNS:])]
    values = dense(values).astype(np.float64)
    distinct = distinct_rows(values)
    return values[distinct], member[rows[distinct]]


def _nearest_to(space: Space, anchors: np.ndarray, others: np.ndarray) -> np.ndarray:
    if len(others) <= AROUND_ROWS:
        return others
    block = space.block(anchors)
    spans = space.spans(len(others), limit=4096)
    squares = np.concatenate([block.squares_to(space.block(others[s])).min(axis=0) for s in spans])
    return others[np.argpartition(squares, AROUND_ROWS)[:AROUND_ROWS]]
