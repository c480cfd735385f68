"""The stored workspaces: a JSON file each, named by an id that cannot be guessed."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from .home import private_folder, replacing
from .workspace import Workspace


class Workspaces:
    def __init__(self, folder: Path) -> None:
        self._folder = private_folder(folder)
        self._lock = threading.RLock()

    def save(self, workspace: Workspace) -> None:
        with self._lock, replacing(self._path(workspace.id)) as draft:
            draft.write_text(json.dumps(workspace.as_json()))

    def load(self, name: str) -> Workspace:
        with self._lock:
            if not self.has(name):
                raise InputError("There is no workspace at this link.")
            return replace(Workspace.from_json(json.loads(self._path(name).read_text())), id=name)

    def has(self, name: str) -> bool:
        return bool(re.fullmatch(r"[0-9a-f]{32}", name)) and self._path(name).exists()

    @contextmanager
    def editing(self, name: str) -> Iterator[Workspace]:
        """Yield the workspace, and save what was done to it. Edits never overlap."""
        with self._lock:
            workspace = self.load(name)
            before = workspace.as_json()
            yield workspace
            if workspace.as_json() != before:
                self.save(workspace)

    def delete(self, workspace: Workspace) -> None:
        with self._lock:
            self._path(workspace.id).unlink(missing_ok=True)

    def unused(self, names: set[str]) -> set[str]:
        """Those of these uploads and arrays that no workspace mentions."""
        with self._lock:
            for path in self._folder.glob("*.json"):
                names = names - set(re.findall(r"[0-9a-f]{32}", path.read_text()))
        return names

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
