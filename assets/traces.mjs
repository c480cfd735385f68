// Rows as Plotly traces: one for each colour, which draws far faster than an array of colours.

export const pointSize = (rows) => Math.min(Math.max(31 / rows ** 0.25, 1), 9);

/** Plotly draws a lasso only on a figure with a trace, so a raster lies over this unseen one. */
export const ANCHOR = { type: "scatter", mode: "markers", x: [0], y: [0], opacity: 0 };

export function traces([x, y], rows, { groups, codes }, selection) {
  const members = groups.map(() => []);
  for (const row of rows) members[codes[row]].push(row);
  const size = Math.max(pointSize(rows.length), 2.5);
  return groups
    .map((group, code) => ({ ...group, rows: members[code] }))
    .sort((a, b) => a.layer - b.layer)
    .map(({ colour, rows }) => ({
      type: "scattergl",
      mode: "markers",
      x: new Float32Array(rows.map((row) => x[row])),
      y: new Float32Array(rows.map((row) => y[row])),
      marker: { color: colour, size, opacity: 0.85 },
      unselected: { marker: { color: "#969696", opacity: 0.2 } },
      selectedpoints: selection && rows.flatMap((row, i) => (selection[row] ? i : [])),
    }));
}
