"""A user of a server on this machine, who makes the requests that the page would."""

import json
import secrets
import time
from pathlib import Path
from typing import Any

import numpy as np
import requests
from triptych.components.wire import unpacked
from triptych.core.storage.recipe import Recipe
from triptych.core.storage.store import Store
from triptych.core.storage.workspace import Workspace


class User:
    def __init__(self, url: str, store: Store, file: Path, rows: int) -> None:
        self._url, self._web = url, requests.Session()
        self._name, self._turn = secrets.token_hex(8), 0
        with file.open("rb") as content:
            sent = self._web.post(f"{url}api/uploads", files={"files": content}).json()
        store.workspaces.save(workspace := Workspace(Recipe(upload=sent["upload"])))
        self.view = {
            "workspace": workspace.id,
            "dataset": workspace.recipe.key,
            "rows": rows,
            "guests": 0,
        }

    def map(self, panel: str, settings: dict[str, Any]) -> np.ndarray:
        """Follow a run's frames to its map."""
        self._turn += 1
        asked: Any = {"watcher": self._name, "turn": self._turn, "view": self.view}
        answer: dict[str, Any] = {"frame": 0}
        while not answer.get("done"):
            sent = asked | {
                "panel": panel,
                "settings": settings,
                "after": answer["frame"],
                "keep": True,
            }
            answer = self._web.post(f"{self._url}api/frame", json=sent).json()
            if not answer.keys() & {"frame", "done"}:
                raise RuntimeError(answer)
        return np.column_stack([unpacked(axis) for axis in answer["axes"]])

    def read_scores(self, panel: str, settings: dict[str, Any], until: float) -> bool:
        """Ask for what stands under a map, until it has all come or the user moves on."""
        done = {"panel": panel, "settings": settings, "view": self.view}
        waiting = ["scores", "survey"]
        while waiting and time.perf_counter() < until:
            waiting = [kind for kind in waiting if not self._called_back(kind, panel, done)]
            time.sleep(0.2 if waiting else 0)
        return "scores" not in waiting

    def _called_back(self, kind: str, panel: str, done: dict[str, Any]) -> bool:
        pattern = json.dumps({"panel": ["MATCH"], "type": kind}, separators=(",", ":"))
        call: dict[str, Any] = {
            "output": f"{pattern}.children",
            "outputs": {"id": {"panel": panel, "type": kind}, "property": "children"},
            "inputs": [{"id": {"panel": panel, "type": "done"}, "property": "data", "value": done}],
            "changedPropIds": [],
        }
        answer = self._web.post(f"{self._url}_dash-update-component", json=call)
        answer.raise_for_status()
        if '"alert"' in answer.text:
            raise RuntimeError(answer.text)
        return answer.status_code == 200
