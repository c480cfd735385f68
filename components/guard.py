"""Who may use the server: this machine's own pages, or else whoever has the token."""

import ipaddress
import secrets
from urllib.parse import urlencode, urlsplit

from flask import Flask, redirect, request
from werkzeug import Response

COOKIE = "triptych_token"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def protect(app: Flask, token: str | None) -> None:
    @app.before_request
    def check() -> Response | None:
        if request.path == "/healthz":
            return None
        if request.method not in ("GET", "HEAD") and _cross_site():
            return _refusal("Another site may not write to Triptych.", 403)
        if token:
            return _check_token(token)
        # A foreign name that resolves to this machine would let its site read the answers.
        if not is_loopback(urlsplit(f"//{request.host}").hostname or ""):
            return _refusal("Triptych answers only to localhost unless it has a token.", 403)
        return None

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response


def _cross_site() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site != "same-origin"
    origin = request.headers.get("Origin")
    return origin is not None and urlsplit(origin).netloc != request.host


def _check_token(token: str) -> Response | None:
    def matches(offered: str | None) -> bool:
        return offered is not None and secrets.compare_digest(offered.encode(), token.encode())

    if matches(request.args.get("token")):
        # Trade it for a cookie, so that links copied from the address bar do not carry it.
        query = {name: value for name, value in request.args.items() if name != "token"}
        response = redirect(f"{request.script_root}{request.path}?{urlencode(query)}")
        response.set_cookie(
            COOKIE, token, path=f"{request.script_root}/", httponly=True, samesite="Lax"
        )
        return response
    bearer = request.authorization.token if request.authorization else None
    if matches(request.cookies.get(COOKIE)) or matches(bearer):
        return None
    return _refusal("Add ?token=… to the address, with the token that the server printed.", 401)


def _refusal(message: str, status: int) -> Response:
    return Response(message, status, mimetype="text/plain")
