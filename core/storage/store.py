"""Everything under one home folder, as the web process and the workers both see it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ..errors import InputError
from .cache import Results, cache_bytes
from .datasets import Datasets
from .home import private_folder
from .recipe import Recipe
from .uploads import Uploads
from .workspaces import Workspaces


class Store:
    def __init__(self, home: Path) -> None:
        self.home = private_folder(home)
        self.uploads = Uploads(home / "uploads")
        self.workspaces = Workspaces(home / "workspaces")
        derived, share = private_folder(home / "cache"), cache_bytes() // 2
        self.results = Results(derived / "results", share)
        self.datasets = Datasets(derived / "datasets", self.uploads, share)

    @contextmanager
    def trying(self, recipe: Recipe) -> Iterator[None]:
        """Around the first opening of an upload: one that cannot be opened is not kept."""
        try:
            yield
        except InputError:
            if recipe.upload and not self.workspaces.any_uses(recipe.upload):
                self.uploads.discard(recipe.upload)
            raise

    def __reduce__(self) -> tuple:
        """A store travels to a worker as its path."""
        return store_at, (self.home,)


@cache
def store_at(home: Path) -> Store:
    return Store(home)
