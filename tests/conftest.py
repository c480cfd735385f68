import os
import shutil
import subprocess

import numpy as np
import polars as pl
import pytest
from driving import COMMAND, SHARED, Page, Server
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=30_000)
QUIET = ["--disable-background-networking", "--disable-component-update"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests stay in one process, where they share its fixtures."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))


@pytest.fixture(scope="session")
def browser():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        try:
            arguments = [*QUIET, "--enable-unsafe-swiftshader", "--disable-gpu"]
            launched = playwright.chromium.launch(executable_path=found, args=arguments)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"NO BROWSER TESTS: run `playwright install chromium`. {error.message}")
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "home") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def context(browser):
    """Shared, so that the browser fetches and compiles Plotly once."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as shared_context:
        yield shared_context


@pytest.fixture
def blank(context):
    """A page with nothing in it yet. Any error in its console fails the test."""
    with context.new_page() as tab:
        yield (page := Page(tab))
        assert page.errors == []
        if tab.url.startswith("http"):
            tab.evaluate("localStorage.clear()")
        tab.goto("about:blank")  # unlike closing, this lets the page stop its runs


@pytest.fixture(scope="session")
def kept_page(context):
    with context.new_page() as tab:
        yield Page(tab)
        tab.goto("about:blank")


@pytest.fixture
def app(kept_page, server):
    """The app, ready for a file. Tests share a tab, as loading one is slow."""
    kept_page.errors.clear()
    if not (kept_page.url.startswith(server.url) and kept_page.tidy()):
        kept_page.goto(server.url)
        kept_page.settle(1797)
        kept_page.untouched = True
    yield kept_page
    kept_page.untouched = False
    assert kept_page.errors == []


@pytest.fixture
def page(app):
    """The app on a new workspace of digits."""
    if not app.untouched:
        app.replace_panels(lambda: app.example("Handwritten digits"))
    app.settle(1797)
    return app


@pytest.fixture
def trees(app, groups_csv):
    """The app on a new workspace of `groups_csv`."""
    app.open(groups_csv, rows=120)
    return app


@pytest.fixture
def triptych(tmp_path):
    """Runs the command in the test's folder."""

    def run(*arguments, status=0):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "TRIPTYCH_HOME": str(tmp_path / "home")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("The real data files are not beside this checkout.")
    return SHARED


@pytest.fixture
def groups_csv(tmp_path):
    """120 rows in three groups that lie far apart, the first along `height`."""
    rng = np.random.default_rng(0)
    kinds = np.repeat(["ash", "birch", "cedar"], 40)
    values = rng.normal(size=(120, 4)) + np.repeat(12 * np.eye(3, 4), 40, axis=0)
    frame = pl.DataFrame(values, ["height", "girth", "spread", "age"], orient="row")
    names = pl.Series("name", [f"tree-{row:03}" for row in range(120)])
    frame.insert_column(0, names).with_columns(kind=kinds).write_csv(tmp_path / "trees.csv")
    return tmp_path / "trees.csv"
