"""t-SNE: minimise KL(P‖Q) by gradient descent with momentum and a gain for each coordinate."""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..compiled.access import ONE, aligned_zeros, gather_rows, load, load_rows, store, store_rows
from ..compiled.jit import kernel
from ..compiled.lanes import WIDTH, axes_of, clip, maximum, square_length, where
from ..compiled.powers import log2
from ..method import Settings, Snapshot
from ..neighbours.graph import Graph
from ..threads import in_parallel
from .affinity import gaussian_weights
from .edges import Edges, edges_of, follow, slots_of
from .run import run
from .start import gather_groups
from .step import Step
from .tree import Tree, repulsion

EASING = (0.05, 0.15)  # the shares of the run between which exaggeration falls to 1
COARSE, FINE = 0.55, 0.38  # the tree's opening, before and after the FINISHING share of the run
FINISHING = 0.85
MOMENTUM = 0.8
LONGEST_MOVE = 5.0
CROWDED = 12  # mean Σⱼ q; well below this, a repulsion that is a step late makes the points swing
SETTLED = 0.27  # the share of the run in which points mix so fast that a stale order is very slow
SORT_EVERY = 12  # steps, after that
LOSS_EVERY = 25


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    return run(matrix, settings, memo, _neighbours(settings["perplexity"]), weigh, optimise)


def _neighbours(perplexity: float) -> int:
    return int(3 * perplexity)


