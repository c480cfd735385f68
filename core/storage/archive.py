"""A workspace as one file: a zip of its JSON, its uploaded files and its arrays. No pickles."""

import json
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np

from ..errors import InputError
from ..reading import Limits
from .recipe import Recipe
from .store import Store
from .workspace import Workspace

SUFFIX = ".triptych"
MANIFEST = "workspace.json"
FOLDERS = {"upload": "files", "guests": "guests"}  # by the recipe's field


def write_archive(store: Store, workspace: Workspace, target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(workspace.as_json(), indent=1))
        for field, folder in FOLDERS.items():
            upload = getattr(workspace.recipe, field)
            for path in store.uploads.paths(upload) if upload else ():
                archive.write(path, f"{folder}/{path.parent.name}/{path.name}")
        for name in sorted(workspace.arrays):
            archive.write(store.arrays.path(name), f"arrays/{name}.npy")


def workspace_for(store: Store, recipe: Recipe) -> Workspace:
    """A new workspace on the recipe's data or, if that is an archive, the one in it."""
    paths = store.uploads.paths(recipe.upload) if recipe.upload else []
    if [path.suffix.lower() for path in paths] != [SUFFIX]:
        return Workspace(recipe)
    with store.trying(recipe):
        return _read_archive(store, paths[0])


def _read_archive(store: Store, path: Path) -> Workspace:
    """Put an archive's files and arrays in the store, and return its workspace under a new id."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            Limits.from_environment().check_unpacked(path.name, size)
            return _unpacked(store, archive)
    except InputError:
        raise
    except zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, AttributeError:
        raise InputError(f"{path.name} is damaged, or is not a Triptych workspace.") from None


def _unpacked(store: Store, archive: zipfile.ZipFile) -> Workspace:
    workspace = Workspace.from_json(json.loads(archive.read(MANIFEST)))
    for name in workspace.arrays:
        with archive.open(f"arrays/{name}.npy") as file:
            if store.arrays.store(np.load(file, allow_pickle=False)) != name:
                raise ValueError(name)
    for field, folder in FOLDERS.items():
        if not getattr(workspace.recipe, field):
            continue
        # The id comes from the files themselves, so an archive cannot name someone else's upload.
        members = sorted(name for name in archive.namelist() if name.startswith(f"{folder}/"))
        upload = store.uploads.store((name.split("/")[2], archive.open(name)) for name in members)
        workspace.recipe = replace(workspace.recipe, **{field: upload})  # type: ignore[arg-type]
    return workspace
