"""What is on screen, gathered so that a worker or a command can make any file of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.analysis.scores import Scores
from ...core.exports.stating import in_words
from ...core.methods import METHODS, Settings, Snapshot
from ...core.preparing import Dataset
from ..map_figure import map_layout

type Colouring = dict[str, Any]  # as `palettes` makes them


@dataclass(frozen=True)
class Panel:
    id: str  # "tsne", "tsne-2"
    title: str
    method: str
    settings: Settings
    run: str  # the map's cache key
    snapshot: Snapshot
    scores: Scores | None = None
    colouring: Colouring | None = None  # None: the scene's
    own_legend: bool = False

    @property
    def points(self) -> np.ndarray:
        assert self.snapshot.points is not None
        return self.snapshot.points

    @property
    def layout(self) -> dict[str, Any]:
        return map_layout(self.settings, self.snapshot)

    @property
    def caption(self) -> list[str]:
        if self.method not in METHODS:
            return ["coordinates that came with the data"]
        if self.snapshot.shares:
            return [f"{sum(self.snapshot.shares[:3]):.1%} of the variance shown"]
        return in_words(self.method, self.settings)


@dataclass(frozen=True)
class Scene:
    dataset: Dataset
    panels: Sequence[Panel]
    colouring: Colouring
    coloured: str | None = None  # the column on show, which hover cards list first

    @property
    def legend(self) -> Colouring | None:
        """The shared one, if any panel needs it."""
        sharing = [panel for panel in self.panels if not panel.own_legend]
        if not sharing:
            return None
        # Where each map is coloured by its own reliability, only theirs say so.
        return self.colouring | {"title": (sharing[0].colouring or self.colouring)["title"]}