def weigh(graph: Graph, settings: Settings) -> Generator[None, None, Edges]:
    """p(j|i) + p(i|j), which is P up to a factor."""
    others = len(graph.source) - 1  # with many copies, fewer than the settings were capped for
    perplexity = min(settings["perplexity"], max(1, others // 3))
    weights = yield from gaussian_weights(
        graph.squares, min(_neighbours(perplexity), others), perplexity
    )
    return (yield from edges_of(graph.indices, weights, overlap=0.0))


def optimise(edges: Edges, points: np.ndarray, settings: Settings) -> Iterator[Step]:
    count = len(edges.order)
    steps = settings["steps"] or int(np.clip(4e6 / count, 400, 750))
    yield from gather_groups(edges, points, rounds=min(count // 1400, 40))
    points *= min(count**0.5 / 2, 30)  # starting large keeps more of the overall arrangement

    objective = Objective(edges, points.shape[1])
    slope, velocity, gains = aligned_zeros((3, *points.shape), np.float32)
    gains += 1
    losses: tuple[tuple[int, float], ...] = ()
    schedule = settings["exaggeration"] ** np.interp(np.arange(steps) / steps, EASING, (1, 0))
    due, sorted_at = 1, -SORT_EVERY
    for step, exaggeration in enumerate(schedule.tolist(), start=1):
        if step >= due or step == steps:
            resort = step < SETTLED * steps or step >= sorted_at + SORT_EVERY
            objective.repel(points, COARSE if step < FINISHING * steps else FINE, resort)
            due, sorted_at = step + objective.steps_served, step if resort else sorted_at
        if step % LOSS_EVERY == 0 or step == steps:
            losses += ((step, objective.divergence(points)),)
        objective.gradient(points, exaggeration, slope)
        rate = settings["learning_rate"] or count / exaggeration / 4
        in_parallel(_move, points.size // WIDTH, 16384, points, slope, velocity, gains, rate)
        yield Step(step / steps, points, losses)


class Objective:
    """KL(P‖Q) and its gradient, with the repulsion as it was last worked out."""

    def __init__(self, edges: Edges, dims: int) -> None:
        self._edges, self._axes, self._count = edges, axes_of(dims), len(edges.order)
        self._tree = Tree(self._count, dims)
        self._push = aligned_zeros((edges.blocks * WIDTH, dims), np.float32)
        self._sums = aligned_zeros((edges.blocks * WIDTH,), np.float32)
        self._p_total, self._q_total = float(edges.weights.sum()), 1.0

    @property
    def steps_served(self) -> int:
        """By the last repulsion. The more points that each one feels, the slower it changes."""
        return 2 if self._q_total / self._count >= CROWDED else 1

    def repel(self, points: np.ndarray, opening: float, resort: bool = True) -> None:
        if resort:
            self._tree.sort(points)
        self._tree.fit(points, opening)
        inputs = self._tree.arrays, self._axes
        in_parallel(_pushes, self._edges.blocks, 128, *inputs, self._push, self._sums)
        self._q_total = max(float(self._sums[: self._count].sum()), 1e-12)

    def gradient(self, points: np.ndarray, exaggeration: float, out: np.ndarray) -> None:
        """4·Σⱼ (exaggeration·pᵢⱼ − qᵢⱼ)·(yᵢ − yⱼ) / (1 + |yᵢ − yⱼ|²)."""
        factors = 4 * exaggeration / self._p_total, 4 / self._q_total
        inputs = self._edges.arrays, points, self._push, self._tree.position, *factors, self._axes
        in_parallel(_gradient, self._edges.blocks, 256, *inputs, out)

    def divergence(self, points: np.ndarray) -> float:
        inputs = self._edges.arrays, points, self._axes
        in_parallel(_log_ratios, self._edges.blocks, 128, *inputs, self._sums)
        nats = np.log(2) * self._sums.sum(dtype=np.float64) / self._p_total
        return max(0.0, float(nats + np.log(self._q_total / self._p_total)))


@kernel
def _pushes(first: int, last: int, tree: Any, axes: Any, pushes: Any, sums: Any) -> None:
    queue = np.empty(tree[3], np.int32)
    for block in range(first, last):
        push, total = repulsion(tree, block, queue, axes)
        store_rows(pushes, block * WIDTH, push)
        store(sums, block * WIDTH, total)


@kernel
def _gradient(
    first: int,
    last: int,
    edges: Any,
    points: Any,
    pushes: Any,
    position: Any,
    pull_factor: float,
    push_factor: float,
    axes: Any,
    out: Any,
) -> None:
    """Edges pull by Σⱼ w·(y − yⱼ) / (1 + |y − yⱼ|²). The pushes are in the tree's order."""
    for block in range(first, last):
        here = load_rows(points, block * WIDTH, 1, axes)
        push, pull = gather_rows(pushes, position, block * WIDTH, axes), here * 0
        for slot in slots_of(edges, block):
            there, weight = follow(edges, slot, points, axes)
            gap = here - there
            pull += gap * (weight / square_length(gap, 1))
        store_rows(out, block * WIDTH, pull_factor * pull - push_factor * push)


@kernel
def _log_ratios(first: int, last: int, edges: Any, points: Any, axes: Any, out: Any) -> None:
    """Σⱼ w·log₂(w·(1 + |y − yⱼ|²)) over each point's edges."""
    for block in range(first, last):
        here = load_rows(points, block * WIDTH, 1, axes)
        total = square_length(here * 0, 0)
        for slot in slots_of(edges, block):
            there, weight = follow(edges, slot, points, axes)
            span = square_length(here - there, 1)
            total += weight * log2(weight * span)
        store(out, block * WIDTH, total)


@kernel
def _move(
    first: int, last: int, points: Any, slopes: Any, velocities: Any, gains: Any, rate: float
) -> None:
    """v ← momentum·v − rate·gain·slope. A gain grows while its coordinate keeps going downhill."""
    for at in range(first * WIDTH, last * WIDTH, WIDTH):
        slope, velocity = load(slopes, at, ONE), load(velocities, at, ONE)
        gain = load(gains, at, ONE)
        gain = where(slope * velocity < 0, gain + 0.2, maximum(gain * 0.8, 0.01))
        velocity = clip(MOMENTUM * velocity - rate * gain * slope, LONGEST_MOVE)
        store(gains, at, gain)
        store(velocities, at, velocity)
        store(points, at, load(points, at, ONE) + velocity)
