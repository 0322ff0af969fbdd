// The front page: the problems from the easiest, each with the best score so far.

import { BUILD } from "./build.js";
import { h } from "./dom.js";
import { startServiceWorker } from "./offline.js";
import { bestScore } from "./storage.js";
import { _, addressOf, TEXTS } from "./words.js";

export function frontPage() {
  setTimeout(startServiceWorker, 300);
  return h(
    "main",
    { className: "front" },
    h("h1", {}, _("Solve a problem, and see why your program fails")),
    h(
      "p",
      { className: "lead" },
      _(
        "Write in Python or C++. There is nothing to install, and your code stays on this device until you hand it in.",
      ),
    ),
    h("div", { className: "cards" }, ...TEXTS.problems.map(card)),
    h(
      "p",
      { className: "muted" },
      !BUILD.takesHandIns && h("a", { href: "coach.html" }, _("The coach's page")),
      !BUILD.takesHandIns && " · ",
      h("a", { href: "licenses.txt" }, _("Licences of the software that it uses")),
    ),
  );
}

/** @param {import("./words.js").Problem} problem */
function card({ name, title, summary, limits, skills, points }) {
  const score = bestScore(name);
  const mood = score === points ? "good" : "partial";
  return h(
    "a",
    { href: addressOf(name), className: "card" },
    h("span", { className: "muted" }, `${name} · ${limits}`),
    h("h2", {}, title),
    h("p", { className: "summary" }, summary),
    ...skills.map((skill) => h("p", { className: "muted" }, skill)),
    score === null
      ? h("span", { className: "badge" }, _("Not tried yet"))
      : h("span", { className: `badge ${mood}` }, _("Best score: {score}", { score })),
  );
}
