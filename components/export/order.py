"""A file as the page asks a worker for it: by names and keys, and not by content."""

from dataclasses import dataclass
from io import BytesIO

import numpy as np

from ...core.jobs.questions import map_of, scores_of
from ...core.jobs.run import Run
from ...core.memo import key_of
from ...core.storage.recipe import Recipe
from ...core.storage.store import Store
from ...core.storage.workspace import Workspace
from .files import write
from .scene import Colouring, Panel, Scene


@dataclass(frozen=True)
class Order:
    workspace: Workspace
    runs: dict[str, Run]  # by panel id
    colouring: Colouring
    own_colourings: dict[str, Colouring]  # by panel id
    coloured: str | None

    @property
    def recipe(self) -> Recipe:
        return self.workspace.recipe

    @property
    def key(self) -> str:
        runs = [(panel, run.key) for panel, run in self.runs.items()]
        return key_of(self.workspace.as_json(), runs, self.colouring, self.own_colourings)


def exported(store: Store, order: Order, kind: str, rows: np.ndarray | None) -> bytes:
    workspace = order.workspace
    panels = [
        Panel(
            key,
            workspace.title(key),
            run.method,
            run.settings,
            run.key,
            map_of(store, run).snapshot,
            scores_of(store, run, run.recipe) if kind == "html" else None,
            order.own_colourings.get(key),
            own_legend=key in order.own_colourings and bool(workspace.panels[key].colour_by),
        )
        for key, run in order.runs.items()
    ]
    dataset = store.labelled(store.datasets.get(workspace.recipe), workspace)
    write(
        Scene(dataset, panels, order.colouring, order.coloured),
        kind,
        made := BytesIO(),
        slice(None) if rows is None else rows,
    )
    return made.getvalue()
