"""A workspace is what a page shows: a dataset's recipe and its panels. Each is a JSON file."""

import json
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..methods import METHODS
from .home import private_folder, replacing
from .recipe import Recipe

FORMAT = 1
MOST_PANELS = 6
IMPORTED = "imported"  # in place of a method, for coordinates that came with the data


@dataclass
class Panel:
    method: str
    settings: dict[str, Any] = field(default_factory=dict)  # as asked for, before any capping
    colour_by: str | None = None  # None: as the other panels
    source: list[str] = field(default_factory=list)  # of imported coordinates


def _one_panel_a_method() -> dict[str, Panel]:
    return {name: Panel(name) for name in METHODS}


@dataclass
class Workspace:
    recipe: Recipe
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    panels: dict[str, Panel] = field(default_factory=_one_panel_a_method)  # by id, left to right
    colour_by: str | None = None

    def add(self, panel: Panel) -> str:
        """Put a panel after the others, and return its id."""
        if len(self.panels) >= MOST_PANELS:
            raise InputError(f"There is room for {MOST_PANELS} panels. Remove one first.")
        names = (f"{panel.method}-{number}" for number in count(2))
        key = next(name for name in chain([panel.method], names) if name not in self.panels)
        self.panels[key] = panel
        return key

    def title(self, key: str) -> str:
        """The second t-SNE panel is "t-SNE 2"."""
        panel, number = self.panels[key], key.partition("-")[2]
        if panel.method == IMPORTED:
            return " × ".join(panel.source)
        return f"{METHODS[panel.method].title} {number}".strip()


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
