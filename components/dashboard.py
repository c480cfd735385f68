"""The Dash app. It trusts its requests, so it belongs behind `front`."""

import dash
from flask import Flask

from ..core.jobs.board import Board
from ..core.jobs.crew import Crew
from ..core.jobs.desk import Desk
from ..core.storage.store import Store
from ..core.storage.workspace import Workspace
from . import alert, page, routes
from .front import TOP
from .view import Services


def create_app(store: Store, crew: Crew, first: Workspace, prefix: str) -> Flask:
    flask = Flask(__name__, static_folder=None)
    flask.config["SERVICES"] = Services(store, Board(store, crew), Desk(store, crew), first)
    flask.register_blueprint(routes.blueprint)
    dash._dash_renderer._set_react_version("19.2.4")  # what the Mantine components are built for
    app = dash.Dash(
        __name__,
        server=flask,  # type: ignore[arg-type]  # documented, but missing from Dash's hints
        requests_pathname_prefix=f"{prefix}/",
        routes_pathname_prefix="/",
        index_string=TOP + "{%css%}{%app_entry%}{%config%}{%scripts%}{%renderer%}</body></html>",
        include_assets_files=False,
        title="Triptych",
        update_title=None,
        suppress_callback_exceptions=True,  # panels come and go
        on_error=alert.on_error,
        shared_storage=None,
        enable_mcp=False,
    )
    app.layout = page.layout()
    return flask
