"""The places where a group comes closest to the rows around it, and the valley at each.

One direction cannot serve a group with neighbours on several sides, and on a curled sheet it finds
the gap between two layers while the sheet runs on unbroken. So each border is looked at alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .direction import Axes, held_out_positions
from .space import Block, Space
from .valley import Valley, deepest_valley

BORDERS = 6


@dataclass(frozen=True, eq=False)
class Border:
    valley: Valley
    shift: float  # from the group to all the rows that lie that way, in standard deviations


def weakest_border(space: Space, member: np.ndarray, rng: np.random.Generator) -> Border:
    """The border whose valley is least like a gap, when each is seen at its best."""
    block = space.block(slice(None))
    vectors = np.asarray(block.vectors)
    axes = Axes.of(vectors, rng)
    overall = held_out_positions(axes, member, rng)
    # A wide view has the rows to be sure of a gap; a close one takes in a single neighbour.
    wide, close = max(60, member.sum() // 3), max(40, member.sum() // 9)
    views = (wide, max(200, 2 * wide)), (close, close)

    def along_own_direction(rows: np.ndarray) -> Valley:
        return deepest_valley(held_out_positions(axes[rows], member[rows], rng), member[rows])

    def clearest(inside: np.ndarray, outside: np.ndarray) -> Valley:
        seen = []
        for members, others in views:
            rows = np.concatenate([inside[:members], outside[:others]])
            seen += [deepest_valley(overall[rows], member[rows]), along_own_direction(rows)]
            if any(valley.is_gap for valley in seen):
                break
        return max(seen, key=lambda valley: valley.strength)

    contacts = _contacts(_squares_above_noise(block), member, *views[0])
    valley, across = min(
        ((clearest(inside, outside), outside[:close]) for inside, outside in contacts),
        key=lambda found: found[0].strength,
    )
    centred = vectors - vectors[member].mean(axis=0)
    facing = centred @ centred[across].mean(axis=0) > 0
    facing[across] = True
    seen = along_own_direction(np.flatnonzero(member | facing)).shift
    return Border(valley, _undimmed(max(seen, 0), vectors, member))


def _undimmed(seen: float, vectors: np.ndarray, member: np.ndarray) -> float:
    """A direction from few rows in many columns is partly noise: δ is seen as δ² / √(δ² + v)."""
    variances = vectors[~member].var(axis=0)
    variances /= variances.max() or 1
    columns = variances.sum() ** 2 / (variances @ variances or 1)  # as many equal ones would do
    noise = columns * (1 / member.sum() + 1 / (~member).sum())
    return float(np.sqrt(seen**2 / 2 + seen * np.sqrt(seen**2 / 4 + noise)))


def _squares_above_noise(block: Block) -> np.ndarray:
    """Many noisy columns add a constant to every squared distance, which would favour long hops."""
    squares = block.squares_to(block)
    np.fill_diagonal(squares, np.inf)
    return squares - squares.min()


def _contacts(
    squares: np.ndarray, member: np.ndarray, members: int, others: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The rows on each side of the closest pair, then of the closest pair that those leave out."""
    across = np.where(member, np.inf, squares[member])
    partner, distance = np.zeros(len(member), int), np.full(len(member), np.inf)
    partner[member], distance[member] = across.argmin(axis=1), across.min(axis=1)
    for _ in range(BORDERS):
        row = int(distance.argmin())
        if np.isinf(distance[row]):
            return
        inside = _reached(squares, member, row, members)
        outside = _reached(squares, ~member, partner[row], others)
        yield inside, outside
        seen = inside[: members * 2 // 3]
        distance[seen[np.isin(partner[seen], outside[:members])]] = np.inf


def _reached(squares: np.ndarray, side: np.ndarray, start: int, count: int) -> np.ndarray:
    """The first rows of one side that Dijkstra's search reaches.

    A hop costs its length squared, so the search follows a sheet before it jumps to the next.
    """
    closed = np.where(side, 0, np.inf)
    cost = np.full(len(side), np.inf)
    cost[start] = 0
    reached = np.empty(min(count, side.sum()), int)
    for step in range(len(reached)):
        row = reached[step] = (cost + closed).argmin()
        closed[row] = np.inf
        np.minimum(cost, cost[row] + squares[row], out=cost)
    return reached
