// What the pointer and the tool buttons do to a map.

import { enclosed, nearest } from "./geometry.mjs";
import { viewOf } from "./viewport.mjs";

const REACH = 12; // pixels from the pointer within which a row counts as under it

export function listen(map) {
  const { box, plot, linked } = map;
  let pressed = null;

  const rowAt = ({ clientX, clientY }) => {
    const { left, top } = box.getBoundingClientRect(), { viewport } = map;
    const [x, y] = viewport.toMap(clientX - left, clientY - top);
    return nearest(map.points, x, y, REACH * viewport.unit, map.shown);
  };

  box.addEventListener("pointermove", (event) => event.buttons || linked.hover(rowAt(event), event));
  box.addEventListener("pointerenter", () => map.moving && map.draw());
  box.addEventListener("pointerleave", () => linked.hover(null));
  box.addEventListener("pointerdown", (down) => {
    pressed = down;
    map.dragged = false;
    linked.hover(null);
    const turning = map.activeTool === "turn", { yaw, pitch } = map.direction;
    const dragged = (event) => [event.clientX - down.clientX, event.clientY - down.clientY];
    // Plotly covers the page during a drag, so the rest of it is heard on the document.
    const drag = new AbortController(), { signal } = drag;
    document.addEventListener("pointermove", (event) => {
      if (!turning) return;
      const [across, along] = dragged(event);
      map.face({ yaw: yaw + across / 120, pitch: pitch + along / 120 });
      map.sketch();
    }, { signal });
    document.addEventListener("pointerup", (event) => {
      drag.abort();
      if (turning) map.draw();
      if (Math.hypot(...dragged(event)) < 3 && !event.button && !map.dragged) linked.click(rowAt(event));
    }, { signal });
  }, { capture: true });

  plot.on("plotly_selecting", () => (map.dragged = true));
  plot.on("plotly_selected", (event) => {
    const { lassoPoints, range } = event ?? {};
    if (!lassoPoints && !range) return;
    const corners = lassoPoints ?? {
      x: [0, 1, 1, 0].map((end) => range.x[end]),
      y: [0, 0, 1, 1].map((end) => range.y[end]),
    };
    const mask = enclosed(map.points, corners.x, corners.y, map.shown);
    const before = pressed.shiftKey && linked.selection;
    // Plotly is still finishing its own outline when it tells of the selection.
    setTimeout(() => linked.select(before ? mask.map((inside, row) => inside | before[row]) : mask));
  });
  plot.on("plotly_doubleclick", () => setTimeout(() => map.reset()));

  const follow = (redraw) => (change) => {
    const range = (axis) => [0, 1].map((end) => change[`${axis}.range[${end}]`]);
    if (range("xaxis")[0] === undefined || range("yaxis")[0] === undefined) return;
    map.zoom = viewOf(range("xaxis"), range("yaxis"));
    if (map.crowded || map.moving) redraw();
    else map.mark();
  };
  plot.on("plotly_relayouting", follow(() => map.sketch()));
  plot.on("plotly_relayout", follow(() => setTimeout(() => map.draw())));

  map.panel.querySelector(".tools").addEventListener("click", ({ target }) => {
    const tool = target.dataset.use;
    if (!tool) return;
    if (tool === "reset") return map.reset();
    map.tool = tool;
    map.draw();
  });
}
