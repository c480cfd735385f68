"""`triptych.show`: the dashboard on data that is already in Python."""

import atexit
import os
import re
import subprocess
import sys
import tempfile
import webbrowser
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from ..core.errors import InputError
from ..core.exports.coordinates import coordinates
from ..core.jobs.questions import map_of
from ..core.jobs.run import panel_run
from ..core.preparing import Choices
from ..core.reading.names import unique
from ..core.storage.home import default_home
from ..core.storage.recipe import Recipe
from ..core.storage.store import Store, store_at
from ..core.storage.workspace import Workspace


class Handle:
    """A dashboard on show. Each property gives its state now; rows count from 0 in the data."""

    def __init__(self, store: Store, workspace: str, url: str) -> None:
        self._store, self._workspace, self.url = store, workspace, url

    @property
    def selection(self) -> np.ndarray:
        """The positions of the selected rows."""
        rows = self._store.results.get(f"selection:{self._workspace}")
        return np.empty(0, int) if rows is None else rows

    @property
    def labels(self) -> pl.DataFrame:
        """A column for each label made in the page, and a line for each row."""
        workspace = self._store.workspaces.load(self._workspace)
        dataset = self._store.labelled(self._store.datasets.get(workspace.recipe), workspace)
        return pl.DataFrame([dataset.column(name) for name in workspace.labels])

    @property
    def coordinates(self) -> pl.DataFrame:
        """What a coordinates file holds, for the panels as they are set."""
        workspace = self._store.workspaces.load(self._workspace)
        dataset = self._store.labelled(self._store.datasets.get(workspace.recipe), workspace)
        runs = {
            key: panel_run(workspace.recipe, dataset.matrix, panel, panel.settings)
            for key, panel in workspace.panels.items()
        }
        return coordinates(
            dataset, {key: map_of(self._store, run).points for key, run in runs.items()}
        )

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 900px; border: 0"
        return f'<iframe src="{escape(self.url)}" title="Triptych" style="{style}"></iframe>'

    def __repr__(self) -> str:
        return f"<Triptych at {self.url}>"


def show(data: Any, *, label: str | None = None, browser: bool | None = None) -> Handle:
    """Open a pandas or Polars frame, an array or an AnnData, for as long as Python runs.

    In a notebook the page shows inline, and elsewhere in a browser tab. `browser` overrules that.
    """
    store = store_at(default_home())
    with tempfile.TemporaryDirectory() as folder:
        upload = store.uploads.store_paths([_written(data, Path(folder, "Python data"))])
    workspace = Workspace(Recipe(upload=upload, choices=Choices({label: "label"} if label else {})))
    with store.trying(workspace.recipe):
        store.datasets.make(workspace.recipe)
    store.workspaces.save(workspace)
    url = _server(store.home)
    handle = Handle(store, workspace.id, f"{url}{'&' if '?' in url else '?'}w={workspace.id}")
    in_notebook = "ipykernel" in sys.modules
    if not in_notebook if browser is None else browser:
        webbrowser.open(handle.url)
    elif in_notebook and browser is None:
        sys.modules["IPython.display"].display(handle)
    return handle


def _written(data: Any, stem: Path) -> Path:
    """As a file, the data is read by the same rules as any other, and outlives this process."""
    if hasattr(data, "write_h5ad"):
        data.write_h5ad(path := stem.with_suffix(".h5ad"), convert_strings_to_categoricals=False)
    elif isinstance(data, pl.DataFrame) or hasattr(data, "iloc"):
        frame = data if isinstance(data, pl.DataFrame) else _from_pandas(data)
        frame.write_parquet(path := stem.with_suffix(".parquet"))
    elif sparse.issparse(data):
        sparse.save_npz(path := stem.with_suffix(".npz"), data, compressed=False)
    elif (array := np.asarray(data)).dtype.kind in "biuf":
        np.save(path := stem.with_suffix(".npy"), array)
    else:
        raise InputError(
            f"Give a frame, an array of numbers or an AnnData, not {type(data).__name__}."
        )
    return path


def _from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column, since Polars' own conversion needs pyarrow."""
    if frame.index.name or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for name, (_, column) in zip(unique(list(map(str, frame.columns))), frame.items(), strict=True):
        plain = isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufM"
        cells = (
            column.to_numpy()
            if plain
            else column.astype(object).where(column.notna(), None).tolist()
        )
        columns.append(pl.Series(name, cells, strict=False))
    return pl.DataFrame(columns)


@cache
def _server(home: Path) -> str:
    """Start the one server, in a process of its own so that a busy notebook cannot stall it."""
    options = ["--no-browser", "--port", "0", "--parent", str(os.getpid())]
    process = subprocess.Popen(
        [sys.executable, "-m", "triptych.app", *options],
        env={**os.environ, "TRIPTYCH_HOME": str(home)},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # interrupting a cell must not end it
    )
    atexit.register(process.terminate)
    if not process.stdout or not (found := re.search(r"http://\S+", process.stdout.readline())):
        raise RuntimeError("Triptych's server did not start. Run `triptych` to see why.")
    return found[0]
