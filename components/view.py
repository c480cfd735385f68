"""What a request is about. The browser holds only keys; this turns them into the things."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
from dash.exceptions import PreventUpdate
from flask import current_app

from ..core.errors import InputError
from ..core.jobs.board import Board
from ..core.jobs.desk import Desk
from ..core.jobs.questions import map_of
from ..core.jobs.run import Finished, Run, panel_run
from ..core.preparing import Dataset
from ..core.storage.recipe import Recipe
from ..core.storage.store import Store
from ..core.storage.workspace import Panel, Workspace, new_id
from .wire import packed_rows, unpacked_rows


@dataclass(frozen=True)
class Services:
    store: Store
    board: Board
    desk: Desk
    first: Workspace  # what a page with no workspace in its link gets a copy of


def services() -> Services:
    return current_app.config["SERVICES"]


def ask[T](question: Callable[..., T], *arguments: Any, patient: bool = False) -> T:
    """If the answer is not ready, the browser repeats the request: ask before changing anything."""
    return services().desk.ask(question, *arguments, patient=patient)


class Keys(TypedDict):
    """The content of the store `view`."""

    workspace: str
    dataset: str
    rows: int
    guests: int


class Done(TypedDict):
    """The content of a panel's store `done`: what its map was made with."""

    panel: str
    settings: dict[str, Any]
    view: Keys


class Rows(TypedDict):
    """The content of a store that holds a selection."""

    bits: str
    view: Keys


class Focus(TypedDict):
    """The content of the store `focus`: the clicked row."""

    row: int
    view: Keys


@dataclass
class View:
    workspace: Workspace

    @classmethod
    def of(cls, keys: Keys) -> View:
        workspace = services().store.workspaces.load(keys["workspace"])
        if workspace.recipe.key != keys["dataset"]:
            raise InputError("This workspace's data has been changed elsewhere. Reload the page.")
        return cls(workspace)

    @classmethod
    def new(cls, template: Workspace) -> View:
        """Store a copy of a workspace under a new id, if its data opens."""
        with services().store.trying(template.recipe):
            services().desk.dataset(template.recipe)
        workspace = replace(template, id=new_id())
        services().store.workspaces.save(workspace)
        return cls(workspace)

    @property
    def link(self) -> str:
        return f"?w={self.workspace.id}"

    @property
    def recipe(self) -> Recipe:
        return self.workspace.recipe

    @cached_property
    def dataset(self) -> Dataset:
        return services().store.labelled(services().desk.dataset(self.recipe), self.workspace)

    @cached_property
    def keys(self) -> Keys:
        matrix = services().desk.dataset(self.recipe).matrix
        return Keys(
            workspace=self.workspace.id,
            dataset=self.recipe.key,
            rows=matrix.rows,
            guests=matrix.guests,
        )

    @contextmanager
    def editing(self) -> Iterator[Workspace]:
        """Change the workspace as it now is on disk, so that no other tab's edit is undone."""
        with services().store.workspaces.editing(self.workspace.id) as workspace:
            yield workspace
        self.workspace = workspace

    def remade(self, recipe: Recipe) -> View:
        """The workspace with its data prepared another way. If that fails, nothing changes."""
        if recipe.options != self.recipe.options and self.workspace.arrays:
            # Read another way, the table has other rows. The labels stay safe in the old workspace.
            return View.new(Workspace(recipe.whole, panels=self.workspace.panels))
        services().desk.dataset(recipe)
        with self.editing() as workspace:
            workspace.recipe = recipe
        return View(workspace)

    def panel(self, key: str) -> Panel:
        if key not in self.workspace.panels:
            raise InputError("This panel has been removed elsewhere. Reload the page.")
        return self.workspace.panels[key]

    def map(self, run: Run) -> Finished:
        return services().store.results.get(run.key) or ask(map_of, run)

    def run(self, key: str, settings: dict[str, Any]) -> Run:
        return panel_run(self.recipe, self.dataset.matrix, self.panel(key), settings)

    def runs(self, dones: list[Done | None]) -> dict[str, Run]:
        """The runs whose maps are on show, by panel id."""
        shown = (done for done in dones if done and done["view"] == self.keys)
        return {
            done["panel"]: self.run(done["panel"], done["settings"])
            for done in shown
            if done["panel"] in self.workspace.panels
        }

    def rows(self, stored: Rows | None) -> np.ndarray | None:
        """The rows that a store holds, if they are rows of this dataset."""
        if not stored or stored["view"] != self.keys:
            return None
        return unpacked_rows(stored["bits"], self.dataset.matrix.rows)

    def selected(self, stored: Rows | None) -> np.ndarray:
        """The same, for a callback that has nothing to do without any."""
        if (rows := self.rows(stored)) is None:
            raise PreventUpdate
        return rows

    def stored(self, rows: np.ndarray) -> Rows:
        return {"bits": packed_rows(rows, self.dataset.matrix.rows), "view": self.keys}
