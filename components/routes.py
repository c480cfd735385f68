"""The requests that bypass Dash: those that carry files or frames, or must answer at once."""

from importlib.resources import files
from typing import Any

from flask import Blueprint, request, send_file
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ..core.capping import capped
from ..core.jobs.run import Finished
from ..core.methods import METHODS
from . import alert, hover
from .map_figure import map_layout
from .view import View, board
from .wire import packed

blueprint = Blueprint("routes", __name__)


@blueprint.errorhandler(Exception)
def explain(error: Exception) -> tuple[dict[str, Any], int]:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 400
    return {"error": alert.message_for(error)}, 400 if isinstance(error, ValueError) else 500


@blueprint.get("/healthz")
def health() -> str:
    return "ok"


@blueprint.get("/vendor/plotly.js")
def plotly() -> Response:
    return send_file(str(files("plotly") / "package_data" / "plotly.min.js"))


@blueprint.post("/api/uploads")
def upload() -> dict[str, str]:
    arrived = request.files.getlist("files")
    return {"upload": board().store.uploads.store((f.filename or "", f.stream) for f in arrived)}


@blueprint.post("/api/row")
def row() -> dict[str, Any]:
    asked = request.get_json()
    return hover.card(View.of(asked["view"]), asked["row"])


@blueprint.post("/api/frame")
def frame() -> dict[str, Any]:
    """Make a panel's settings the ones that count, and answer with what there is to draw."""
    asked = request.get_json()
    view, panel, given = View.of(asked["view"]), asked["panel"], asked["settings"]
    run = view.run(panel, given)
    if board().watch(asked["watcher"], asked["turn"], run) and asked["first"]:
        with board().store.workspaces.editing(view.workspace.id) as workspace:
            workspace.panels[panel].settings = given
    news = board().next_frame(run, asked["after"])
    snapshot = news.snapshot
    answer = {"capped": " ".join(capped(METHODS[run.method], given, run.settings))}
    drawn: dict[str, Any] = {}
    if snapshot.points is not None:
        drawn["axes"] = [packed(axis, "f4") for axis in snapshot.points.T[:3]]
        drawn["layout"] = map_layout(run.settings, snapshot)
    if isinstance(news, Finished):
        return answer | drawn | {"done": True, "run": run.key}
    return (
        answer
        | drawn
        | {"frame": news.number, "stage": snapshot.stage, "progress": snapshot.progress}
    )


@blueprint.delete("/api/frame")
def stop() -> dict[str, Any]:
    asked = request.get_json()
    board().watch(asked["watcher"], asked["turn"], None)
    return {}
