import signal
import socket
from urllib.request import urlopen

import psutil
import pytest
from driving import Server
from services import until


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_server_listens_on_loopback_and_leaves_no_process_behind(tmp_path, ending):
    with Server(tmp_path / "home") as server:
        assert server.url.startswith("http://127.0.0.1:")
        with urlopen(f"{server.url}healthz") as answer:
            assert (answer.status, answer.headers["Server"]) == (200, "waitress")
        until(lambda: len(server.processes()[1:]) >= 5)
        workers = server.processes()[1:]
        server.process.send_signal(ending)
        server.process.wait(30)
        alive = psutil.wait_procs(workers, timeout=30)[1]
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert "Traceback" not in server.log.read_text()


def test_a_port_in_use_is_named_with_the_remedy(triptych):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = triptych("--no-browser", "--port", taken.getsockname()[1], status=2)
    assert "in use" in done.stderr
    assert "--port" in done.stderr


def test_a_bad_file_stops_the_start_with_its_cause(triptych, tmp_path):
    (tmp_path / "empty.csv").touch()
    assert "empty.csv" in triptych("empty.csv", "--no-browser", "--port", 0, status=2).stderr


def test_behind_a_proxy_everything_is_asked_for_under_the_prefix_with_a_token(
    blank, tmp_path, groups_csv
):
    with Server(tmp_path / "home", "--prefix", "lab/maps") as server:
        root, asked = f"http://127.0.0.1:{server.port}", []
        assert server.url.startswith(f"{root}/lab/maps/?token=")
        for path in ("/lab/maps", ""):  # as from a proxy that leaves the prefix, or strips it
            assert blank.request.get(f"{root}{path}/healthz").status == 200
            assert blank.request.get(f"{root}{path}/_dash-layout").status == 401
        blank.on("request", lambda request: asked.append(request.url))
        blank.goto(server.url)
        blank.upload(groups_csv)
        blank.settle(120)
        assert "tree-000" in blank.export("All rows as CSV").read_text()
        assert [url for url in asked if url.startswith(root) and "/lab/maps/" not in url] == []
        blank.goto("about:blank")


def test_the_printed_link_carries_the_token_and_opens_the_page(blank, tmp_path):
    with Server(tmp_path / "home", TRIPTYCH_TOKEN="open sesame") as server:
        assert blank.request.get(f"http://127.0.0.1:{server.port}/_dash-layout").status == 401
        assert "sesame" not in blank.request.get(server.url).url
        assert blank.request.get(f"http://127.0.0.1:{server.port}/_dash-layout").status == 200
