"""How strongly each row is drawn to each of its neighbours."""

from collections.abc import Generator
from typing import Any

import numpy as np

from ..compiled.access import ONE, aligned_zeros, load, store
from ..compiled.jit import kernel
from ..compiled.lanes import WIDTH, maximum, padded, sqrt, where
from ..compiled.powers import exp2, log2
from ..threads import in_turns

type Weighing = Generator[None, None, np.ndarray]  # pauses, then returns the weights

NEGLIGIBLE = 0.065  # × 1 / perplexity; lighter edges are many, but weigh little


def gaussian_weights(squares: np.ndarray, count: int, perplexity: float) -> Weighing:
    """t-SNE's p(j|i) ∝ exp(−β·d²) over `count` neighbours, with 2^entropy = perplexity."""
    return _weights(squares, count, np.log2(perplexity), True, NEGLIGIBLE / perplexity)


def fuzzy_weights(squares: np.ndarray, count: int) -> Weighing:
    """UMAP's exp(−β·(d − nearest d)) over the first `count` neighbours; Σ = log₂(count + 1)."""
    return _weights(squares, count, np.log2(count + 1), False, 1e-3)


def _weights(
    squares: np.ndarray, count: int, target: float, gaussian: bool, least: float
) -> Weighing:
    """As wide as `count` rounded up to whole lanes, with zeros beyond it."""
    weights = aligned_zeros((len(squares), padded(count)), np.float32)
    blocks = padded(len(squares)) // WIDTH
    yield from in_turns(
        _calibrate, blocks, 64, 2**18 // count, squares, count, target, gaussian, least, weights
    )
    return weights


@kernel
def _calibrate(
    first: int,
    last: int,
    squares: Any,
    count: int,
    target: float,
    gaussian: bool,
    least: float,
    weights: Any,
) -> None:
    """Bisect on log β, a row a lane. With w = 2^(−β·gap), entropy = log₂ Σw + β·Σw·gap / Σw."""
    gaps = np.empty((count, WIDTH), np.float32)
    for block in range(first, last):
        rows = min(WIDTH, len(squares) - block * WIDTH)
        for lane in range(WIDTH):
            for j in range(count):
                gaps[j, lane] = squares[block * WIDTH + min(lane, rows - 1), j]
        if not gaussian:
            for j in range(count):
                store(gaps, j * WIDTH, sqrt(load(gaps, j * WIDTH, ONE)))
        nearest = load(gaps, 0, ONE)
        span = maximum(load(gaps, (count - 1) * WIDTH, ONE) - nearest, 1e-30)
        for j in range(count):
            store(gaps, j * WIDTH, (load(gaps, j * WIDTH, ONE) - nearest) / span)

        log_beta, stride = span * 0 + 40, 24.0
        for _ in range(15):
            beta = exp2(log_beta)
            total = moment = beta * 0
            for j in range(count):
                scaled = beta * load(gaps, j * WIDTH, ONE)
                weight = exp2(0 - scaled)
                total += weight
                moment += weight * scaled
            reached = log2(total) + moment / total if gaussian else total
            log_beta = where(reached < target, log_beta - stride, log_beta + stride)
            stride /= 2

        for j in range(count):
            weight = exp2(0 - beta * load(gaps, j * WIDTH, ONE))
            weight = weight / total if gaussian else weight
            store(gaps, j * WIDTH, where(weight < least, 0, weight))
        for lane in range(rows):
            for j in range(count):
                weights[block * WIDTH + lane, j] = gaps[j, lane]
