"""Prepared datasets, as files that every process maps into memory and none copies."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import joblib
import numpy as np

from ..digging import restricted
from ..preparing import Dataset, prepare, with_guests
from ..reading import Table, read, read_like
from .arrays import Arrays
from .cache import code_version
from .home import private_folder, replacing
from .recipe import Recipe, example_named
from .uploads import Uploads


class Datasets:
    def __init__(self, folder: Path, uploads: Uploads, arrays: Arrays, limit: int) -> None:
        self._folder, self._uploads, self._limit = private_folder(folder), uploads, limit
        self._arrays = arrays

    def has(self, recipe: Recipe) -> bool:
        try:
            os.utime(self._path(recipe))  # so that it is the last to be evicted
            _mapped(self._path(recipe))
        except Exception:  # a damaged file fails in any way, and is made again like a missing one
            return False
        return True

    def make(self, recipe: Recipe) -> None:
        """Read and prepare the recipe's data, unless that has been done."""
        if self.has(recipe):
            return
        if recipe.guests:
            hosts = self.get(replace(recipe.whole, guests=None))
            guests = read_like(hosts.table, self._uploads.paths(recipe.guests), recipe.options)
            dataset = with_guests(hosts, guests, recipe.choices.missing_codes)
        else:
            dataset = prepare(self._read(recipe), recipe.choices)
        with replacing(self._path(recipe)) as draft:
            joblib.dump(dataset, draft)
        self._evict()

    def get(self, recipe: Recipe) -> Dataset:
        self.make(recipe)
        if recipe.subset:
            return _subset(self._path(recipe), self._arrays.path(recipe.subset))
        return _mapped(self._path(recipe))

    def discard(self, upload: str) -> None:
        _mapped.cache_clear()
        _subset.cache_clear()
        for path in self._folder.glob(f"*{upload}-*"):
            _delete(path)

    def _read(self, recipe: Recipe) -> Table:
        if recipe.upload:
            return read(self._uploads.paths(recipe.upload), recipe.options)
        return example_named(str(recipe.example))

    def _path(self, recipe: Recipe) -> Path:
        name = "-".join([*recipe.uploads, code_version(), recipe.whole.key])
        return self._folder / f"{name}.joblib"

    def _evict(self) -> None:
        """Delete the least recently used files beyond the limit, but never the newest."""
        files = [(path.stat(), path) for path in self._folder.glob("*.joblib")]
        files.sort(key=lambda file: -file[0].st_mtime)
        total = 0
        for age, (status, path) in enumerate(files):
            total += status.st_size
            if age and total > self._limit:
                _delete(path)


def _delete(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is still mapped
        path.unlink()


@lru_cache(maxsize=64)  # about one for each active user; each holds a few files open
def _mapped(path: Path) -> Dataset:
    return joblib.load(path, mmap_mode="r")


@lru_cache(maxsize=2)
def _subset(path: Path, rows: Path) -> Dataset:
    return restricted(_mapped(path), np.load(rows))
