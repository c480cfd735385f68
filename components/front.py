"""What every request meets first: the guard, the static files, and the top of the page.

None of it needs Dash, which takes a second to import. So while the dashboard is being built, a
browser can already load Plotly and start WebGL, which take as long.
"""

from collections.abc import Iterator
from concurrent.futures import Future

from flask import Flask, Response, request, send_file

from . import guard
from .browser_files import ASSETS, PLOTLY

STYLES = "\n".join(
    f'<link rel="stylesheet" href="assets/{sheet.name}">' for sheet in sorted(ASSETS.glob("*.css"))
)
TOP = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Triptych</title>
<link rel="icon" href="assets/icon.svg">
{STYLES}
<script src="vendor/plotly.js" id="plotly" async></script>
<script src="assets/load.js"></script>
<script src="assets/patience.js"></script>
</head>
<body>
"""
MEANWHILE = '<script src="assets/meanwhile.mjs" type="module" async></script>\n'


def front_of(dashboard: Future[Flask], token: str | None) -> Flask:
    front = Flask(__name__, static_folder=ASSETS)
    guard.protect(front, token)

    @front.before_request
    def pass_on() -> Flask | None:
        return None if request.endpoint else dashboard.result()

    @front.get("/vendor/plotly.js")
    def plotly() -> Response:
        return send_file(PLOTLY)

    @front.get("/")
    def page() -> Flask | Response:
        if dashboard.done():
            return dashboard.result()
        environ = request.environ

        def parts() -> Iterator[str]:
            yield TOP + MEANWHILE
            whole = Response.from_app(dashboard.result(), environ)
            yield whole.get_data(as_text=True).removeprefix(TOP)

        return Response(parts())

    return front
