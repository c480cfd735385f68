"""Who does a job. Long jobs have workers of their own, so that they never hold up short ones."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass

from ..errors import InputError
from ..storage.store import Store
from .pool import LocalPool

CLUSTER_LANES = 32  # there the scheduler puts maps first


@dataclass
class Crew:
    short: Executor
    long: Executor
    lanes: int = 2  # questions of each length at once; the other workers stay free for maps
    awake: bool = False

    def doing(self, long: bool) -> Executor:
        return self.long if long else self.short

    def wake(self) -> None:
        """Start the workers for short jobs, without waiting for them."""
        if not self.awake:
            self.awake = True
            threading.Thread(target=self.short.submit, args=[int], daemon=True).start()


@contextmanager
def hired(store: Store, scheduler: str | None = None) -> Iterator[Crew]:
    """The workers of a Dask scheduler, or else processes on this machine."""
    if not scheduler:
        with LocalPool(store) as short, LocalPool(store, long=True) as long:
            yield Crew(short, long)
        return
    if not store.cache_url:
        raise InputError(
            "--scheduler needs --cache-url: workers hand their maps back through Redis."
        )
    from .cluster import Cluster, ClusterPool

    with Cluster(scheduler, store) as cluster:
        yield Crew(ClusterPool(cluster, long=False), ClusterPool(cluster, long=True), CLUSTER_LANES)
