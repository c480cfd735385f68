"""A real server, and a real browser's page on it, as a user would handle them."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import expect

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
COMMAND = [sys.executable, "-m", "triptych.app"]
PATIENCE_MS = 90_000  # enough to compile the kernels on a slow machine


class Server:
    def __init__(self, home, *arguments, port=0, **environment):
        self.home, self.log = home, Path(f"{home}.log")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "--no-browser", "--port", str(port), *map(str, arguments)],
                env={**os.environ, "TRIPTYCH_HOME": str(home), **environment},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"http://\S+?:(\d+)/\S*", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])

    def processes(self):
        """The web process, then all that it has started."""
        web = psutil.Process(self.process.pid)
        return [web, *web.children(recursive=True)]

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Page:
    """Adds the product's gestures to a Playwright page, and passes everything else on to it."""

    def __init__(self, tab):
        self.tab, self.errors = tab, []
        tab.set_default_timeout(30_000)
        tab.on("pageerror", lambda error: self.errors.append(error.stack))
        tab.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def panel(self, method):
        return self.locator(f".panel[data-method={method}]").first

    def settle(self, rows=None, panels=3):
        """Wait until this many panels show finished maps, of this many rows."""
        done = ".panel[data-state=done]" + (f"[data-rows='{rows}']" if rows else "")
        counted = "([done, panels]) => document.querySelectorAll(done).length === panels"
        self.wait_for_function(counted, arg=[done, panels], polling=50, timeout=PATIENCE_MS)

    def tidy(self):
        """Put away what an earlier test left open, and say whether that worked."""
        self.keyboard.press("Escape")
        self.evaluate(
            """() => {
                const set = dash_clientside.set_props;
                set("alert", {children: null});
                set("tabs", {value: "selection"});
                set("only-selected", {checked: false});
                set("recent", {data: []});
                document.body.dispatchEvent(new MouseEvent("mousedown", {bubbles: true}));
                scrollTo(0, 0);
            }"""
        )
        try:
            expect(self.locator("[role=dialog]:visible")).to_have_count(0, timeout=5000)
        except AssertionError:
            return False
        return True

    def replace_panels(self, action):
        old = self.locator(".panel").first.get_attribute("id")
        action()
        self.wait_for_selector(f"#{old}", state="detached", timeout=PATIENCE_MS)

    def open(self, *paths, rows, panels=3):
        self.replace_panels(lambda: self.upload(*paths))
        self.settle(rows, panels)

    def runs(self):
        return self.eval_on_selector_all(".panel", "all => all.map(panel => panel.dataset.run)")

    def rerun(self, method, action):
        """Do something that changes a panel's map, and wait for the new one."""
        panel = self.panel(method)
        before = panel.get_attribute("data-run")
        action()
        other = re.compile(f"^(?!{before})\\w+$")
        expect(panel).to_have_attribute("data-run", other, timeout=PATIENCE_MS)

    def slow_run(self):
        self.press("More t-SNE settings")
        self.get_by_label("Steps").fill("100000")
        expect(self.panel("tsne").locator("progress")).to_have_attribute(
            "value", re.compile(r"^0\.3"), timeout=PATIENCE_MS
        )
        self.keyboard.press("Escape")

    def nudge(self, slider, key="ArrowRight"):
        self.get_by_role("slider", name=slider, exact=True).first.press(key)

    def choose(self, label, option):
        self.get_by_role("combobox", name=label, exact=True).first.click()
        self.get_by_role("option", name=option, exact=True).click()

    def press(self, name, role="button"):
        self.get_by_role(role, name=name, exact=True).first.click()

    def upload(self, *paths):
        self.set_input_files("#upload input[type=file]", paths)

    def example(self, title):
        self.press("Examples")
        self.get_by_role("menuitem", name=title).click()

    def download(self, action):
        with self.expect_download() as waiting:
            action()
        return waiting.value.path()

    def export(self, item):
        self.press("Export")
        return self.download(lambda: self.press(item, "menuitem"))

    def spot(self, method, across, down):
        """A place on a map, given as shares of its width and height."""
        self.panel(method).locator(".map").scroll_into_view_if_needed()
        box = self.panel(method).locator(".map").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, method, *corners):
        self.mouse.move(*self.spot(method, *corners[0]))
        self.mouse.down()
        for corner in corners[1:]:
            self.mouse.move(*self.spot(method, *corner), steps=3)
        self.mouse.up()

    def lasso(self, method, left=0.15, top=0.05, right=0.55, bottom=0.6):
        """Select a box-shaped patch, and return how many rows it holds."""
        before = self.panel(method).get_attribute("data-selected")
        self.drag(method, (left, top), (right, top), (right, bottom), (left, bottom))
        expect(self.panel(method)).not_to_have_attribute("data-selected", before)
        return int(self.panel(method).get_attribute("data-selected"))

    def expect_selected(self, count):
        expect(self.locator(f".panel:not([data-selected='{count}'])")).to_have_count(0)

    def plot(self, method, expression):
        """Evaluate an expression about `plot`, the panel's Plotly element."""
        return self.panel(method).locator(".plot").evaluate(f"plot => {expression}")

    def points(self, method):
        pairs = "plot.data.flatMap(t => Array.from(t.x, (x, i) => [x, t.y[i]]))"
        return np.array(self.plot(method, pairs))

    def expect_plot(self, method, condition):
        selector = f".panel[data-method={method}] .plot"
        self.wait_for_function(
            f"(plot => {condition})(document.querySelector('{selector}'))", polling=50
        )

    def on_a_point(self, method):
        """Where on the screen one of a map's points is."""
        self.panel(method).locator(".map").scroll_into_view_if_needed()
        return self.plot(
            method,
            """{
                const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
                const {x, y} = plot.data.find(trace => trace.x.length);
                return [box.x + xaxis._offset + xaxis.l2p(x[0]),
                        box.y + yaxis._offset + yaxis.l2p(y[0])];
            }""",
        )
