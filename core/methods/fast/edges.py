"""The symmetric weighted graph, laid out so that sixteen points follow their edges in step."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compiled.access import ONE, aligned_zeros, gather_rows, load, prefetch
from ..compiled.jit import inner, kernel
from ..compiled.lanes import WIDTH, as_bits, lowest_bit
from ..neighbours.graph import inverse
from ..threads import in_turns

WINDOW = 512  # rows are sorted by degree only this far, so that neighbours stay near in memory
AHEAD = 1536  # slots; fetching this early halves the time of a pass over a large graph
UNCACHED = 250_000  # points; from about here it also pays to fetch the far ends early,
SOON = 192  # by this many slots

type Some = tuple[int, int]  # (every, turn): one slot in `every`; that many turns cover them all
ALL = (1, 0)


@dataclass(frozen=True, eq=False)
class Edges:
    """Edge e of point 16·b + lane is at starts[b] + 16·e + lane. Spare slots weigh nothing."""

    starts: np.ndarray
    ends: np.ndarray  # the point at the far end
    weights: np.ndarray
    order: np.ndarray  # the row of the neighbour graph that each point stands for

    @property
    def blocks(self) -> int:
        return len(self.starts) - 1

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.starts, self.ends, self.weights


@inner
def slots_of(edges: Any, block: int, some: Some = ALL) -> range:
    every, turn = some
    first, stride = edges[0][block], every * WIDTH
    return range(first + (turn * WIDTH - first) % stride, edges[0][block + 1], stride)


@inner
def follow(edges: Any, slot: int, points: Any, axes: Any) -> tuple[Any, Any]:
    """The far ends and the weights of one edge of each point in a block."""
    _, ends, weights = edges
    prefetch(ends, slot + AHEAD, False)
    prefetch(weights, slot + AHEAD, False)
    if len(points) > UNCACHED and slot + SOON < len(ends):
        for lane in range(WIDTH):
            prefetch(points, ends[np.uint64(slot + SOON + lane)] * len(axes), True)
    return gather_rows(points, ends, slot, axes), load(weights, slot, ONE)


def edges_of(
    indices: np.ndarray, weights: np.ndarray, overlap: float
) -> Generator[None, None, Edges]:
    """Join both directions as w + wᵀ − overlap·w·wᵀ: 0 for t-SNE's sum, 1 for UMAP's union."""
    rows, width = weights.shape
    if indices.shape[1] < width:
        indices = np.pad(indices, ((0, 0), (0, width - indices.shape[1])), constant_values=-1)
    joined, one_way = np.zeros(weights.shape, np.float32), np.zeros(weights.shape, np.bool_)
    turn = 2**21 // width
    yield from in_turns(_join, rows, 1024, turn, indices, weights, overlap, joined, one_way)

    degrees = np.zeros(rows, np.int64)
    # A grain of a whole turn means one thread: counting and filling write to other rows too.
    yield from in_turns(_count, rows, turn, turn, indices, joined, one_way, degrees)
    order = np.argsort(np.arange(rows) // WINDOW * 2 * rows - degrees, kind="stable")
    starts = np.cumulative_sum(degrees[order[::WIDTH]] * WIDTH, include_initial=True)
    point = inverse(order)
    ends, laid = aligned_zeros((starts[-1],), np.int32), aligned_zeros((starts[-1],), np.float32)
    slots = starts[point // WIDTH] + point % WIDTH
    yield from in_turns(_fill, rows, turn, turn, indices, joined, one_way, point, slots, ends, laid)
    return Edges(starts, ends, laid, order)


@kernel
def _join(
    first: int, last: int, indices: Any, weights: Any, overlap: float, joined: Any, one_way: Any
) -> None:
    width = weights.shape[1]
    for row in range(first, last):
        for j in range(width):
            weight, other, position = weights[row, j], indices[row, j], -1
            if weight == 0:
                break
            for start in range(0, width, WIDTH):
                found = as_bits(load(indices, other * indices.shape[1] + start, ONE) == row)
                position = start + lowest_bit(found | 1 << WIDTH) if found else position
            back = weights[other, position] if position >= 0 else np.float32(0)
            joined[row, j] = weight + back - overlap * weight * back
            one_way[row, j] = back == 0


@kernel
def _count(first: int, last: int, indices: Any, joined: Any, one_way: Any, degrees: Any) -> None:
    for row in range(first, last):
        own = 0
        for j in range(joined.shape[1]):
            own += joined[row, j] > 0
            degrees[indices[row, j]] += one_way[row, j]
        degrees[row] += own


@kernel
def _fill(
    first: int,
    last: int,
    indices: Any,
    joined: Any,
    one_way: Any,
    point: Any,
    slots: Any,
    ends: Any,
    weights: Any,
) -> None:
    for row in range(first, last):
        for j in range(joined.shape[1]):
            weight, other = joined[row, j], indices[row, j]
            if weight == 0:
                break
            ends[slots[row]], weights[slots[row]] = point[other], weight
            slots[row] += WIDTH
            if one_way[row, j]:
                ends[slots[other]], weights[slots[other]] = point[row], weight
                slots[other] += WIDTH
