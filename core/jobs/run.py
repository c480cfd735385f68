"""A run: one method, with one set of settings, on one dataset."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..matrix import Matrix, Metric
from ..memo import key_of
from ..methods import METHODS, Settings, Snapshot, draw, resolve, run_key
from ..storage.recipe import Recipe
from ..storage.store import Store
from ..storage.workspace import IMPORTED, Panel


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    method: str
    settings: Settings  # checked, complete and capped
    metric: Metric  # the one by which its map is judged
    key: str

    def snapshots(self, store: Store) -> Iterator[Snapshot]:
        matrix = store.datasets.get(self.recipe).matrix
        return draw(METHODS[self.method], self.settings, matrix, store.results)


@dataclass(frozen=True)
class ImportedRun(Run):
    """Coordinates that were made elsewhere and came with the data: a stored map, or two columns."""

    def snapshots(self, store: Store) -> Iterator[Snapshot]:
        dataset, source = store.datasets.get(self.recipe), self.settings["source"]
        if not set(source) <= {*dataset.stored_maps, *dataset.table.numeric}:
            raise InputError(
                "The data, as it is now read, lacks these coordinates. Remove the panel."
            )
        if len(source) == 1:
            points = dataset.stored_maps[source[0]]
        else:
            points = np.column_stack([dataset.table.quantity(name).to_numpy() for name in source])
        points = points[dataset.placed].astype(np.float64)
        if lacking := int((~np.isfinite(points)).any(axis=1).sum()):
            raise InputError(
                f"{lacking:,} rows have no value in {' or '.join(source)}, and so no place here. "
                "Fill them in, or choose other columns."
            )
        yield Snapshot("Done", 1.0, (points - points.mean(axis=0)).astype(np.float32))


def panel_run(recipe: Recipe, matrix: Matrix, panel: Panel, given: Mapping[str, Any]) -> Run:
    """What a panel shows with these settings."""
    if panel.method == IMPORTED:
        key = key_of(IMPORTED, recipe.key, panel.source)
        return ImportedRun(recipe, IMPORTED, {"source": panel.source}, matrix.metric, key)
    settings = resolve(METHODS[panel.method], given, matrix)
    key = run_key(METHODS[panel.method], settings, matrix)
    return Run(recipe, panel.method, settings, settings.get("metric", matrix.metric), key)


@dataclass(frozen=True)
class Frame:
    """What a worker tells the page about a run."""

    snapshot: Snapshot
    number: float  # later frames have higher numbers


@dataclass(frozen=True)
class Finished:
    snapshot: Snapshot
    seconds: float

    @property
    def points(self) -> np.ndarray:
        assert self.snapshot.points is not None
        return self.snapshot.points
