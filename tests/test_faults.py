"""What goes wrong on a server that people share. test_cluster.py has Dask's and Redis's part."""

import re
import socket
import stat
import sys
import time

import psutil
import pytest
from driving import Page, Server
from playwright.sync_api import expect
from services import until
from triptych.core.jobs import NICENESS, NICER


@pytest.fixture(scope="module")
def server(tmp_path_factory, kept_page):
    with Server(tmp_path_factory.mktemp("faulty") / "home") as running:
        yield running
        kept_page.goto("about:blank")


def working(server):
    """The workers for long jobs that use the processor. Being nicest, they may get little of it."""

    def spent():
        times = (
            each.as_dict(["pid", "cpu_times"])
            for each in server.processes()[1:]
            if each.nice() >= NICENESS + NICER
        )
        return {each["pid"]: each["cpu_times"].user for each in times}

    try:
        before, _, after = spent(), time.sleep(1), spent()
        return [psutil.Process(pid) for pid in before if after.get(pid, 0) > before[pid] + 0.025]
    except psutil.NoSuchProcess:  # the pool is being replaced
        return working(server)


def test_a_run_that_keeps_losing_its_worker_is_given_up_and_a_closed_tab_s_work_stops(page, server):
    page.slow_run()
    progress = page.panel("tsne").locator("progress")
    for state in ("running", "failed"):
        worker, *others = until(lambda: working(server))
        worker.kill()
        psutil.wait_procs([worker, *others], 30)  # a pool ends with any of its workers
        expect(page.panel("tsne")).to_have_attribute("data-state", state)
    expect(page.panel("tsne").get_by_role("alert")).to_contain_text("lack of memory")
    page.rerun("umap", lambda: page.nudge("Neighbours"))
    page.press("Run again")
    expect(progress).to_have_attribute("value", re.compile(r"^0\.3"), timeout=60_000)
    page.goto("about:blank")
    until(lambda: not working(server), 12)  # before its silence would have stopped it


def test_a_dropped_connection_is_named_and_the_map_arrives_when_it_is_back(page):
    before = page.runs()
    page.context.set_offline(True)
    try:
        page.nudge("Perplexity")
        expect(page.panel("tsne")).to_contain_text("No answer from the server")
        page.choose("Colour by", "pixel_4_4")
    finally:
        page.context.set_offline(False)
    page.settle()
    page.expect_plot("pca", "plot.data.length > 10")
    assert page.runs()[1] != before[1]
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]


def test_two_tabs_on_one_workspace_keep_each_other_s_edits(trees):
    with trees.context.new_page() as tab:
        other = Page(tab)
        other.goto(trees.url)
        other.settle(120)
        for each, kind in ((other, "ash"), (trees, "birch")):
            each.get_by_label("Find").fill(kind)
            each.expect_selected(40)
            each.get_by_label("Name", exact=True).fill(f"my {kind}")
            each.press("Name them")
            expect(each.locator("#legend")).to_contain_text(f"my {kind} 40")
        expect(trees.locator("#legend")).to_contain_text("my ash 40")
        trees.press("Map the rest")
        trees.settle(80)
        other.nudge("Perplexity")
        expect(other.panel("tsne").get_by_role("alert")).to_contain_text("Reload the page")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a running process.")
def test_a_full_disk_is_named_loses_nothing_and_work_resumes(page, server, groups_csv):
    def allow(size):
        for process in server.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    expect(page.locator(".survey:not(:empty)")).to_have_count(3)
    allow(0)
    try:
        page.upload(groups_csv)
        expect(page.locator("#alert")).to_contain_text("could not read or write")
        page.nudge("Minimum distance")
        expect(page.panel("umap")).to_contain_text("Trying again")
    finally:
        allow(psutil.RLIM_INFINITY)
    page.settle(1797)
    runs = page.runs()
    page.reload()
    page.settle(1797)
    assert page.runs() == runs
    page.errors[:] = [error for error in page.errors if "500" not in error]


def test_a_server_killed_during_an_upload_keeps_none_of_it_and_its_state_is_private(
    tmp_path, groups_csv
):
    with Server(home := tmp_path / "home", groups_csv) as server:
        head = "POST /api/uploads HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(head.encode() + bytes(4_000_000))
            server.process.kill()
    assert [path.name for path in (home / "uploads").rglob("*.*")] == ["trees.csv"]
    assert not [path for path in home.rglob("*") if stat.S_IMODE(path.stat().st_mode) & 0o077]
