// Fills a sweep's thumbnails, one run at a time, so that a worker is always free for a slider.

import { bounds } from "./geometry.mjs";
import { setPart, setProps } from "./props.mjs";
import { paint } from "./raster.mjs";
import { pointSize } from "./traces.mjs";
import { viewOf, Viewport } from "./viewport.mjs";
import { Watcher } from "./watcher.mjs";

const SIZE = { clientWidth: 280, clientHeight: 280 };

export class Sweep extends Watcher {
  #drawn = new Map(); // each thumbnail's points, by its canvas

  clear() {
    this.leave();
    this.#drawn.clear();
    setProps("sweep-finished", { data: null });
  }

  /** `cells` are the buttons, one for each variation in `grid`. */
  async fill({ view, panel, settings, grid }, cells, linked) {
    this.linked = linked;
    cells.forEach((cell, index) => (cell.onclick = () => adopt(panel, grid[index])));
    const dones = grid.map((variation) => ({ view, panel, settings: { ...settings, ...variation } }));
    for (const [index, done] of dones.entries()) {
      let last;
      for await (last of this.frames(done, done.settings, false)) {
        if (last.axes) this.#paint(cells[index].querySelector("canvas"), last.axes);
      }
      if (last?.error) setPart({ type: "cell-scores", panel: index }, { children: last.error });
      if (!last?.done || !cells[index].isConnected) return;
      setPart({ type: "cell-done", panel: index }, { data: done });
    }
    setProps("sweep-finished", { data: dones });
  }

  recolour() {
    this.#drawn.forEach((axes, canvas) => this.#paint(canvas, axes));
  }

  #paint(canvas, [x, y]) {
    this.#drawn.set(canvas, [x, y]);
    const viewport = new Viewport(viewOf(bounds(x), bounds(y), 1.08), SIZE, { l: 0, r: 0, t: 0, b: 0 });
    paint(canvas, viewport, [x, y], this.linked.colouring, null, 0.8 * pointSize(x.length));
  }
}

function adopt(panel, variation) {
  for (const name in variation) setPart({ type: "setting", panel, name }, { value: variation[name] });
  document.getElementById("panels").scrollIntoView({ behavior: "smooth", block: "nearest" });
}
