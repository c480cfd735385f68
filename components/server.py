"""The Dash app on a production WSGI server."""

import logging
import os
import secrets
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import waitress
from flask import Flask

from ..core.errors import InputError
from ..core.reading import Limits
from . import guard
from .front import front_of

THREADS = 128  # most of them sleep, holding a request open until its run has a new frame
FILES_AT_THE_LIMIT = 4  # in one upload


class Server:
    def __init__(self, build: Callable[[str], Flask], host: str, port: int, prefix: str) -> None:
        """Listen at once, while another thread calls `build(prefix)` for the dashboard."""
        token = os.environ.get("TRIPTYCH_TOKEN")
        if not token and (prefix or not guard.is_loopback(host)):  # a proxy lets others in too
            token = secrets.token_urlsafe(24)
        prefix = f"/{prefix.strip('/')}".rstrip("/")
        listener = _listen(host, port)
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        query = f"?token={quote(token)}" if token else ""
        self.url = f"http://{shown}:{listener.getsockname()[1]}{prefix}/{query}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = waitress.create_server(
            front_of(ThreadPoolExecutor(1).submit(build, prefix), token),
            url_prefix=prefix,  # a proxy may strip it or leave it
            sockets=[listener],
            threads=THREADS,
            connection_limit=1000,
            asyncore_use_poll=True,  # select() fails beyond 1,024 open files
            recv_bytes=1 << 20,
            max_request_body_size=FILES_AT_THE_LIMIT * Limits.from_environment().file_bytes + 10**7,
        )

    def run(self) -> None:
        """Serve until Ctrl-C."""
        self._server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --port."
        ) from None
