// The glue between Dash and the maps. Each export is a callback named in a component's file.

import { packMask, unpackMask } from "./arrays.mjs";
import { Linked } from "./linked.mjs";
import { Follower, post } from "./runs.mjs";
import { acceptFiles } from "./upload.mjs";

const { set_props: setProps } = window.dash_clientside;
const followers = new Map(); // by panel element
let current = null; // the keys of the dataset on show, and its linked maps

addEventListener("pagehide", () => followers.forEach((follower) => follower.leave()));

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

export function open(view) {
  if (!view || isCurrent(view)) return;
  dropPanels(() => true);
  current?.linked.close();
  const linked = new Linked(view.rows, (row) => post("api/row", { view, row }));
  current = { view, linked };
  history.replaceState(null, "", `?w=${view.workspace}`);
}

export async function follow(values, { element, key, view }, ids) {
  const panel = await mounted(element);
  if (!panel || !isCurrent(view)) return;
  if (!followers.has(panel)) {
    const finished = (data) => setProps({ type: "done", panel: key }, { data });
    followers.set(panel, new Follower(current.linked.mapIn(panel), { view, panel: key }, finished));
  }
  const settings = Object.fromEntries(ids.map(({ name }, i) => [name, values[i] === "" ? null : values[i]]));
  followers.get(panel).follow(settings);
}

export function colour({ view, shared }) {
  if (isCurrent(view)) current.linked.colour(shared, document.getElementById("legend"));
}

export async function acceptUploads(limit) {
  const arrived = (data) => setProps("uploaded", { data: { ...data, at: Date.now() } });
  acceptFiles(await mounted("upload"), limit, {
    progress(share) {
      setProps("busy", { hidden: false });
      setProps("busy-text", { children: `Uploading: ${Math.round(100 * share)}%` });
      setProps("busy-bar", { value: share });
    },
    done: (upload) => arrived({ upload }),
    failed: (error) => arrived({ error }),
  });
}
