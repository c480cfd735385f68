"""UMAP: attraction along every edge and repulsion from sampled points, followed with Adam."""

from collections.abc import Generator, Iterator
from functools import cache
from typing import Any

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..compiled.access import (
    ONE,
    aligned_zeros,
    load,
    load_rows,
    repeat_row,
    store,
    store_rows,
)
from ..compiled.jit import inner, kernel
from ..compiled.lanes import WIDTH, axes_of, maximum, sqrt, square_length
from ..compiled.powers import exp2, log2, rough_power
from ..method import Settings, Snapshot
from ..neighbours.graph import Graph
from ..threads import in_parallel
from .affinity import fuzzy_weights
from .edges import ALL, Edges, Some, edges_of, follow, slots_of
from .run import run
from .start import gather_groups
from .step import Step

REPULSION = 5.0  # repelling points for each unit of edge weight, felt at both ends like the edge
NEAREST = 0.15  # a sample pushes no harder for being nearer than this
FIRST_SAMPLES, LAST_SAMPLES = 8, 56  # noise helps while the map forms, and blurs it as it settles
POOL = 4096  # points drawn at each step; a block of points takes its samples from a window on them
FINISHING = 0.9  # the share of the run before which rough powers will do
FORMING = 0.8  # the share of a large run in which each step follows only some of the edges
LARGE = 30_000, 200  # points and steps; in a smaller run, that would cost the map a little
MEAN_DECAY, SQUARE_DECAY = 0.5, 0.8


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    return run(matrix, settings, memo, settings["n_neighbors"] - 1, weigh, optimise)


def weigh(graph: Graph, settings: Settings) -> Generator[None, None, Edges]:
    count = min(settings["n_neighbors"], len(graph.source)) - 1  # a row counts as its own neighbour
    weights = yield from fuzzy_weights(graph.squares, count)
    return (yield from edges_of(graph.indices, weights, overlap=1.0))


@cache
def curve(min_dist: float) -> tuple[float, float]:
    """The a and b for which 1 / (1 + a·d^2b) best fits min(1, exp(min_dist − d))."""
    from scipy.optimize import curve_fit

    distances = np.linspace(0, 3, 300)
    wanted = np.minimum(1, np.exp(min_dist - distances))
    (a, b), _ = curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, wanted)
    return float(a), float(b)


def optimise(edges: Edges, points: np.ndarray, settings: Settings) -> Iterator[Step]:
    count = len(edges.order)
    steps = settings["steps"] or int(np.clip(2.5e6 / count, 200, 500))
    large = count >= LARGE[0] and steps >= LARGE[1]
    thinning = int(np.clip(settings["n_neighbors"] // 5, 1, 4)) if large else 1
    yield from gather_groups(edges, points, int(np.clip(count // 700, 24, 100)), thinning)
    points *= min(count**0.28, 12)  # about the size that the map will have

    rng = np.random.default_rng([settings["seed"], 2])
    slope, mean, square = aligned_zeros((3, *points.shape), np.float32)
    for step in range(1, steps + 1):
        done = step / steps
        pool = points.take(rng.integers(count, size=min(POOL, edges.blocks * LAST_SAMPLES)), axis=0)
        samples = round(FIRST_SAMPLES + (LAST_SAMPLES - FIRST_SAMPLES) * done**2)
        rough, every = done < FINISHING, thinning if done < FORMING else 1
        gradient(edges, points, pool, samples, settings["min_dist"], slope, rough, (every, step))
        # Adam would shorten its steps by the noise of thinning, so they are longer, and smoother.
        rate = (settings["learning_rate"] or 1) * (0.8 * (1 - done) ** 2 + 0.002) * every**0.5
        decay = 1 - (1 - MEAN_DECAY) / every**0.5
        in_parallel(_adam, points.size // WIDTH, 16384, points, slope, mean, square, rate, decay)
        yield Step(done, points)


def gradient(
    edges: Edges,
    points: np.ndarray,
    pool: np.ndarray,
    samples: int,
    min_dist: float,
    out: np.ndarray,
    rough: bool = False,
    some: Some = ALL,
) -> None:
    """Each point's slope of −Σ w·(log q(edge) + REPULSION·mean log(1 − q(sample)))."""
    inputs = edges.arrays, some, points, (pool, samples), curve(min_dist), rough
    in_parallel(_gradient, edges.blocks, 192, *inputs, axes_of(points.shape[1]), out)


@inner
def _terms(square: Any, a: float, b: float, rough: bool) -> tuple[Any, Any]:
    """a·d^2b, which is (1 − q) / q; and q / d²."""
    odds = rough_power(square, b, np.log2(a)) if rough else a * exp2(b * log2(square))
    return odds, 1 / (square + square * odds)


@inner
def _slope(
    block: int,
    edges: Any,
    some: Some,
    points: Any,
    samples: Any,
    curve: Any,
    rough: bool,
    axes: Any,
) -> Any:
    """An edge pulls by 2b·w·(1 − q)·gap / d², and a sample pushes by 2b·q·gap / d²."""
    (a, b), (pool, count) = curve, samples
    here = load_rows(points, block * WIDTH, 1, axes)
    pull = push = here * 0
    degree = square_length(pull, 0)
    for slot in slots_of(edges, block, some):
        there, weight = follow(edges, slot, points, axes)
        gap = here - there
        odds, factor = _terms(square_length(gap, 1e-8), a, b, rough)
        pull += gap * (weight * odds * factor)
        degree += weight
    window = block * 997 % (len(pool) - count + 1)
    for other in range(window, window + count):
        gap = here - repeat_row(pool, other, axes)
        push += gap * _terms(maximum(square_length(gap, 0), NEAREST**2), a, b, rough)[1]
    return (pull - push * (degree * (REPULSION / count))) * (2 * b * some[0])


@kernel
def _gradient(
    first: int,
    last: int,
    edges: Any,
    some: Some,
    points: Any,
    samples: Any,
    curve: Any,
    rough: bool,
    axes: Any,
    out: Any,
) -> None:
    for block in range(first, last):
        if rough:  # told as a constant, so that it is not tested in the inner loops
            slope = _slope(block, edges, some, points, samples, curve, True, axes)
        else:
            slope = _slope(block, edges, some, points, samples, curve, False, axes)
        store_rows(out, block * WIDTH, slope)


@kernel
def _adam(
    first: int,
    last: int,
    points: Any,
    slopes: Any,
    means: Any,
    squares: Any,
    rate: float,
    decay: float,
) -> None:
    """y ← y − rate·(running mean of the slope) / √(running mean of its square)."""
    for at in range(first * WIDTH, last * WIDTH, WIDTH):
        slope = load(slopes, at, ONE)
        mean = decay * load(means, at, ONE) + (1 - decay) * slope
        square = SQUARE_DECAY * load(squares, at, ONE) + (1 - SQUARE_DECAY) * slope * slope
        store(means, at, mean)
        store(squares, at, square)
        store(points, at, load(points, at, ONE) - rate * mean / sqrt(square + 1e-12))
