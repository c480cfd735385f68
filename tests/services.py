"""Real Redis and Dask processes on loopback, which a test can kill and start again."""

import os
import shutil
import socket
import sys
import time

import psutil
import pytest

DASK = [sys.executable, "-m", "dask"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came to pass."
        time.sleep(0.05)
    return result


class Service:
    def __init__(self, folder, command, port=None):
        self.folder, self.command, self.port = folder, list(map(str, command)), port
        self.start()

    def start(self):
        with (self.folder / "services.log").open("a") as log:
            self.process = psutil.Popen(self.command, cwd=self.folder, stdout=log, stderr=log)
        until(lambda: not self.port or self._listens())

    def kill(self):
        if self.process.poll() is None:
            for process in [self.process, *self.process.children(recursive=True)]:
                process.kill()
        self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def redis(folder):
    if not shutil.which("redis-server") and not os.environ.get("CI"):
        pytest.skip("NO CLUSTER TESTS: install redis-server.")
    port = free_port()
    return Service(
        folder, ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], port
    )


def scheduler(folder):
    port = free_port()
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    return Service(folder, [*DASK, "scheduler", "--port", port, *local], port)


def workers(folder, address):
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    return Service(folder, [*DASK, "worker", address, "--nworkers", 2, "--nthreads", 1, *local])
