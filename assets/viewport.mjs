// Which part of a map shows where in its panel. Both axes always share one scale.

export class Viewport {
  /** `view` is a centre and the least width and height to show, in the map's units. */
  constructor(view, { clientWidth, clientHeight }, { l, r, t, b }) {
    this.left = l;
    this.top = t;
    this.width = Math.max(clientWidth - l - r, 1);
    this.height = Math.max(clientHeight - t - b, 1);
    this.unit = Math.max(view.width / this.width, view.height / this.height); // of one pixel
    const around = (centre, pixels) => [-1, 1].map((side) => centre + (side * pixels * this.unit) / 2);
    this.xRange = around(view.x, this.width);
    this.yRange = around(view.y, this.height);
  }

  toPixels(x, y) {
    return [this.left + (x - this.xRange[0]) / this.unit, this.top + (this.yRange[1] - y) / this.unit];
  }

  toMap(left, top) {
    return [this.xRange[0] + (left - this.left) * this.unit, this.yRange[1] - (top - this.top) * this.unit];
  }

  holds(x, y) {
    return x >= this.xRange[0] && x <= this.xRange[1] && y >= this.yRange[0] && y <= this.yRange[1];
  }
}

export function viewOf([left, right], [bottom, top], slack = 1) {
  const [width, height] = [(right - left) * slack, (top - bottom) * slack];
  return { x: (left + right) / 2, y: (bottom + top) / 2, width: width || height || 1, height };
}
