// The line that announces a verdict, and the bar that shows how far the judge has come.

import { fill, h } from "./dom.js";
import { _ } from "./words.js";

export class Status {
  #announced = "";
  #line = h("div", { role: "status", className: "status" });
  #stage = h("span", { className: "muted" });
  #bar = h("progress", { ariaLabel: _("Progress") });
  #progress = h("div", { className: "row progress", hidden: true }, this.#bar, this.#stage);
  element = h("div", {}, this.#line, this.#progress);

  /** @param {string} text A sentence that is no verdict, or an empty text. */
  announce(text) {
    this.#announced = text;
    this.#line.className = "status plain";
    this.#line.textContent = text;
  }

  /**
   * @param {import("./replies.js").Report} report
   * @param {number} most
   */
  announceVerdict({ verdict, verdict_name, summary, score, main }, most) {
    if (summary === this.#announced) return; // a screen reader would read it again
    this.#announced = summary;
    const passed = main?.has_answer === false ? "plain" : "good";
    this.#line.className = `status ${verdict === "AC" ? passed : "bad"}`;
    const points = score !== null && h("b", {}, _("{score} of {most}", { score, most }));
    const name = h("b", { className: "grow" }, `${verdict_name} `);
    fill(this.#line, h("span", { className: "detail" }, `${summary} `), name, points);
  }

  /**
   * Show what is being done, or hide the bar if the stage is empty.
   * @param {string} stage
   * @param {number} [share] From 0 to 1, if it is known.
   */
  progress(stage, share) {
    this.#progress.hidden = !stage;
    this.#stage.textContent = stage;
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }
}
