// What all maps of one dataset share, by row number: colours, selection, hover and focus.
// This needs Plotly and not Dash. It tells of changes by the events "select" and "focus".

import { unpack } from "./arrays.mjs";
import { drawLegend } from "./legend.mjs";
import { MapView } from "./map.mjs";
import { Tooltip } from "./tooltip.mjs";

const names = (colouring) => colouring && [colouring.title, ...colouring.groups.map(({ name }) => name)];

export class Linked extends EventTarget {
  maps = new Map(); // by panel element
  selection = null; // a mask of rows
  selected = 0;
  hovered = null;
  focus = null; // the clicked row and, once known, its true neighbours

  /** The last `guests` rows were placed. `describe(row)` resolves to what the tooltip shows. */
  constructor({ rows, guests }, describe) {
    super();
    this.rows = rows;
    this.firstGuest = rows - guests;
    this.tooltip = new Tooltip(describe);
    this.colouring = { groups: [{ colour: "#969696" }], codes: new Uint8Array(rows), hidden: new Set() };
  }

  mapIn(panel) {
    if (!this.maps.has(panel)) {
      this.maps.set(panel, new MapView(panel, this));
      Object.assign(panel.dataset, { rows: this.rows, selected: this.selected });
    }
    return this.maps.get(panel);
  }

  remove(panel) {
    this.maps.get(panel).remove();
    this.maps.delete(panel);
  }

  /** Colour all maps and fill `legend`; or, given a panel, colour that one in its own way. */
  colour(sent, legend, panel) {
    const before = panel ? this.mapIn(panel).ownColouring : this.colouring;
    const hidden = sent && String(names(before)) === String(names(sent)) ? before.hidden : new Set();
    const colouring = sent && { ...sent, codes: unpack(sent.codes), hidden };
    const draw = () => (panel ? this.mapIn(panel).draw() : this.draw());
    if (panel) this.mapIn(panel).ownColouring = colouring;
    else this.colouring = colouring;
    if (legend) drawLegend(legend, colouring, draw);
    if (colouring || before) draw();
  }

  /** `detail` is passed on to those who listen. */
  async select(mask, detail) {
    let count = 0;
    if (mask) for (let row = 0; row < mask.length; row++) count += mask[row];
    [this.selection, this.selected] = [count ? mask : null, count];
    await this.draw();
    for (const panel of this.maps.keys()) panel.dataset.selected = this.selected;
    this.dispatchEvent(new CustomEvent("select", { detail }));
  }

  /** A click on a row asks about it; one on the background lets go of everything. */
  click(row) {
    if (row === null && this.selection) this.select(null);
    this.setFocus(row === null ? null : { row });
    this.dispatchEvent(new Event("focus"));
  }

  setFocus(focus) {
    this.focus = focus;
    for (const map of this.maps.values()) map.mark();
  }

  hover(row, pointer) {
    this.tooltip.show(row, pointer);
    if (row === this.hovered) return;
    this.hovered = row;
    for (const map of this.maps.values()) map.mark();
  }

  draw() {
    return Promise.all(Array.from(this.maps.values(), (map) => map.draw()));
  }

  close() {
    for (const panel of this.maps.keys()) this.remove(panel);
    this.tooltip.box.remove();
  }
}
