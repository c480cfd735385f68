// Follows one panel's run. It asks for a frame only once the last is drawn, so a slow browser
// drops frames and never queues them; and it hears only its newest request, so none comes late.

import { unpack } from "./arrays.mjs";

const RETRY_MS = 1000;
const SETTLE_MS = 150;

export async function post(url, body, options) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
  return response.json();
}

export class Follower {
  #watcher = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #turn = 0;

  /** `address` names the panel to the server; `finished(settings)` hears of each final map. */
  constructor(map, address, finished) {
    Object.assign(this, { map, address, finished, panel: map.panel });
    this.panel.querySelector(".stop").onclick = () => this.stop();
    this.panel.querySelector(".again").onclick = () => this.follow(this.settings, true);
  }

  async follow(settings, again) {
    if (JSON.stringify(settings) === JSON.stringify(this.settings) && !again) return;
    const turn = ++this.#turn;
    this.settings = settings;
    this.#report("running", "Starting", 0);
    for (let after = 0, first = true; ; ) {
      const answer = await this.#ask({ ...this.address, turn, settings, after, first }).catch(() => null);
      if (turn !== this.#turn) return;
      if (!answer) {
        this.#report("running", "No answer from the server. Trying again", 0);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        if (turn !== this.#turn) return;
        continue;
      }
      if (answer.error) return this.#report("failed", answer.error);
      this.panel.querySelector(".capped").textContent = answer.capped ?? "";
      if (!answer.done && answer.stage) this.#report("running", answer.stage, answer.progress);
      if (answer.axes) await this.map.show(answer.axes.map(unpack), answer.layout, !answer.done);
      if (turn !== this.#turn) return;
      if (answer.done) {
        this.panel.dataset.run = answer.run;
        this.#report("done", "");
        // While the slider is still on the move, nothing else should take up the processor.
        return setTimeout(() => turn === this.#turn && this.finished(settings), SETTLE_MS);
      }
      [after, first] = [answer.frame, false];
    }
  }

  stop() {
    this.leave();
    this.#report("stopped", "Stopped: this map is unfinished");
    this.map.moving = false;
    this.map.draw();
  }

  leave() {
    if (this.panel.dataset.state !== "running") return;
    this.#ask({ turn: ++this.#turn }, { method: "DELETE", keepalive: true }).catch(() => null);
  }

  #ask(body, options) {
    return post("api/frame", { watcher: this.#watcher, ...body }, options);
  }

  #report(state, message, progress = 0) {
    const failed = state === "failed", text = this.panel.querySelector(".message");
    this.panel.dataset.state = state;
    this.panel.querySelector("progress").value = progress;
    text.role = failed ? "alert" : null;
    text.textContent = message;
    if (state !== "done") delete this.panel.dataset.run;
  }
}
