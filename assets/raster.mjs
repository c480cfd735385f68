// Points painted straight into a canvas: for maps in motion, and for more rows than WebGL carries.

const DIMMED = 150; // the grey of rows outside the selection
let scratch = new Float32Array(); // megabytes made anew for each frame would keep the collector busy

/** A pixel takes the mean colour of the rows on it, so no class hides another by coming last. */
export function paint(canvas, viewport, [x, y], { groups, codes, hidden }, selection, size) {
  const { width, height, unit, xRange, yRange } = viewport;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { left: `${viewport.left}px`, top: `${viewport.top}px` });
  const colours = groups.map(({ colour }) => parseInt(colour.slice(1), 16));
  const { offsets, covers, reach } = dot(size, width);
  const area = width * height;
  scratch = scratch.length < 5 * area ? new Float32Array(5 * area) : scratch.fill(0);
  const sums = scratch, dimmed = scratch.subarray(4 * area);
  for (let row = 0; row < x.length; row++) {
    const left = Math.floor((x[row] - xRange[0]) / unit), top = Math.floor((yRange[1] - y[row]) / unit);
    if (left < reach || top < reach || left >= width - reach || top >= height - reach) continue;
    if (hidden.has(codes[row])) continue;
    const colour = colours[codes[row]], lit = !selection || selection[row];
    for (let i = 0; i < offsets.length; i++) {
      const pixel = top * width + left + offsets[i], cover = covers[i];
      if (lit) {
        sums[4 * pixel] += cover * (colour >> 16);
        sums[4 * pixel + 1] += cover * ((colour >> 8) & 255);
        sums[4 * pixel + 2] += cover * (colour & 255);
        sums[4 * pixel + 3] += cover;
      } else dimmed[pixel] += cover;
    }
  }
  const image = new ImageData(width, height), pixels = image.data;
  for (let at = 0; at < pixels.length; at += 4) {
    const lit = sums[at + 3], ink = lit || dimmed[at / 4];
    if (!ink) continue;
    for (let i = 0; i < 3; i++) pixels[at + i] = lit ? sums[at + i] / lit : DIMMED;
    pixels[at + 3] = ((lit ? 255 : 90) * ink) / (ink + (reach ? 0.3 : 0.9));
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** The pixels that a disc covers, as offsets from its centre, and how fully. */
function dot(size, stride) {
  const reach = Math.floor(size / 2), offsets = [], covers = [];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      const cover = Math.min(size / 2 + 0.5 - Math.hypot(across, down), 1);
      if (cover <= 0) continue;
      offsets.push(down * stride + across);
      covers.push(cover * cover);
    }
  }
  return { offsets, covers, reach };
}
