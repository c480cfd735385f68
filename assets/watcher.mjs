// Watches one run at a time. It asks for a frame only once the last is drawn, so a slow browser
// drops frames and never queues them; and it hears only its newest request, so none comes late.

import { unpack } from "./arrays.mjs";

const RETRY_MS = 1000;

export async function post(url, body, options) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
  return response.json();
}

export class Watcher {
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #busy = false;
  turn = 0;

  /** Yield the server's answers up to the finished map. With `keep`, the panel saves the settings. */
  async *frames({ view, panel }, settings, keep) {
    const turn = ++this.turn;
    this.#busy = true;
    for (let after = 0; turn === this.turn; ) {
      const asked = { watcher: this.#name, turn, view, panel, settings, after, keep };
      const answer = await post("api/frame", asked).catch(() => ({ outage: "No answer from the server." }));
      if (turn !== this.turn) return;
      if (answer.outage) {
        yield { stage: `${answer.outage} Trying again`, progress: 0 };
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        continue;
      }
      this.#busy = !answer.done && !answer.error;
      yield { ...answer, axes: answer.axes?.map(unpack) };
      if (answer.done || answer.error) return;
      [after, keep] = [answer.frame, false];
    }
  }

  /** The server stops a run that nobody watches. */
  leave() {
    const asked = { watcher: this.#name, turn: ++this.turn };
    if (this.#busy) post("api/frame", asked, { method: "DELETE", keepalive: true }).catch(() => null);
    this.#busy = false;
  }
}
