// Questions about points. `axes` is one Float32Array a dimension; `shown(row)` filters rows.

export function bounds(axis) {
  let low = Infinity, high = -Infinity;
  for (let row = 0; row < axis.length; row++) {
    if (axis[row] < low) low = axis[row];
    if (axis[row] > high) high = axis[row];
  }
  return [low, high];
}

/** Centre the points and scale all axes alike, so that the widest runs from -1 to 1. */
export function normalised(axes) {
  const ends = axes.map(bounds);
  const radius = Math.max(...ends.map(([low, high]) => high - low)) / 2 || 1;
  return axes.map((axis, i) => {
    const centre = (ends[i][0] + ends[i][1]) / 2, scaled = new Float32Array(axis.length);
    for (let row = 0; row < axis.length; row++) scaled[row] = (axis[row] - centre) / radius;
    return scaled;
  });
}

/** Three axes as seen from a direction. Two are seen as they are. */
export function projected([x, y, z], { yaw, pitch }) {
  if (!z) return [x, y];
  const [cy, sy, cp, sp] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  const across = new Float32Array(x.length), up = new Float32Array(x.length);
  for (let row = 0; row < x.length; row++) {
    across[row] = cy * x[row] + sy * z[row];
    up[row] = cp * y[row] - sp * (cy * z[row] - sy * x[row]);
  }
  return [across, up];
}

export function between(from, to, share) {
  return to.map((axis, i) => axis.map((end, row) => from[i][row] + (end - from[i][row]) * share));
}

export function nearest([x, y], atX, atY, reach, shown) {
  let best = null, least = reach * reach;
  for (let row = 0; row < x.length; row++) {
    const dx = x[row] - atX, dy = y[row] - atY, gap = dx * dx + dy * dy;
    if (gap < least && shown(row)) [best, least] = [row, gap];
  }
  return best;
}

/** A mask of the rows inside a polygon, by the even-odd rule. */
export function enclosed([x, y], cornersX, cornersY, shown) {
  // Edges are filed by horizontal band, so a row meets two or three of them and not hundreds.
  const [bottom, top] = bounds(cornersY), BANDS = 256;
  const band = (height) => Math.floor(((height - bottom) / (top - bottom || 1)) * (BANDS - 1));
  const bands = Array.from({ length: BANDS }, () => []);
  cornersX.forEach((_, i) => {
    const j = (i + 1) % cornersX.length;
    const edge = { x: cornersX[i], y: cornersY[i], toX: cornersX[j], toY: cornersY[j] };
    const [low, high] = bounds([edge.y, edge.toY]);
    for (let b = band(low); b <= band(high); b++) bands[b].push(edge);
  });
  const mask = new Uint8Array(x.length);
  for (let row = 0; row < x.length; row++) {
    if (y[row] < bottom || y[row] > top || !shown(row)) continue;
    for (const edge of bands[band(y[row])]) {
      if (edge.y > y[row] === edge.toY > y[row]) continue;
      const share = (y[row] - edge.y) / (edge.toY - edge.y);
      if (x[row] < edge.x + share * (edge.toX - edge.x)) mask[row] ^= 1;
    }
  }
  return mask;
}
