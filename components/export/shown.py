"""What the menu and the recipe both need to know of the page."""

import re
from pathlib import PurePath

from ...core.errors import InputError
from ...core.jobs.run import Run
from ..view import Done, View


def finished_runs(view: View, dones: list[Done | None]) -> dict[str, Run]:
    if not (runs := view.runs(dones)):
        raise InputError("There is no finished map to export yet. Wait for one, and try again.")
    return runs


def file_stem(view: View) -> str:
    """Downloads are named after the data."""
    return "-".join(re.findall(r"\w+", PurePath(view.dataset.name).stem))[:60] or "triptych"
