// An exported page: the app's linked maps, fed from the page itself (components/export/offline.py).

import { unpack } from "./arrays.mjs";
import { counted, element } from "./dom.mjs";
import { Linked } from "./linked.mjs";

const byId = (id) => document.getElementById(id);
const unbroken = (phrase) => phrase.replaceAll(" ", "\u00a0");
const scene = JSON.parse(byId("scene").textContent);

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => (document.documentElement.dataset.mantineColorScheme = dark.matches ? "dark" : "light");
  dark.onchange();
}

function describer({ ids, numbers, lines, pictures }) {
  const text = ({ texts, codes }, row) => texts[codes[row]];
  const ink = pictures && atob(pictures.ink.bdata), size = pictures?.width * pictures?.height;
  const picture = (row) => ({ ...pictures, ink: { dtype: "u1", bdata: btoa(ink.slice(row * size, (row + 1) * size)) } });
  return async (row) => ({
    title: ids ? text(ids, row) : `Row ${numbers[row]}`,
    lines: lines.map(([name, column]) => [name, text(column, row)]),
    picture: pictures && picture(row),
  });
}

function toolButton([tool, hint]) {
  const button = element("button", { className: `icon icon-${tool}`, title: hint, ariaLabel: hint });
  button.dataset.use = tool;
  return button;
}

function score({ name, meaning, bars, word, figure }) {
  const marks = [0, 1, 2].map((bar) => element("i", { className: bar < bars ? "on" : "" }));
  return element("div", { title: meaning },
    element("span", { className: "hint" }, name),
    element("span", { className: `meter ${word}` },
      element("span", { className: "bars" }, ...marks), element("b", {}, word), " ", figure));
}

function panelFor({ title, method, run, caption, scores, colouring, ownLegend }) {
  const panel = element("section", { className: "panel" },
    element("header", {},
      element("h2", {}, title),
      element("div", { className: "tools" }, ...Object.entries(scene.tools).map(toolButton))),
    element("div", { className: "stage" }, element("div", { className: "map" })),
    element("div", { className: "scores", hidden: !scores.length }, ...scores.map(score)),
    element("p", { className: "caption hint" }, caption.map(unbroken).join(" · ")),
    element("b", { className: "caption", hidden: !ownLegend }, colouring?.title ?? ""),
    element("div", { className: "legend", role: "group", ariaLabel: "Legend" }));
  Object.assign(panel.dataset, { method, run, state: "running" });
  return panel;
}

async function draw(sent, panel) {
  if (sent.colouring) linked.colour(sent.colouring, sent.ownLegend && panel.querySelector(".legend"), panel);
  await linked.mapIn(panel).show(sent.axes.map(unpack), sent.layout, false);
  panel.dataset.state = "done";
}

function tellSelection() {
  byId("selected").textContent = linked.selected
    ? `${counted(linked.selected)} of ${counted(linked.rows)} rows selected. Click the background to let go.`
    : "Hover over a point, or drag around some, to find them in every map.";
}

followTheme();
const linked = new Linked(scene, describer(scene.cards));
linked.addEventListener("select", tellSelection);
tellSelection();
byId("legend-title").textContent = scene.legend;
linked.colour(scene.colouring, scene.legend !== null && byId("legend"));
const panels = scene.panels.map(panelFor);
byId("panels").append(...panels); // all before any is drawn, so that each has its final width
scene.panels.forEach((sent, i) => draw(sent, panels[i]));
