"""What a request is about. The browser holds only keys; this turns them into the things."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from flask import current_app

from ..core.errors import InputError
from ..core.jobs.board import Board
from ..core.jobs.run import Run
from ..core.preparing import Dataset
from ..core.storage.recipe import Recipe
from ..core.storage.workspaces import Workspace


class Keys(TypedDict):
    """The content of the store `view`."""

    workspace: str
    dataset: str
    rows: int


def board() -> Board:
    return current_app.config["BOARD"]


@dataclass
class View:
    workspace: Workspace

    @classmethod
    def of(cls, keys: Keys) -> "View":
        workspace = board().store.workspaces.load(keys["workspace"])
        if workspace.recipe.key != keys["dataset"]:
            raise InputError("This workspace's data has been changed elsewhere. Reload the page.")
        return cls(workspace)

    @cached_property
    def dataset(self) -> Dataset:
        return board().dataset(self.workspace.recipe)

    @property
    def keys(self) -> Keys:
        recipe, rows = self.workspace.recipe, self.dataset.matrix.rows
        return {"workspace": self.workspace.id, "dataset": recipe.key, "rows": rows}

    def remade(self, recipe: Recipe) -> "View":
        """The workspace with its data prepared another way. If that fails, nothing changes."""
        board().dataset(recipe)
        with board().store.workspaces.editing(self.workspace.id) as workspace:
            workspace.recipe = recipe
        return View(workspace)

    def run(self, panel: str, settings: dict[str, Any]) -> Run:
        if panel not in self.workspace.panels:
            raise InputError("This panel has been removed elsewhere. Reload the page.")
        method = self.workspace.panels[panel].method
        return Run.of(self.workspace.recipe, self.dataset.matrix, method, settings)
