"""UMAP: attraction along every edge and repulsion from sampled points, followed with Adam."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..compiled.access import (
    ONE,
    aligned_zeros,
    gather_rows,
    load,
    load_rows,
    repeat_row,
    store,
    store_rows,
)
from ..compiled.jit import kernel
from ..compiled.lanes import WIDTH, axes_of, maximum, minimum, sqrt, square_length
from ..compiled.powers import exp2, log2
from ..method import Settings, Snapshot
from ..neighbours.graph import Graph
from ..threads import in_parallel
from .affinity import fuzzy_weights
from .edges import Edges, edges_of
from .run import Step, run

STEPS = 200
SAMPLES = 32
POOL = 4096
REPULSION = 2.5
START = 4.0
RATE = 0.8
POWER = 2
B1, B2 = 0.7, 0.9
SOFT = 1e-3
CLIP = 4.0


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    return run(matrix, settings, memo, settings["n_neighbors"] - 1, weigh, optimise)


def weigh(graph: Graph, settings: Settings) -> Edges:
    count = min(settings["n_neighbors"], len(graph.source)) - 1  # a row counts as its own neighbour
    return edges_of(graph.indices, fuzzy_weights(graph.squares, count), overlap=1.0)


@cache
def curve(min_dist: float) -> tuple[float, float]:
    """The a and b for which 1 / (1 + a·d^2b) best fits min(1, exp(min_dist − d))."""
    from scipy.optimize import curve_fit

    distances = np.linspace(0, 3, 300)
    wanted = np.minimum(1, np.exp(min_dist - distances))
    (a, b), _ = curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, wanted)
    return float(a), float(b)


def optimise(edges: Edges, points: np.ndarray, settings: Settings) -> Iterator[Step]:
    steps, count = settings["steps"] or STEPS, len(edges.order)
    rng, axes = np.random.default_rng([settings["seed"], 2]), axes_of(points.shape[1])
    a, b = curve(settings["min_dist"])
    slope, mean, square = aligned_zeros((3, *points.shape), np.float32)
    points *= START
    for step in range(1, steps + 1):
        pool = points.take(rng.integers(count, size=POOL + SAMPLES), axis=0)
        inputs = edges.arrays, points, pool, SAMPLES, a, b, REPULSION, SOFT, CLIP, axes
        in_parallel(_gradient, edges.blocks, 256, *inputs, slope)
        rate = (settings["learning_rate"] or 1) * (RATE * (1 - step / steps) ** POWER + 0.002)
        rate *= np.sqrt(1 - B2**step) / (1 - B1**step)
        in_parallel(_adam, points.size // WIDTH, 16384, points, slope, mean, square, rate, B1, B2)
        yield Step(step / steps, points)


@kernel
def _gradient(
    first, last, edges, points, pool, samples, a, b, repulsion, soft, clip, axes, out
) -> None:
    starts, ends, weights = edges
    for block in range(first, last):
        here = load_rows(points, block * WIDTH, 1, axes)
        pull = push = here * 0
        degree = square_length(pull, 0)
        for slot in range(starts[block], starts[block + 1], WIDTH):
            gap, weight = here - gather_rows(points, ends, slot, axes), load(weights, slot, ONE)
            square = square_length(gap, 1e-8)
            power = a * exp2(b * log2(square))
            pull += gap * (weight * power / (square + square * power))
            degree += weight
        window = block * 997 % POOL
        for other in range(window, window + samples):
            gap = here - repeat_row(pool, other, axes)
            square = square_length(gap, soft)
            push += maximum(
                minimum(gap * (1 / (square + square * a * exp2(b * log2(square)))), clip / (2 * b)),
                -clip / (2 * b),
            )
        store_rows(out, block * WIDTH, 2 * b * (pull - push * (degree * (repulsion / samples))))


@kernel
def _adam(first, last, points, slopes, means, squares, rate, b1, b2) -> None:
    for at in range(first * WIDTH, last * WIDTH, WIDTH):
        slope = load(slopes, at, ONE)
        mean = b1 * load(means, at, ONE) + (1 - b1) * slope
        square = b2 * load(squares, at, ONE) + (1 - b2) * slope * slope
        store(means, at, mean)
        store(squares, at, square)
        store(points, at, load(points, at, ONE) - rate * mean / sqrt(square + 1e-12))
