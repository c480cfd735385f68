"""A run: one method, with one set of settings, on one dataset."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..matrix import Matrix, Metric
from ..methods import METHODS, Settings, Snapshot, draw, resolve, run_key
from ..storage.recipe import Recipe
from ..storage.store import Store


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    method: str
    settings: Settings  # checked, complete and capped
    metric: Metric  # the one by which its map is judged
    key: str

    @classmethod
    def of(cls, recipe: Recipe, matrix: Matrix, method: str, given: Mapping[str, Any]) -> "Run":
        settings = resolve(METHODS[method], given, matrix)
        key = run_key(METHODS[method], settings, matrix)
        return cls(recipe, method, settings, settings.get("metric", matrix.metric), key)

    def snapshots(self, store: Store) -> Iterator[Snapshot]:
        matrix = store.datasets.get(self.recipe).matrix
        return draw(METHODS[self.method], self.settings, matrix, store.results)


@dataclass(frozen=True)
class Frame:
    """What a worker tells the page about a run."""

    snapshot: Snapshot
    number: float  # later frames have higher numbers


@dataclass(frozen=True)
class Finished:
    snapshot: Snapshot
    seconds: float
