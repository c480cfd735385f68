// Run only by a page that is waiting for the server to start (components/front.py).

import { makeSpare } from "./map.mjs";

if (!window.Plotly) await new Promise((resolve) => (document.getElementById("plotly").onload = resolve));
for (let panel = 0; panel < 3; panel++) makeSpare();
