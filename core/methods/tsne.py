"""t-SNE (van der Maaten and Hinton, 2008)."""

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
        from .reference import fit_tsne as engine
    else:
        from .fast.tsne import fit as engine
    return oriented(engine(matrix, settings, memo), matrix, memo)


PERPLEXITY = Setting(
    "perplexity",
    "Perplexity",
    "About how many neighbours each row attends to: low shows detail, high shows the whole.",
    float,
    30,
    low=1,
    high=1000,
    slider=(5, 100, 1),
    cap=lambda rows, features: max(1, (rows - 1) // 3),
)
EXAGGERATION = Setting(
    "exaggeration",
    "Exaggeration",
    "How much harder neighbours pull in the first steps, while the groups form.",
    float,
    12,
    low=1,
    high=100,
)

METHOD = Method(
    "tsne",
    "t-SNE",
    "Keeps each row's nearest neighbours near; sizes of groups and gaps between them mean little.",
    (PERPLEXITY, EXAGGERATION, replace(DIMS, high=3), LEARNING_RATE, *LAYOUT_SETTINGS),
    fit,
)
