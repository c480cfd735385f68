import os
from types import SimpleNamespace

import psutil
import pytest
import services
from distributed import Client
from driving import PATIENCE_MS, Server
from playwright.sync_api import expect
from redis import Redis
from services import until


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    with services.redis(folder) as redis, services.scheduler(folder) as scheduler:
        address, url = f"tcp://127.0.0.1:{scheduler.port}", f"redis://127.0.0.1:{redis.port}/0"
        with (
            services.workers(folder, address) as workers,
            Server(folder / "home", "--scheduler", address, "--cache-url", url) as server,
        ):
            yield SimpleNamespace(**locals())
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def server(team, kept_page):
    yield team.server
    kept_page.goto("about:blank")


def busy(team):
    """The addresses of the workers that are making maps."""
    with Client(team.address, set_as_default=False) as client:
        return {name for name, tasks in client.processing().items() if "make_map" in str(tasks)}


def test_dask_makes_the_same_maps_with_live_frames_stop_and_sweeps(
    page, team, triptych, groups_csv
):
    page.open(groups_csv, rows=120)
    expect(page.locator(".scores .meter")).to_have_count(6, timeout=PATIENCE_MS)
    triptych("embed", groups_csv, "--out", "maps.csv")
    assert (
        page.export("All rows as CSV").read_text() == groups_csv.with_name("maps.csv").read_text()
    )
    assert any(page.runs()[1].encode() in key for key in Redis.from_url(team.url).scan_iter())
    assert not (team.folder / "home" / "cache" / "results").exists()
    page.press("Sweep", "tab")
    expect(page.locator("#sweep .suggested")).to_have_count(1)

    page.example("Handwritten digits")
    page.settle(1797)
    page.slow_run()
    assert busy(team)
    page.press("Stop")
    until(lambda: not busy(team), 20)


def test_a_killed_worker_is_replaced_and_its_run_goes_on(page, team):
    page.slow_run()
    (victim,) = busy(team)
    with Client(team.address, set_as_default=False) as client:
        psutil.Process(client.run(os.getpid, workers=[victim])[victim]).kill()
    until(lambda: busy(team) - {victim})
    expect(page.panel("tsne")).to_have_attribute("data-state", "running")
    page.rerun("umap", lambda: page.nudge("Neighbours"))


def test_redis_gone_and_back(page, team):
    team.redis.kill()
    page.nudge("Perplexity")
    expect(page.panel("tsne")).to_contain_text("Redis, does not answer")
    team.redis.start()
    page.settle(1797)


def test_the_scheduler_gone_and_back(page, team):
    for service in (team.scheduler, team.workers):
        service.kill()
    page.nudge("Minimum distance")  # a map that no other test leaves in the cache
    expect(page.panel("umap")).to_contain_text("scheduler does not answer")
    for service in (team.scheduler, team.workers):
        service.start()
    page.settle(1797)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--scheduler", "tcp://127.0.0.1:1"], "--cache-url"), (["--cache-url", "x"], "redis://")],
)
def test_half_a_cluster_is_refused_with_the_remedy(triptych, options, cause):
    assert cause in triptych("--no-browser", "--port", 0, *options, status=2).stderr
