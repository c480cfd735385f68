"""A Barnes–Hut tree that sixteen neighbouring points walk together, in any dimension.

The points are sorted along a Hilbert curve, and each node stands for four consecutive nodes of the
level below. So the tree needs no pointers: the children of node i are 4i to 4i + 3.
"""

from typing import Any

import numpy as np

from ..compiled.access import ONE, aligned_zeros, gather_rows, load_rows, repeat_row, store_rows
from ..compiled.jit import inner, kernel
from ..compiled.lanes import WIDTH, as_bits, axes_of, maximum, padded, sqrt, square_length, where
from ..neighbours.graph import inverse

TOP = WIDTH  # the first node of the top level, which has as many nodes


class Tree:
    def __init__(self, count: int, dims: int) -> None:
        self._count, self._axes, self._base = count, axes_of(dims), 4 * TOP
        while self._base < count:
            self._base *= 4
        size = self._base + count + 8 * WIDTH
        self._centres = aligned_zeros((size, dims), np.float32)
        self._masses, self._reaches = aligned_zeros((2, size), np.float32)
        self._masses[self._base : self._base + count] = 1
        self._order = np.zeros(padded(count), np.int32)
        self.position = np.zeros_like(self._order)  # of each point along the curve

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        return self._centres, self._masses, self._reaches, self._base

    def sort(self, points: np.ndarray) -> None:
        """An order from some steps ago is still right, but slower the farther the points moved."""
        axes = np.ascontiguousarray(points[: self._count].T)
        axes -= axes.min(axis=1, keepdims=True)
        bits = 32 // len(axes)
        axes *= (2**bits - 1) / max(axes.max(), 1e-20)
        keys = np.arange(self._count, dtype=np.uint64)
        _add_hilbert_index(axes.astype(np.uint32), bits, keys)
        keys.sort()
        self._order[: self._count] = keys & 0xFFFFFFFF
        self._order[self._count :] = self._order[self._count - 1]
        self.position[: self._count] = inverse(self._order[: self._count])

    def fit(self, points: np.ndarray, opening: float) -> None:
        """A node will act as one mass on points for which radius ≤ opening·√(1 + distance²)."""
        _fit(points, self._order, *self.arrays, opening, self._axes)


@kernel
def _add_hilbert_index(cells: Any, bits: int, keys: Any) -> None:
    """Put each cell's distance along the curve in the upper half of its key (Skilling, 2004)."""
    lead, one = cells[0], np.uint32(1)
    for bit in range(bits - 1, 0, -1):
        here = np.uint32(one << bit)
        below = np.uint32(here - one)
        for i in range(len(lead)):
            lead[i] ^= below if lead[i] & here else np.uint32(0)
        for axis in range(1, len(cells)):
            other = cells[axis]
            for i in range(len(lead)):
                swap = np.uint32(0) if other[i] & here else np.uint32((lead[i] ^ other[i]) & below)
                lead[i] ^= below if other[i] & here else swap
                other[i] ^= swap
    # Interleave the bits, undoing the Gray code on the way: each is the parity of those before.
    index = np.zeros(len(lead), np.uint32)
    for bit in range(bits - 1, -1, -1):
        here = np.uint32(one << bit)
        for axis in range(len(cells)):
            other = cells[axis]
            for i in range(len(lead)):
                index[i] = index[i] << one | (index[i] & one) ^ np.uint32(other[i] & here != 0)
    for i in range(len(lead)):
        keys[i] |= np.uint64(index[i]) << np.uint64(32)


@kernel
def _fit(
    points: Any,
    order: Any,
    centres: Any,
    masses: Any,
    reaches: Any,
    base: int,
    opening: float,
    axes: Any,
) -> None:
    """From the points up: each node's mass, centre of mass, and reach = (radius / opening)²."""
    for first in range(0, len(order), WIDTH):
        store_rows(centres, base + first, gather_rows(points, order, first, axes))
    level, count = base, len(order)
    while level > TOP:
        level, count = level // 4, (count + 3) // 4
        for node in range(level, level + count, WIDTH):
            moment = load_rows(centres, node, 1, axes) * 0
            mass = reach = load_rows(masses, node, 1, ONE) * 0
            for child in range(4 * node, 4 * node + 4):
                part = load_rows(masses, child, 4, ONE)
                mass += part
                moment += part * load_rows(centres, child, 4, axes)
            centre = moment / maximum(mass, 1)
            for child in range(4 * node, 4 * node + 4):
                away = sqrt(square_length(load_rows(centres, child, 4, axes) - centre, 0))
                away = away / opening + sqrt(load_rows(reaches, child, 4, ONE))
                reach = maximum(reach, where(load_rows(masses, child, 4, ONE) < 1, 0, away))
            store_rows(centres, node, centre)
            store_rows(masses, node, mass)
            store_rows(reaches, node, reach * reach)


@inner
def repulsion(tree: Any, block: int, queue: Any, axes: Any) -> tuple[Any, Any]:
    """Σⱼ q²·(y − yⱼ) and Σⱼ q with q = 1 / (1 + |y − yⱼ|²), for a block of points along the curve.

    The second sum leaves out the point itself. `queue` is scratch, as long as the tree's base.
    """
    centres, masses, reaches, base = tree
    here = load_rows(centres, base + block * WIDTH, 1, axes)
    push, total = here * 0, square_length(here * 0, -1)
    head, tail = 0, TOP // 4
    for i in range(tail):
        queue[i] = tail + i
    while head < tail:
        parent = np.int64(queue[np.uint64(head)])
        head += 1
        for child in range(4):
            node = 4 * parent + child
            gap = here - repeat_row(centres, node, axes)
            span = square_length(gap, 1)
            # Whether a node opens is hard to predict, so it is arithmetic rather than a branch.
            opens = as_bits(span < repeat_row(reaches, node, ONE)) != 0
            queue[np.uint64(tail)] = node
            tail += opens
            q = 1 / span
            weight = q * repeat_row(masses, 0 if opens else node, ONE)  # node 0 has no mass
            total += weight
            push += gap * (weight * q)
    return push, total
