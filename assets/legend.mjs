// The legend: a click hides a class in every map that shares it, a double click isolates it.

import { counted, element } from "./dom.mjs";

export function drawLegend(box, colouring, redraw) {
  box.replaceChildren();
  if (!colouring) return;
  const { groups, hidden, ends, ramp, hint } = colouring;
  const buttons = new Map();
  const update = () => buttons.forEach((button, code) => (button.ariaPressed = !hidden.has(code)));
  const change = (action) => {
    action();
    update();
    redraw();
  };
  const toggle = (code) => hidden.delete(code) || hidden.add(code);
  const isolate = (code) => {
    const alone = hidden.size === groups.length - 1 && !hidden.has(code);
    hidden.clear();
    if (!alone) groups.forEach((_, other) => other === code || hidden.add(other));
  };

  if (ends) {
    const strip = element("span", { className: "ramp" });
    strip.style.background = `linear-gradient(to right, ${ramp})`;
    box.append(element("span", { className: "scale" }, ends[0], strip, ends[1]));
  }
  if (hint) box.append(hint);
  groups.forEach(({ name, colour, count }, code) => {
    if (name === null) return;
    const swatch = element("span", { className: "swatch" });
    swatch.style.background = colour;
    const button = element("button", {
      className: "class",
      title: `${name}: click to hide, double-click or Shift-click to show alone`,
      onclick: (event) => change(() => (event.shiftKey ? isolate : toggle)(code)),
      ondblclick: () => change(() => isolate(code)),
    }, swatch, element("span", { className: "name" }, name), " ",
    element("span", { className: "count" }, counted(count)));
    buttons.set(code, box.appendChild(button));
  });
  update();
}
