"""Everything under one home folder, as the web process and the workers both see it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ..digging import with_labels
from ..errors import InputError
from ..preparing import Dataset
from .arrays import Arrays
from .cache import Results, cache_bytes
from .datasets import Datasets
from .home import private_folder
from .recipe import Recipe
from .uploads import Uploads
from .workspace import Workspace
from .workspaces import Workspaces


class Store:
    def __init__(self, home: Path) -> None:
        self.home = private_folder(home)
        self.uploads = Uploads(home / "uploads")
        self.arrays = Arrays(home / "arrays")
        self.workspaces = Workspaces(home / "workspaces")
        derived, share = private_folder(home / "cache"), cache_bytes() // 2
        self.results = Results(derived / "results", share)
        self.datasets = Datasets(derived / "datasets", self.uploads, self.arrays, share)

    @contextmanager
    def trying(self, recipe: Recipe) -> Iterator[None]:
        """Around the first opening of an upload: one that cannot be opened is not kept."""
        try:
            yield
        except InputError:
            self.discard_unused(recipe.upload)
            raise

    def labelled(self, dataset: Dataset, workspace: Workspace) -> Dataset:
        """The workspace's dataset with the labels that its user made."""
        own = workspace.labels.items()
        return with_labels(
            dataset, {n: (each.classes, self.arrays.load(each.codes)) for n, each in own}
        )

    def delete(self, workspace: Workspace) -> None:
        """Delete a workspace, and whatever of its data no other one uses."""
        self.workspaces.delete(workspace)
        self.discard_unused(workspace.recipe.upload)
        for name in self.workspaces.unused(workspace.arrays):
            self.arrays.path(name).unlink(missing_ok=True)

    def discard_unused(self, upload: str | None) -> None:
        if upload and self.workspaces.unused({upload}):
            self.uploads.discard(upload)
            self.datasets.discard(upload)

    def __reduce__(self) -> tuple:
        """A store travels to a worker as its path."""
        return store_at, (self.home,)


@cache
def store_at(home: Path) -> Store:
    return Store(home)
