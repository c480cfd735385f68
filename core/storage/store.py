"""Everything under one home folder, as the web process and the workers both see it."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from ..digging import with_labels
from ..errors import InputError
from ..preparing import Dataset
from .arrays import Arrays
from .backends import in_redis, on_disk
from .cache import Results
from .datasets import Datasets
from .home import gigabytes, private_folder
from .recipe import Recipe
from .uploads import Uploads
from .workspace import Label, Step, Workspace
from .workspaces import Workspaces

ABANDONED_SECONDS = 24 * 3600  # another server on this home may still be at work on anything newer


class Store:
    def __init__(self, home: Path, cache_url: str | None = None) -> None:
        self.home, self.cache_url = private_folder(home), cache_url
        self.uploads = Uploads(home / "uploads", gigabytes("TRIPTYCH_QUOTA_GB", 50))
        self.arrays = Arrays(home / "arrays")
        self.workspaces = Workspaces(home / "workspaces")
        derived, share = private_folder(home / "cache"), gigabytes("TRIPTYCH_CACHE_GB", 4) // 2
        self.results = Results(
            in_redis(cache_url) if cache_url else on_disk(derived / "results", share)
        )
        self.datasets = Datasets(derived / "datasets", self.uploads, self.arrays, share)

    @contextmanager
    def trying(self, recipe: Recipe) -> Iterator[None]:
        """Around the first opening of an upload: one that cannot be opened is not kept."""
        try:
            yield
        except InputError:
            self.discard_unused(recipe.guests or recipe.upload)
            raise

    def labelled(self, dataset: Dataset, workspace: Workspace) -> Dataset:
        """The workspace's dataset with the labels that its user made."""
        own = workspace.labels.items()
        return with_labels(
            dataset, {n: (each.classes, self.arrays.load(each.codes)) for n, each in own}
        )

    def hosting(self, workspace: Workspace, dataset: Dataset) -> Workspace:
        """A copy of the workspace whose labels and drill-downs fit a dataset with new guests."""
        first, rows = dataset.first_guest or 0, dataset.table_rows

        def widened(label: Label) -> Label:
            codes = np.pad(
                self.arrays.load(label.codes)[:first], (0, rows - first), constant_values=-1
            )
            return replace(label, codes=self.arrays.store(codes))

        def joined(step: Step) -> Step:
            kept = self.arrays.load(step.subset)
            return replace(step, subset=self.arrays.store(np.r_[kept[kept < first], first:rows]))

        trail = [joined(step) for step in workspace.trail[: workspace.depth]]
        recipe = replace(workspace.recipe, subset=trail[-1].subset if trail else None)
        labels = {name: widened(label) for name, label in workspace.labels.items()}
        return replace(workspace, recipe=recipe, trail=trail, labels=labels, undos=[])

    def delete(self, workspace: Workspace) -> None:
        """Delete a workspace, and whatever of its data no other one uses."""
        self.workspaces.delete(workspace)
        for upload in workspace.recipe.uploads:
            self.discard_unused(upload)
        for name in self.workspaces.unused(workspace.arrays):
            self.arrays.path(name).unlink(missing_ok=True)

    def discard_unused(self, upload: str | None) -> None:
        if upload and self.workspaces.unused({upload}):
            self.uploads.discard(upload)
            self.datasets.discard(upload)

    def tidy(self) -> None:
        """Delete the drafts that a killed server left, and uploads that were never opened."""
        limit = time.time() - ABANDONED_SECONDS
        drafts = [*self.home.glob("*/.*.draft"), *self.home.glob("cache/*/.*.draft")]
        for draft in drafts:
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < limit:
                    shutil.rmtree(draft) if draft.is_dir() else draft.unlink()
        for upload in self.workspaces.unused(self.uploads.older_than(limit)):
            self.discard_unused(upload)

    def __reduce__(self) -> tuple:
        """A store travels to a worker as its addresses."""
        return store_at, (self.home, self.cache_url)


@cache
def store_at(home: Path, cache_url: str | None = None) -> Store:
    return Store(home, cache_url)
