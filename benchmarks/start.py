"""Time the start, from the command to three finished maps in Chromium.

python -m benchmarks.start

This does without Playwright, whose debugger makes V8 parse Plotly several times over as it loads.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tests.driving import Server
from tests.services import free_port

from .page import WINDOW, count
from .table import print_header, print_time

STARTS = (
    ("first, compiling the kernels", "usual", 25),
    *((f"later, {turn} of 6", "usual", 5) for turn in range(1, 7)),
    ("later, in a new browser profile", "new", 5),
)
OPTIONS = (
    "--headless --no-first-run --enable-unsafe-swiftshader --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe "
    f"--window-size={WINDOW['width']},{WINDOW['height']}"
).split() + ["--no-sandbox"] * (os.geteuid() == 0)
PIPES = 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1'  # it listens on 3 and answers on 4


@contextmanager
def idle_tab(profile: Path) -> Iterator[Callable[..., Any]]:
    """A function that sends a DevTools command to a blank tab, and returns the result."""
    command = ["sh", "-c", PIPES, "sh", *OPTIONS, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
        pipes: Any = browser
        write, read = pipes.stdin.write, partial(pipes.stdout.read, 1)

        def call(session: str, method: str, **params: Any) -> Any:
            asked = {"id": 1, "sessionId": session, "method": method, "params": params}
            write(json.dumps(asked).encode() + b"\0")
            while "id" not in (answer := json.loads(bytes(iter(lambda: ord(read()), 0)))):
                pass
            return answer["result"]

        tab = call("", "Target.createTarget", url="about:blank")
        session = call("", "Target.attachToTarget", flatten=True, **tab)["sessionId"]
        time.sleep(3)  # for the browser to finish its own start
        try:
            yield partial(call, session)
        finally:
            call("", "Browser.close")


def wait_until(tab: Callable[..., Any], condition: str) -> None:
    deadline = time.perf_counter() + 90
    while not tab("Runtime.evaluate", expression=condition)["result"]["value"]:
        if time.perf_counter() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.05)


def main() -> None:
    print_header("case", "what", "time", "target", "verdict")
    port = free_port()  # a browser keeps its copy of scripts by port
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for what, profile, target in STARTS:
            with idle_tab(Path(folder, profile)) as tab:
                began = time.perf_counter()
                with Server(Path(folder, "home"), port=port, NUMBA_CACHE_DIR=folder) as server:
                    tab("Page.navigate", url=server.url)
                    wait_until(tab, count(".panel[data-state=done]", 3))
                    print_time("start", what, time.perf_counter() - began, target)
                    wait_until(tab, count(".survey:not(:empty)", 3))


if __name__ == "__main__":
    main()
