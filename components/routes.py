"""The requests that bypass Dash: those that carry files or frames, or must answer at once."""

import tempfile
from typing import Any

from flask import Blueprint, request, send_file
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ..core.capping import capped
from ..core.errors import InputError, OutageError
from ..core.jobs.desk import PendingError
from ..core.jobs.run import Finished
from ..core.methods import METHODS
from ..core.storage.archive import SUFFIX, write_archive
from . import alert, colour, hover
from .map_figure import map_layout
from .view import View, services
from .wire import packed

blueprint = Blueprint("routes", __name__)


@blueprint.app_errorhandler(PendingError)
@blueprint.errorhandler(PendingError)
def pending(_: PendingError) -> tuple[dict[str, Any], int]:
    """Answered by assets/patience.js, and read by a panel as a frame with nothing new in it."""
    return {"stage": "Reading the data", "progress": 0, "frame": 0}, 202


@blueprint.errorhandler(Exception)
def explain(error: Exception) -> tuple[dict[str, Any], int]:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 400
    if request.endpoint != "routes.frame":
        return {"error": alert.message_for(error)}, 400 if isinstance(error, InputError) else 500
    # Why a run cannot be made is an answer for its panel to show, not a fault of the request.
    passing = isinstance(error, OutageError | OSError)
    return {"outage" if passing else "error": alert.message_for(error)}, 200


@blueprint.get("/healthz")
def health() -> str:
    return "ok"


@blueprint.post("/api/uploads")
def upload() -> dict[str, str]:
    arrived = request.files.getlist("files")
    return {"upload": services().store.uploads.store((f.filename or "", f.stream) for f in arrived)}


@blueprint.get("/api/workspaces/<name>")
def archive(name: str) -> Response:
    store, file = services().store, tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    write_archive(store, store.workspaces.load(name), file)
    file.seek(0)
    return send_file(
        file, "application/zip", as_attachment=True, download_name=f"workspace{SUFFIX}"
    )


@blueprint.post("/api/row")
def row() -> dict[str, Any]:
    asked = request.get_json()
    view = View.of(asked["view"])
    return hover.card(view.dataset, colour.shown_column(view), asked["row"])


@blueprint.post("/api/frame")
def frame() -> dict[str, Any]:
    """Make a panel's settings the ones that count, and answer with what there is to draw."""
    asked = request.get_json()
    view, panel, given = View.of(asked["view"]), asked["panel"], asked["settings"]
    run = view.run(panel, given)
    if services().board.watch(asked["watcher"], asked["turn"], run) and asked["keep"]:
        with view.editing() as workspace:
            workspace.panels[panel].settings = given
    news = services().board.next_frame(run, asked["after"])
    snapshot = news.snapshot
    answer: dict[str, Any] = {}
    if method := METHODS.get(run.method):
        answer["capped"] = " ".join(capped(method, given, run.settings))
    if snapshot.points is not None:
        answer["axes"] = [packed(axis, "f4") for axis in snapshot.points.T[:3]]
        answer["layout"] = map_layout(run.settings, snapshot)
    if isinstance(news, Finished):
        return answer | {"done": True, "run": run.key}
    return answer | {"frame": news.number, "stage": snapshot.stage, "progress": snapshot.progress}


@blueprint.delete("/api/frame")
def stop() -> dict[str, Any]:
    asked = request.get_json()
    services().board.watch(asked["watcher"], asked["turn"], None)
    return {}
