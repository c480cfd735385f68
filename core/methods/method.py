"""What a method declares and what it yields."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..matrix import Matrix
from ..memo import Memo
from .placing import Placer
from .setting import Setting

type Settings = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A run so far. The last snapshot of a run is its map."""

    stage: str  # in plain words: "Finding neighbours"
    progress: float  # from 0 to 1
    points: np.ndarray | None = None  # float32, rows by dimensions; None when there is no new one
    losses: tuple[tuple[int, float], ...] = ()  # t-SNE's (step, KL divergence) so far
    shares: tuple[float, ...] = ()  # PCA's share of the variance along each axis of `points`


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    help: str
    settings: tuple[Setting, ...]
    fit: Callable[[Matrix, Settings, Memo], Iterator[Snapshot]]
    # Where guest rows go on a map. None puts them among their nearest hosts.
    placer: Callable[[Matrix, Settings, Memo], Placer] | None = None
