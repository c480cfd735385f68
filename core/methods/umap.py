"""UMAP (McInnes, Healy and Melville, 2018)."""

from collections.abc import Iterator
from dataclasses import replace

from ..matrix import Matrix
from ..memo import Memo
from .method import Method, Settings, Snapshot
from .orientation import oriented
from .setting import Setting
from .shared_settings import DIMS, LAYOUT_SETTINGS, LEARNING_RATE


def fit(matrix: Matrix, settings: Settings, memo: Memo) -> Iterator[Snapshot]:
    if settings["engine"] == "reference":
        from .reference import fit_umap as engine
    else:
        from .fast.umap import fit as engine
    return oriented(engine(matrix, settings, memo), matrix, memo)


N_NEIGHBORS = Setting(
    "n_neighbors",
    "Neighbours",
    "How many nearby rows each row is tied to: few show detail, many show the whole.",
    int,
    15,
    low=2,
    high=1000,
    slider=(2, 100, 1),
    cap=lambda rows, features: rows - 1,
)
MIN_DIST = Setting(
    "min_dist",
    "Minimum distance",
    "How tightly points may pack: low makes dense clumps, high spreads them out.",
    float,
    0.1,
    low=0,
    high=1,
    slider=(0, 1, 0.01),
)

METHOD = Method(
    "umap",
    "UMAP",
    "Keeps neighbours near and draws groups tight; gaps between groups are only a rough guide.",
    (
        N_NEIGHBORS,
        MIN_DIST,
        replace(DIMS, cap=lambda rows, features: max(3, rows)),
        replace(LEARNING_RATE, high=100),
        *LAYOUT_SETTINGS,
    ),
    fit,
)
