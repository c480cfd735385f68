"""A run: one method, with one set of settings, on one dataset."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..matrix import Matrix, Metric
from ..memo import key_of
from ..methods import METHODS, Settings, Snapshot, draw, resolve, run_key, seating
from ..storage.recipe import Recipe
from ..storage.store import Store
from ..storage.workspace import IMPORTED, Panel

# A short job takes a second or two at most.
MOST_ROWS, MOST_CELLS, MOST_MOVES = 20_000, 3_000_000, 20_000_000


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    method: str
    settings: Settings  # checked, complete and capped
    metric: Metric  # the one by which its map is judged
    key: str
    long: bool = False  # whether it may take many seconds

    def snapshots(self, store: Store) -> Iterator[Snapshot]:
        method, matrix = METHODS[self.method], store.datasets.get(self.recipe).matrix
        if matrix.guests and (
            made := store.results.get(run_key(method, self.settings, matrix.hosts))
        ):
            return seating([made.snapshot], method, self.settings, matrix, store.results)
        return draw(method, self.settings, matrix, store.results)


@dataclass(frozen=True)
class ImportedRun(Run):
    """Coordinates that were made elsewhere and came with the data: a stored map, or two columns."""

    def snapshots(self, store: Store) -> Iterator[Snapshot]:
        dataset, source = store.datasets.get(self.recipe), self.settings["source"]
        matrix = dataset.matrix
        if not set(source) <= {*dataset.stored_maps, *dataset.table.names} - {*dataset.table.text}:
            raise InputError(
                "The data, as it is now read, lacks these coordinates. Remove the panel."
            )
        if len(source) == 1:
            points = dataset.stored_maps[source[0]]
        else:
            points = np.column_stack([dataset.table.column(name).to_numpy() for name in source])
        points = points[dataset.placed[: matrix.hosts.rows]].astype(np.float64)
        if lacking := int((~np.isfinite(points)).any(axis=1).sum()):
            raise InputError(
                f"{lacking:,} rows have no value in {' or '.join(source)}, and so no place here. "
                "Fill them in, or choose other columns."
            )
        snapshot = Snapshot("Done", 1.0, (points - points.mean(axis=0)).astype(np.float32))
        yield from seating([snapshot], None, self.settings, matrix, store.results)


def is_large(matrix: Matrix) -> bool:
    return matrix.rows > MOST_ROWS or matrix.values.size > MOST_CELLS


def panel_run(recipe: Recipe, matrix: Matrix, panel: Panel, given: Mapping[str, Any]) -> Run:
    """What a panel shows with these settings."""
    if panel.method == IMPORTED:
        key = key_of(IMPORTED, recipe.key, panel.source)
        return ImportedRun(
            recipe, IMPORTED, {"source": panel.source}, matrix.metric, key, is_large(matrix)
        )
    settings = resolve(METHODS[panel.method], given, matrix)
    key = run_key(METHODS[panel.method], settings, matrix)
    long = is_large(matrix) or _is_costly(settings, matrix.rows)
    return Run(recipe, panel.method, settings, settings.get("metric", matrix.metric), key, long)


def _is_costly(settings: Settings, rows: int) -> bool:
    """The reference engine is slow, and a new number of dimensions compiles its own kernels."""
    moves = rows * (settings.get("steps") or 0)
    return settings.get("engine") == "reference" or settings["dims"] > 3 or moves > MOST_MOVES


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
