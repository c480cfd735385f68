// Rows as Plotly traces: one for each colour, which draws far faster than an array of colours.

export const pointSize = (rows) => Math.min(Math.max(31 / rows ** 0.25, 1), 9);

/** Plotly draws a lasso only on a figure with a trace, so a raster lies over this unseen one.
 *  It is WebGL like the others, or Plotly would give up its contexts and make new ones later. */
export const ANCHOR = { type: "scattergl", mode: "markers", x: [0], y: [0], opacity: 0 };

export function traces(points, rows, colouring, { selection, firstGuest }) {
  const size = Math.max(pointSize(rows.length), 2.5), guests = rows.filter((row) => row >= firstGuest);
  const draw = (some, marker) => byColour(points, some, colouring, selection, marker);
  const dots = draw(rows.slice(0, rows.length - guests.length), { size, opacity: 0.85 });
  const diamonds = draw(guests, { size: size + 2, symbol: "diamond", line: { color: "#222", width: 1 } });
  return [...dots, ...diamonds.filter(({ x }) => x.length)];
}

function byColour([x, y], rows, { groups, codes }, selection, marker) {
  const members = groups.map(() => []);
  for (const row of rows) members[codes[row]].push(row);
  return groups
    .map((group, code) => ({ ...group, rows: members[code] }))
    .sort((a, b) => a.layer - b.layer)
    .map(({ colour, rows }) => ({
      type: "scattergl",
      mode: "markers",
      x: new Float32Array(rows.map((row) => x[row])),
      y: new Float32Array(rows.map((row) => y[row])),
      marker: { ...marker, color: colour },
      unselected: { marker: { color: "#969696", opacity: 0.2 } },
      selectedpoints: selection && rows.flatMap((row, i) => (selection[row] ? i : [])),
    }));
}
