"""What a recipe has to reproduce."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..jobs.run import Run
from ..methods import METHODS
from ..preparing import Dataset
from ..storage.recipe import Recipe


@dataclass(frozen=True)
class Analysis:
    recipe: Recipe
    files: Sequence[str]  # their names; none for an example
    dataset: Dataset
    shown: Mapping[str, Run]  # by panel title
    guest_files: Sequence[str] = ()

    @cached_property
    def runs(self) -> dict[str, Run]:
        """Without imported coordinates, which were made elsewhere."""
        return {title: run for title, run in self.shown.items() if run.method in METHODS}

    @property
    def mapped(self) -> np.ndarray:
        """The rows of the table that make the maps, without any that are placed on them."""
        return self.dataset.placed[: self.dataset.matrix.hosts.rows]

    @property
    def rows_file(self) -> str | None:
        """The name of the file that lists the mapped rows, if the commands need one."""
        # The metric decides which rows have a place, so under another they have to be listed.
        left_out = len(self.mapped) < (self.dataset.first_guest or self.dataset.table_rows)
        other_metric = any(run.metric != self.dataset.matrix.metric for run in self.runs.values())
        return self.free("rows.txt") if self.recipe.subset or (left_out and other_metric) else None

    def rows_text(self) -> str:
        return "".join(f"{row}\n" for row in self.mapped.tolist())

    def free(self, name: str) -> str:
        """A file name that no input has."""
        while name in map(str.lower, [*self.files, *self.guest_files]):
            name = f"triptych-{name}"
        return name
