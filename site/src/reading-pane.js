// The tabs beside the editor: the statement, the hints with the editorial, and past attempts.

import { BUILD } from "./build.js";
import { button, download, fill, h } from "./dom.js";
import { LANGUAGES, suffixOf } from "./languages.js";
import { readAttempts, readState, remove as removeAttempt, writeState } from "./storage.js";
import { _, LANGUAGE } from "./words.js";

/** @import { Attempt } from "./storage.js" */
/** @import { Problem } from "./words.js" */

export class ReadingPane {
  #problem;
  #restore;
  #hintsTaken = 0;
  /** @type {Set<number>} The hints that findings have opened. */
  #advised = new Set();
  #current = 0;
  #body = h("div", { className: "reading", role: "tabpanel", tabIndex: 0 });
  #tabs = [_("Statement"), _("Hints"), _("Attempts")].map((name, index) =>
    h("button", { type: "button", role: "tab", onclick: () => this.show(index) }, name),
  );
  element = h(
    "section",
    { className: "pane" },
    h("div", { role: "tablist" }, ...this.#tabs),
    this.#body,
  );

  /**
   * @param {Problem} problem
   * @param {(attempt: Attempt) => void} restore Puts an attempt's code into the editor.
   */
  constructor(problem, restore) {
    this.#problem = problem;
    this.#restore = restore;
    this.#hintsTaken = Number(readState("hints", problem.name)) || 0;
    this.#tabs[1].hidden = !problem.editorial;
    this.show(0);
  }

  /** @param {number} index */
  show(index) {
    this.#current = index;
    this.#tabs.forEach((tab, at) => {
      tab.ariaSelected = String(at === index);
    });
    const contents = [() => this.#statement(), () => this.#hints(), () => this.#attempts()];
    fill(this.#body, ...contents[index]());
  }

  /**
   * Open one hint, and leave those before it closed.
   * @param {number} number
   */
  showHint(number) {
    this.#advised.add(number);
    this.show(1);
    (this.#body.querySelector(`li[value="${number}"]`) ?? this.element).scrollIntoView({
      block: "center",
    });
  }

  refreshAttempts() {
    if (this.#current === 2) this.show(2);
  }

  /** @param {number} count */
  #keep(count) {
    this.#hintsTaken = count;
    writeState("hints", this.#problem.name, String(count));
  }

  #statement() {
    const { name, statement, pdf } = this.#problem;
    const link = { href: `${BUILD.problems}/${pdf}`, download: `${name}.pdf` };
    return [pdf && h("p", {}, h("a", link, _("Download the statement"))), html(statement)];
  }

  #hints() {
    const { hints, editorial } = this.#problem;
    if (this.#hintsTaken > hints.length) return [html(editorial)];
    while (this.#advised.has(this.#hintsTaken + 1)) this.#keep(this.#hintsTaken + 1);
    const taken = hints.map(
      (hint, at) =>
        (at < this.#hintsTaken || this.#advised.has(at + 1)) &&
        h("li", { innerHTML: hint, value: at + 1 }),
    );
    const next = button(
      this.#hintsTaken < hints.length
        ? _("Show hint {number} of {total}", { number: this.#hintsTaken + 1, total: hints.length })
        : _("Show the whole solution"),
      () => {
        this.#keep(this.#hintsTaken + 1);
        this.show(1);
        (this.#body.querySelector("button") ?? this.#body).focus({ preventScroll: true });
      },
    );
    const advice = h("p", {}, _("Take one hint, and then try the problem again."));
    return [advice, h("ol", { className: "hints" }, ...taken), next];
  }

  #attempts() {
    const attempts = readAttempts(this.#problem.name);
    if (!attempts.length) return [h("p", {}, _("Each program that you judge will be kept here."))];
    return [h("ul", { className: "attempts" }, ...attempts.map((one) => this.#attempt(one)))];
  }

  /** @param {Attempt & { key: string }} attempt */
  #attempt(attempt) {
    const { verdict, score, language, time, code, key } = attempt;
    const suffix = suffixOf(language, attempt.suffix);
    const label = LANGUAGES[language]?.label || suffix;
    const when = new Date(time).toLocaleString(LANGUAGE, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const remove = () => {
      if (confirm(_("Delete this attempt for good?"))) removeAttempt(key);
      this.refreshAttempts();
    };
    return h(
      "li",
      {},
      verdict
        ? h(
            "span",
            { className: `badge ${verdict === "AC" ? "good" : "bad"}` },
            `${verdict} · ${score}`,
          )
        : h("span", { className: "badge" }, _("Not judged")),
      h("span", { className: "grow" }, `${when} · ${label}`),
      h(
        "span",
        { className: "row" },
        button(_("Open"), () => this.#restore(attempt)),
        button(_("Download"), () => download(this.#problem.name + suffix, code)),
        button(_("Delete"), remove),
      ),
    );
  }
}

/** @param {string} innerHTML The build has made it, and has escaped a stranger's text. */
function html(innerHTML) {
  return h("article", { innerHTML });
}
