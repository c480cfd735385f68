// Keeps a panel's map, progress and state in step with its settings.

import { Watcher } from "./watcher.mjs";

const SETTLE_MS = 150;
const TYPING_MS = 400;

export class Follower extends Watcher {
  #typing;

  /** `address` names the panel to the server; `finished(settings)` hears of each final map. */
  constructor(map, address, finished) {
    super();
    Object.assign(this, { map, address, finished, panel: map.panel });
    this.panel.querySelector(".stop").onclick = () => this.stop();
    this.panel.querySelector(".again").onclick = () => this.#run(this.settings);
  }

  /** A number that is still being typed is not yet a setting. */
  follow(settings, typing) {
    clearTimeout(this.#typing);
    if (typing) this.#typing = setTimeout(() => this.follow(settings), TYPING_MS);
    else if (JSON.stringify(settings) !== JSON.stringify(this.settings)) this.#run(settings);
  }

  stop() {
    this.leave();
    this.#end("stopped", "Stopped: this map is unfinished");
  }

  #end(state, message) {
    this.#report(state, message);
    this.map.halt();
  }

  async #run(settings) {
    this.settings = settings;
    this.#report("running", "Starting");
    for await (const answer of this.frames(this.address, settings, true)) {
      const { turn } = this;
      if (answer.error) return this.#end("failed", answer.error);
      this.panel.querySelector(".capped").textContent = answer.capped ?? "";
      if (answer.stage) this.#report("running", answer.stage, answer.progress);
      if (answer.axes) await this.map.show(answer.axes, answer.layout, !answer.done);
      if (!answer.done || turn !== this.turn) continue;
      this.panel.dataset.run = answer.run;
      this.#report("done", "");
      // While the slider is still on the move, nothing else should take up the processor.
      setTimeout(() => turn === this.turn && this.finished(settings), SETTLE_MS);
    }
  }

  #report(state, message, progress = 0) {
    const text = this.panel.querySelector(".message");
    this.panel.dataset.state = state;
    this.panel.querySelector("progress").value = progress;
    text.role = state === "failed" ? "alert" : null;
    text.textContent = message;
    if (state !== "done") delete this.panel.dataset.run;
  }
}
