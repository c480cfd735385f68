"""Time the page in Chromium, from each gesture to its painted result.

python -m benchmarks.page [digits] [10000] [70000] [1000000]
"""

import shutil
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright
from triptych.core.methods import METHODS, draw, resolve
from triptych.core.storage.store import Store

from tests.driving import Page, Server

from .cases import blends_table
from .table import print_header, print_row, print_time, verdict

SLIDERS = {"Perplexity": "tsne", "Neighbours": "umap", "Minimum distance": "umap"}
SLIDER_TARGETS = {1797: 0.6, 10_000: 1.2, 70_000: 6}
WINDOW: Any = {"width": 1440, "height": 900}
PAUSE_MS = 1500  # between gestures, as a person looks at the result

# Resolves to the seconds from the next key, click or file until each condition has been painted.
STOPWATCH = """conditions => {
    let began;
    for (const kind of ["keydown", "pointerup", "change"])
        addEventListener(kind, (event) => (began ??= event.timeStamp), {capture: true, once: true});
    const painted = async (holds) => {
        while (!(began && holds())) await new Promise((resolve) => setTimeout(resolve, 8));
        await new Promise(requestAnimationFrame);
        return (performance.now() - began) / 1000;
    };
    window.times = Promise.all(conditions.map((code) => painted(new Function(`return ${code}`))));
}"""


def count(selector: str, least: int = 1) -> str:
    return f"document.querySelectorAll({selector!r}).length >= {least}"


def timed(page: Any, gesture: Callable[[], object], *conditions: str) -> list[float]:
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate(STOPWATCH, list(conditions))
    gesture()
    return page.evaluate("window.times")


def moved(page: Any, slider: str, key: str) -> list[float]:
    """Seconds until the points move, and until the map is finished."""
    panel, run = (
        f"[data-method={SLIDERS[slider]}]",
        page.panel(SLIDERS[slider]).get_attribute("data-run"),
    )
    done = count(f"{panel}[data-state=done]:not([data-run='{run}'])")
    page.panel(SLIDERS[slider]).locator(".raster").evaluate("canvas => (canvas.width = 1)")
    moving = f"{done} || document.querySelector('{panel} .raster').width > 1"
    return timed(page, lambda: page.nudge(slider, key), moving, done)


def sliders(page: Any, rows: int) -> None:
    case, repeats = f"{rows:,} rows", 5 if rows <= 70_000 else 1
    for slider in SLIDERS:
        first, last = zip(*(moved(page, slider, "ArrowLeft") for _ in range(repeats)), strict=True)
        if rows >= 70_000:
            print_time(case, f"{slider}: points move", median(first), 1 if rows == 70_000 else None)
        print_time(case, f"{slider}: finished", median(last), SLIDER_TARGETS.get(rows))
        seen = median(moved(page, slider, "ArrowRight")[1] for _ in range(repeats))
        print_time(case, f"{slider}: seen before", seen, 0.25 if rows == 1797 else None)


def questions(page: Any, rows: int) -> None:
    case = f"{rows:,} rows"
    corners = (0.1, 0.1), (0.55, 0.1), (0.55, 0.6), (0.1, 0.6)
    selected = count(".panel:not([data-selected='0'])", 3)
    answers = selected, count("#differences table"), count("#verdict .verdict")
    lasso, features, judged = timed(page, lambda: page.drag("umap", *corners), *answers)
    print_time(case, "lasso, in all panels", lasso, 1)
    print_time(case, "lasso to ranked features", features)
    print_time(case, "lasso to verdict", judged)
    for tab, shown in (
        ("Quality", "#quality .js-plotly-plot"),
        ("Features", "#features table"),
        ("Table", "#grid [row-index='5'] .number"),
    ):
        print_time(case, f"{tab} tab", *timed(page, partial(page.press, tab, "tab"), count(shown)))
    if rows <= 10_000:
        (swept,) = timed(page, lambda: page.press("Sweep", "tab"), count(".cell.suggested"))
        print_time(case, "sweep of nine, scored", swept, 3 if rows == 1797 else None)
    page.press("Selection", "tab")
    page.mouse.click(*page.spot("umap", 0.99, 0.99))


def cost_of_frames(page: Any, home: Path) -> None:
    """A run that the page watches, against the same run in this process with nothing drawn."""
    store, ratios = Store(home), []
    workspace = store.workspaces.load(page.url.partition("w=")[2])
    matrix, method = store.datasets.get(workspace.recipe).matrix, METHODS["tsne"]
    for perplexity in range(20, 30):
        page.nudge("Perplexity", "PageDown" if perplexity == 20 else "ArrowRight")
        page.wait_for_timeout(200)
        page.settle()
        watched = store.results.get(page.panel("tsne").get_attribute("data-run")).seconds
        page.wait_for_timeout(4 * PAUSE_MS)
        given = store.workspaces.load(workspace.id).panels["tsne"].settings
        began = time.perf_counter()
        deque(draw(method, resolve(method, given, matrix), matrix, store.results), maxlen=0)
        ratios.append(watched / (time.perf_counter() - began))
    share = median(ratios[1:]) - 1
    print_row(
        f"{matrix.rows:,} rows",
        "frames slow a run by",
        f"{share:.0%}",
        "20%",
        verdict(cost=share <= 0.2),
    )


def dataset(context: Any, folder: Path, rows: int) -> None:
    with context.new_page() as tab, Server(folder / "home") as server:
        page = Page(tab)
        page.goto(server.url)
        page.settle()
        page.wait_for_function(count(".survey:not(:empty)", 3))
        if rows != 1797:
            blends_table(rows).write_parquet(file := folder / "rows.parquet")
            done = f".panel[data-rows='{rows}'][data-state=done]"
            stages = (
                count(done),
                count(done, 3),
                f"{count(done, 3)} && {count('.scores .meter', 6)}",
            )
            times = timed(page, lambda: page.upload(file), *stages)
            for what, seconds in zip(("first map", "three maps", "scores"), times, strict=True):
                print_time(f"{rows:,} rows", f"file to {what}", seconds)
        sliders(page, rows)
        questions(page, rows)
        if rows == 70_000:
            cost_of_frames(page, folder / "home")


def main() -> None:
    print_header("case", "what", "time", "target", "verdict")
    with sync_playwright() as playwright:
        launch = partial(
            playwright.chromium.launch_persistent_context,
            executable_path=shutil.which("chromium"),
            args=["--enable-unsafe-swiftshader", "--disable-background-networking"],
            viewport=WINDOW,
        )
        for case in sys.argv[1:] or ("digits", "10000", "70000", "1000000"):
            with (
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
                launch(Path(folder, "profile")) as context,
            ):
                dataset(context, Path(folder), 1797 if case == "digits" else int(case))


if __name__ == "__main__":
    main()
