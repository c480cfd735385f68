// The card beside the pointer: a row's id, its labels and, for pixels, its picture.

import { unpack } from "./arrays.mjs";
import { element } from "./dom.mjs";

const GAP = 16;

export class Tooltip {
  row = null;
  #asking = false;

  constructor(describe) {
    this.describe = describe;
    this.box = document.body.appendChild(element("div", { className: "tooltip", role: "tooltip", hidden: true }));
  }

  /** One question is out at a time, so a sweeping pointer leaves no queue behind it. */
  async show(row, pointer) {
    Object.assign(this, { row, pointer });
    if (!this.#asking) {
      this.#asking = true;
      while (this.row !== null && this.row !== this.filled) {
        const asked = this.row, card = await this.describe(asked).catch(() => null);
        this.box.replaceChildren(...(card?.title ? contents(card) : [card?.error ?? "No answer from the server"]));
        this.filled = asked;
      }
      this.#asking = false;
    }
    this.box.hidden = this.row === null || this.filled === undefined;
    if (!this.box.hidden) this.#place();
  }

  #place() {
    const beside = (at, size, room) => (at + GAP + size < room ? at + GAP : Math.max(at - GAP - size, 0));
    this.box.style.left = `${beside(this.pointer.clientX, this.box.offsetWidth, innerWidth)}px`;
    this.box.style.top = `${beside(this.pointer.clientY, this.box.offsetHeight, innerHeight)}px`;
  }
}

function contents({ title, lines, picture }) {
  const list = element("dl", {}, ...lines.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  const words = element("div", {}, element("strong", {}, title), list);
  return picture ? [drawn(picture), words] : [words];
}

function drawn({ width, height, ink }) {
  const canvas = element("canvas", { width, height }), image = new ImageData(width, height);
  unpack(ink).forEach((dark, pixel) => (image.data[4 * pixel + 3] = dark));
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
