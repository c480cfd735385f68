// What lies over a map: rings on the hovered and the clicked row, its true neighbours, a 3-D box.

import { projected } from "./geometry.mjs";

const SVG = "http://www.w3.org/2000/svg";

export class Marks {
  constructor(parent) {
    const svg = parent.appendChild(document.createElementNS(SVG, "svg"));
    svg.classList.add("marks");
    this.paths = {};
    for (const name of ["box", "threads", "neighbours", "focus", "hover"]) {
      this.paths[name] = svg.appendChild(document.createElementNS(SVG, "path"));
      this.paths[name].classList.add(name);
    }
  }

  draw(viewport, [x, y], { hovered, focus }, edges) {
    const at = (row) => viewport.toPixels(x[row], y[row]);
    const ring = (row, r) => `M${at(row)}m${-r},0a${r},${r} 0 1 0 0,-0.01z`;
    const near = focus?.neighbours ?? [];
    const shapes = {
      box: edges.map((ends) => `M${ends.map((end) => viewport.toPixels(...end)).join("L")}`),
      threads: near.map((row) => `M${at(focus.row)}L${at(row)}`),
      neighbours: near.map((row) => ring(row, 4.5)),
      focus: focus ? [ring(focus.row, 8)] : [],
      hover: hovered === null ? [] : [ring(hovered, 7)],
    };
    for (const name in shapes) this.paths[name].setAttribute("d", shapes[name].join(""));
  }
}

/** The twelve edges of the box with these `[low, high]` sides, as seen from a direction. */
export function boxEdges(sides, direction) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  const axes = sides.map((ends, axis) => corners.map((corner) => ends[(corner >> axis) & 1]));
  const [x, y] = projected(axes, direction);
  return corners.flatMap((from) =>
    [1, 2, 4].filter((bit) => !(from & bit)).map((bit) => [from, from | bit].map((c) => [x[c], y[c]])),
  );
}
