"""PCA: the rows seen along chosen principal components."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..matrix import Matrix
from ..memo import Memo
from .components import principal_components
from .method import Method, Settings, Snapshot
from .setting import Setting
from .shared_settings import DIMS


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    axes = axes_of(settings)
    components = principal_components(matrix, max(axes) + 1, memo)
    points = _as_float32(components.scores[:, axes])
    yield Snapshot("Done", 1.0, points, shares=tuple(components.shares[axes].tolist()))


def axes_of(settings: Settings) -> list[int]:
    """The zero-based component on each axis: the two chosen, then the first ones not yet used."""
    chosen = [settings["x_axis"] - 1, settings["y_axis"] - 1]
    unused = [axis for axis in range(settings["dims"]) if axis not in chosen]
    return (chosen + unused)[: settings["dims"]]


def _as_float32(scores: np.ndarray) -> np.ndarray:
    """Scores keep their units unless float32 cannot hold them; then all shrink or grow alike."""
    reach = np.abs(scores).max()
    if reach > 1e30 or 0 < reach < 1e-30:
        scores = scores / reach
    return np.ascontiguousarray(scores, np.float32)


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
)
