"""Continuous clouds, patches cut from their maps, and groups planted beside them."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.cluster import hierarchy

Shape = tuple[int, int]
Rng = np.random.Generator


def gaussian(rng: Rng, shape: Shape) -> np.ndarray:
    return rng.normal(size=shape)


def uniform(rng: Rng, shape: Shape) -> np.ndarray:
    return rng.uniform(-np.sqrt(3), np.sqrt(3), shape)


def stretched(rng: Rng, shape: Shape) -> np.ndarray:
    spreads = 1 + 20 * 0.3 ** np.arange(shape[1])
    return gaussian(rng, shape) * spreads @ _rotation(rng, shape[1])


def skewed(rng: Rng, shape: Shape) -> np.ndarray:
    return rng.lognormal(size=shape)


def swiss_roll(rng: Rng, shape: Shape) -> np.ndarray:
    turn = rng.uniform(1.5 * np.pi, 4.5 * np.pi, shape[0])
    values = 0.1 * gaussian(rng, shape)
    height = rng.uniform(0, 21, shape[0])
    values[:, :3] += np.column_stack([turn * np.cos(turn), height, turn * np.sin(turn)])
    return values @ _rotation(rng, shape[1])


def ratings(rng: Rng, shape: Shape) -> np.ndarray:
    mood = rng.normal(size=(shape[0], 1))
    return np.clip(np.round(3.3 + 0.6 * mood + 0.9 * gaussian(rng, shape)), 1, 5)


def filled(rng: Rng, shape: Shape) -> np.ndarray:
    values = gaussian(rng, shape) + rng.normal(size=(shape[0], 1))
    return np.where(rng.random(shape) < 0.2, np.median(values, axis=0), values)


CLOUDS: dict[str, Callable[[Rng, Shape], np.ndarray]] = {
    cloud.__name__: cloud
    for cloud in (gaussian, uniform, stretched, skewed, swiss_roll, ratings, filled)
}


def patches(rng: Rng, points: np.ndarray, each: int) -> Iterator[np.ndarray]:
    """What people lasso: discs, one side of a line, and the islands that the map draws."""
    rows = len(points)
    for size in rng.choice(np.geomspace(20, rows / 2).astype(int), each):
        yield np.argsort(np.linalg.norm(points - rng.choice(points), axis=1))[:size]
    yield np.argsort(points @ rng.normal(size=2))[: rng.integers(rows // 10, rows // 2)]
    for linkage in ("ward", "single"):
        nodes = hierarchy.to_tree(hierarchy.linkage(points, linkage), rd=True)[1]
        # An island is a cluster that lasts: the next merge is well above its own.
        lasting = [
            (parent.dist - child.dist, child.id)
            for parent in nodes[rows:]
            for child in (parent.left, parent.right)
            if 20 <= child.count <= rows / 2
        ]
        for _, node in rng.permutation(sorted(lasting)[-3 * each :])[:each]:
            yield np.array(nodes[int(node)].pre_order())


def plant(rng: Rng, cloud: np.ndarray, size: int, deviations: float) -> np.ndarray:
    """Move the first `size` rows in a random direction, by the cloud's spread along it."""
    direction = _rotation(rng, cloud.shape[1])[0]
    moved = cloud.copy()
    moved[:size] += deviations * (cloud @ direction).std() * direction
    return moved


def _rotation(rng: Rng, columns: int) -> np.ndarray:
    return np.linalg.qr(rng.normal(size=(columns, columns)))[0]
