"""PCA: the rows seen along chosen principal components."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..matrix import Matrix
from ..memo import Memo
from .components import principal_components
from .method import Method, Settings, Snapshot
from .placing import Placer
from .setting import Setting
from .shared_settings import DIMS


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    axes = axes_of(settings)
    components = principal_components(matrix, max(axes) + 1, memo)
    scores = components.scores[:, axes]
    points = np.ascontiguousarray(scores / _unit(scores), np.float32)
    yield Snapshot("Done", 1.0, points, shares=tuple(components.shares[axes].tolist()))


def placer(matrix: Matrix, settings: Settings, memo: Memo) -> Placer:
    """The same projection, from the hosts' mean."""
    axes, hosts, guests = axes_of(settings), matrix.hosts, matrix.values[-matrix.guests :]
    components = principal_components(hosts, max(axes) + 1, memo)
    loadings, scores = components.loadings[axes].T.astype(np.float64), components.scores[:, axes]
    placed = guests @ loadings - hosts.values[:1] @ loadings + scores[:1]
    return lambda _: placed / _unit(scores)


def axes_of(settings: Settings) -> list[int]:
    """The zero-based component on each axis: the two chosen, then the first ones not yet used."""
    chosen = [settings["x_axis"] - 1, settings["y_axis"] - 1]
    unused = [axis for axis in range(settings["dims"]) if axis not in chosen]
    return (chosen + unused)[: settings["dims"]]


def _unit(scores: np.ndarray) -> float:
    """Scores keep their units unless float32 cannot hold them; then all shrink or grow alike."""
    reach = np.abs(scores).max()
    return reach if reach > 1e30 or 0 < reach < 1e-30 else 1.0


def _axis(name: str, direction: str, default: int) -> Setting:
    return Setting(
        name,
        f"{direction} axis",
        f"The principal component on the {direction.lower()} axis; the first varies most.",
        int,
        default,
        low=1,
        cap=lambda rows, features: max(2, min(rows - 1, features)),
    )


METHOD = Method(
    "pca",
    "PCA",
    "Shows the directions in which the rows vary most; far apart here is far apart in the data.",
    (
        _axis("x_axis", "Horizontal", 1),
        _axis("y_axis", "Vertical", 2),
        replace(DIMS, cap=lambda rows, features: max(3, min(rows - 1, features))),
    ),
    fit,
    placer,
)
