"""A workspace is what a page shows: a dataset's recipe and a list of panels. Each is a JSON file."""

import json
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..methods import METHODS
from .home import private_folder, replacing
from .recipe import Recipe

FORMAT = 1


@dataclass
class Panel:
    method: str
    settings: dict[str, Any] = field(default_factory=dict)  # as asked for, before any capping


def _one_panel_a_method() -> dict[str, Panel]:
    return {name: Panel(name) for name in METHODS}


@dataclass
class Workspace:
    recipe: Recipe
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    panels: dict[str, Panel] = field(default_factory=_one_panel_a_method)  # by id, left to right
    colour_by: str | None = None


class Workspaces:
    def __init__(self, folder: Path) -> None:
        self._folder = private_folder(folder)
        self._lock = threading.RLock()

    def save(self, workspace: Workspace) -> None:
        with self._lock, replacing(self._path(workspace.id)) as draft:
            draft.write_text(json.dumps({"format": FORMAT, **asdict(workspace)}))

    def load(self, name: str) -> Workspace:
        with self._lock:
            if not re.fullmatch(r"[0-9a-f]{32}", name) or not self._path(name).exists():
                raise InputError("There is no workspace at this link.")
            stored = json.loads(self._path(name).read_text())
        if stored["format"] > FORMAT:
            raise InputError("A newer Triptych saved this workspace. Upgrade to open it.")
        panels = {key: Panel(**panel) for key, panel in stored["panels"].items()}
        return Workspace(Recipe.from_json(stored["recipe"]), name, panels, stored["colour_by"])

    @contextmanager
    def editing(self, name: str) -> Iterator[Workspace]:
        """Yield the workspace, and save what was done to it. Edits never overlap."""
        with self._lock:
            workspace = self.load(name)
            before = asdict(workspace)
            yield workspace
            if asdict(workspace) != before:
                self.save(workspace)

    def any_uses(self, upload: str) -> bool:
        return any(upload in path.read_text() for path in self._folder.glob("*.json"))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
