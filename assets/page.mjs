// The glue between Dash and the maps. Each export is a callback named in a component's file.

import { packMask, unpackMask } from "./arrays.mjs";
import { Follower } from "./follower.mjs";
import { Linked } from "./linked.mjs";
import { setPart, setProps } from "./props.mjs";
import { Sweep } from "./sweep.mjs";
import { acceptDropsAndPastes, chooser, sender } from "./upload.mjs";
import { post } from "./watcher.mjs";

const followers = new Map(); // by panel element
const sweeper = new Sweep();
let current = null; // the keys of the dataset on show, and its linked maps

addEventListener("pagehide", () => [sweeper, ...followers.values()].forEach((each) => each.leave()));

const isCurrent = ({ workspace, dataset }) =>
  current?.view.workspace === workspace && current.view.dataset === dataset;

/** Dash may run a callback before React has put its components in the document. */
async function mounted(id) {
  for (let tries = 0; !(document.getElementById(id) && window.Plotly) && tries < 3000; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return document.getElementById(id);
}

function dropPanels(unwanted) {
  for (const [panel, follower] of followers) {
    if (!unwanted(panel)) continue;
    follower.leave();
    followers.delete(panel);
    current.linked.remove(panel);
  }
}

/** Tell Dash what the user has selected or clicked. */
function report(linked, view) {
  const reveal = (byTable) => byTable || document.querySelector("#grid")?.checkVisibility() || setProps("tabs", { value: "selection" });
  linked.addEventListener("select", ({ detail: byTable }) => {
    const { selection, selected: count } = linked;
    setProps("selection", { data: selection && { bits: packMask(selection), count, view } });
    if (!byTable) setProps("only-selected", { checked: count > 0 });
    if (count) reveal(byTable);
  });
  linked.addEventListener("focus", () => {
    setProps("focus", { data: linked.focus && { row: linked.focus.row, view } });
    if (linked.focus) reveal();
  });
}

export function open(view) {
  if (!view || isCurrent(view)) return;
  if (current) {
    dropPanels(() => true);
    current.linked.close();
    for (const store of ["selection", "focus"]) if (current.linked[store]) setProps(store, { data: null });
    for (const id of ["keep", "only-selected"]) if (document.getElementById(id).checked) setProps(id, { checked: false });
    if (document.getElementById("find").value) setProps("find", { value: "" });
  }
  current = { view, linked: new Linked(view, (row) => post("api/row", { view, row })) };
  report(current.linked, view);
  history.replaceState(null, "", `?w=${view.workspace}`);
}

export async function follow(values, { element, key, view }, ids) {
  const panel = await mounted(element);
  if (!panel || !isCurrent(view)) return;
  const address = { view, panel: key };
  if (!followers.has(panel)) {
    const finished = (settings) => setPart({ type: "done", panel: key }, { data: { ...address, settings } });
    followers.set(panel, new Follower(current.linked.mapIn(panel), address, finished));
  }
  const settings = ids.map(({ name }, i) => [name, values[i] === "" ? null : (values[i] ?? null)]);
  const typing = document.activeElement.matches(".more input[inputmode]");
  followers.get(panel).follow(Object.fromEntries(settings), typing);
}

export function dropRemovedPanels(homes) {
  dropPanels((panel) => !homes.some(({ element }) => element === panel.id));
}

export async function colour({ view, colouring, element, legend }) {
  const panel = element && (await mounted(element));
  if (!isCurrent(view)) return;
  const box = panel?.querySelector(".legend") ?? document.getElementById("legend");
  box.replaceChildren();
  current.linked.colour(colouring, (legend || !panel) && box, panel);
  if (!panel) sweeper.recolour();
}

export async function sweep(plan) {
  sweeper.clear();
  const { turn } = sweeper;
  const cells = plan && (await Promise.all(plan.grid.map((_, index) => mounted(`${plan.name}-${index}`))));
  if (cells && turn === sweeper.turn && isCurrent(plan.view)) sweeper.fill(plan, cells, current.linked);
}

export function annotate(arrows, { element }) {
  const map = current.linked.maps.get(document.getElementById(element));
  if (!map || !(arrows.length || map.arrows.length)) return;
  map.arrows = arrows;
  map.draw();
}

export async function select(asked) {
  if (asked && !isCurrent(asked.view)) return;
  const { linked } = current;
  await linked.select(asked && unpackMask(asked.bits, linked.rows));
  if (linked.selected === 1) linked.click(linked.selection.indexOf(1));
}

export const clearSelection = () => select(null);

export function markNeighbours(marks) {
  if (marks && isCurrent(marks.view) && marks.row === current.linked.focus?.row) current.linked.setFocus(marks);
}

export function clickCell(cell) {
  if (!cell) return;
  const { linked } = current, row = Number(cell.rowId);
  if (cell.colId !== "selected") return linked.click(row);
  const mask = linked.selection?.slice() ?? new Uint8Array(linked.rows);
  mask[row] ^= 1;
  linked.select(mask, true);
}

export async function reloadGrid(_, onlySelected) {
  if (!document.querySelector("#grid .ag-root")) return;
  const grid = await dash_ag_grid.getApiAsync("grid");
  grid.setRowCount(Math.max(grid.getDisplayedRowCount(), 1), false);
  grid.refreshInfiniteCache();
}

function uploadsTo(store, limit) {
  const arrived = (data) => setProps(store, { data: { ...data, at: Date.now() } });
  return sender(limit, {
    progress(share) {
      setProps("busy", { hidden: false });
      setProps("busy-text", { children: `Uploading: ${Math.round(100 * share)}%` });
      setProps("busy-bar", { value: share });
    },
    done: (upload) => arrived({ upload }),
    failed: (error) => arrived({ error }),
  });
}

export async function acceptUploads(limit) {
  const box = await mounted("upload"), send = uploadsTo("uploaded", limit);
  const input = chooser(box, send);
  box.querySelector("button").onclick = () => input.click();
  acceptDropsAndPastes(send);
  chooser(await mounted("guests"), uploadsTo("guests-uploaded", limit));
}

export const chooseGuests = (clicks) => clicks && document.querySelector("#guests input").click();
