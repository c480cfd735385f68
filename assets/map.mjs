// One panel's map: Plotly points at rest, a raster in motion or in a crowd.

import { element } from "./dom.mjs";
import { between, bounds, normalised, projected } from "./geometry.mjs";
import { listen } from "./gestures.mjs";
import { boxEdges, Marks } from "./marks.mjs";
import { paint } from "./raster.mjs";
import { ANCHOR, pointSize, traces } from "./traces.mjs";
import { viewOf, Viewport } from "./viewport.mjs";

const MOST_POINTS = 30_000; // beyond this many in view, WebGL points answer a lasso too slowly
const GLIDE_MS = 60;
const DIRECTION = { yaw: 0.45, pitch: 0.3 };
const CONFIG = { displayModeBar: false, scrollZoom: true, doubleClick: false, showTips: false,
  showAxisDragHandles: false };
const spares = []; // plots with no panel: WebGL contexts are few, and slow to make

export function makeSpare() {
  spares.push(element("div", { className: "plot" }));
  Plotly.newPlot(spares.at(-1), [{ ...ANCHOR }], { width: 10, height: 10 }, CONFIG);
}

export class MapView {
  axes = null; // the map's own two or three
  points = null; // the two on screen
  zoom = null; // a view, or null for the whole map
  direction = DIRECTION;
  tool = null; // the one chosen; else lasso in 2-D and turn in 3-D
  ownColouring = null;
  arrows = []; // Plotly annotations
  #turn = 0;

  constructor(panel, linked) {
    Object.assign(this, { panel, linked, box: panel.querySelector(".map") });
    this.canvas = this.box.appendChild(element("canvas", { className: "raster" }));
    this.plot = this.box.appendChild(spares.pop() ?? element("div", { className: "plot" }));
    this.marks = new Marks(this.box);
    this.resizes = new ResizeObserver(() => this.#resized());
    this.resizes.observe(this.box);
  }

  get colouring() { return this.ownColouring ?? this.linked.colouring; }
  get solid() { return this.axes.length > 2; }
  get crowded() { return this.points[0].length > MOST_POINTS; }
  get viewport() { return new Viewport(this.zoom ?? this.whole, this.box, this.layout.margin); }
  get activeTool() {
    return this.tool && (this.solid || this.tool !== "turn") ? this.tool : this.solid ? "turn" : "lasso";
  }

  shown = (row) => !this.colouring.hidden.has(this.colouring.codes[row]);

  /** Move to new positions. A `moving` frame is only painted; the last is handed to Plotly. */
  async show(axes, layout, moving) {
    const turn = ++this.#turn, from = this.points;
    // Without ticks, units are free: one size for every run lets a zoom outlive a new setting.
    this.axes = layout.xaxis.visible ? axes : normalised(axes);
    this.layout = layout;
    this.sides = this.axes.map(bounds);
    const radius = 0.46 * Math.hypot(...this.sides.map(([low, high]) => high - low));
    this.whole = this.solid ? viewOf([-radius, radius], [-radius, radius], 1.05) : viewOf(...this.sides, 1.1);
    this.moving = true;
    const to = projected(this.axes, this.direction);
    if (from && !this.crowded && !matchMedia("(prefers-reduced-motion)").matches) {
      for (const start = performance.now(); !document.hidden; ) {
        const share = (performance.now() - start + 16) / GLIDE_MS;
        if (share >= 1) break;
        this.points = between(from, to, share);
        this.sketch();
        await new Promise((resolve) => setTimeout(resolve, 12));
        if (turn !== this.#turn) return;
      }
    }
    this.points = to;
    if (!from && !this.plot.data) {
      this.sketch(); // Plotly's first drawing is slow to start
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (turn !== this.#turn) return;
    }
    this.moving = moving;
    await this.draw();
  }

  async draw() {
    if (!this.points) return;
    const { viewport, layout } = this;
    const rows = this.moving ? null : this.#rowsForPoints(viewport);
    this.panel.dataset.tool = this.activeTool;
    this.panel.dataset.dims = this.axes.length;
    if (rows) this.mark();
    else this.sketch();
    // While frames arrive, Plotly is needed only for gestures, and so only under the pointer.
    const frame = JSON.stringify([this.activeTool, viewport]);
    if (this.moving && this.plotted && (frame === this.plotted || !this.box.matches(":hover"))) return;
    const first = !this.plotted;
    this.plotted = frame;
    const data = rows ? traces(this.points, rows, this.colouring, this.linked) : [{ ...ANCHOR }];
    await Plotly.react(this.plot, data, {
      ...structuredClone(layout),
      width: this.box.clientWidth,
      height: this.box.clientHeight,
      dragmode: this.activeTool === "turn" ? false : this.activeTool,
      selections: [],
      annotations: structuredClone([...(layout.annotations ?? []), ...this.arrows]),
      xaxis: { ...layout.xaxis, range: viewport.xRange },
      yaxis: { ...layout.yaxis, range: viewport.yRange },
    }, CONFIG);
    if (!this.points) return;
    if (rows && !this.moving) this.box.dataset.drawn = "points";
    this.box.classList.add("plotted");
    if (first) listen(this);
  }

  /** Paint the points as they stand, without waiting for Plotly. */
  sketch() {
    const { viewport } = this, [x, y] = this.points;
    let inView = 0;
    for (let row = 0; row < x.length; row++) inView += viewport.holds(x[row], y[row]);
    paint(this.canvas, viewport, this.points, this.colouring, this.linked.selection, pointSize(inView));
    this.box.dataset.drawn = "raster";
    this.mark();
  }

  mark() {
    if (!this.points) return;
    const edges = this.solid ? boxEdges(this.sides, this.direction) : [];
    this.marks.draw(this.viewport, this.points, this.linked, edges);
  }

  /** Come to rest wherever the points are. */
  halt() {
    this.#turn++;
    this.moving = false;
    if (this.axes) this.face(this.direction);
    this.draw();
  }

  face(direction) {
    this.direction = direction;
    this.points = projected(this.axes, direction);
  }

  reset() {
    this.zoom = null;
    this.face(DIRECTION);
    this.draw();
  }

  remove() {
    this.#turn++;
    this.points = null;
    this.resizes.disconnect();
    this.plot.removeAllListeners?.();
    spares.push(this.plot);
  }

  /** The rows to draw as Plotly points, or null if they are too many. */
  #rowsForPoints(viewport) {
    const [x, y] = this.points, rows = [], { crowded } = this;
    for (let row = 0; row < x.length && rows.length <= MOST_POINTS; row++) {
      if ((!crowded || viewport.holds(x[row], y[row])) && this.shown(row)) rows.push(row);
    }
    return rows.length > MOST_POINTS ? null : rows;
  }

  #resized() {
    if (this.box.clientWidth && this.plotted) this.draw();
  }
}
