// The site's entry: the header, and then the front page or one problem's page.

import { h } from "./dom.js";
import { frontPage } from "./front-page.js";
import { pupilBar, takeNextStep } from "./pupil-bar.js";
import { followPupil } from "./pupils.js";
import { SETTING, write } from "./storage.js";
import { _, addressOf, LANGUAGE, LANGUAGE_NAMES, QUERY, TEXTS } from "./words.js";

const problem = TEXTS.problems.find(({ name }) => name === QUERY.get("problem"));

const problemLinks = TEXTS.problems.map(({ name }) =>
  h("a", { href: addressOf(name), ariaCurrent: name === problem?.name ? "page" : null }, name),
);
const languageLinks = Object.entries(LANGUAGE_NAMES)
  .filter(([code]) => code !== LANGUAGE)
  .map(([lang, name]) => {
    const href = addressOf(problem?.name ?? null, lang);
    return h("a", { href, lang, onclick: () => void write(SETTING.lang, lang) }, name);
  });
const header = h(
  "header",
  {},
  h("a", { href: addressOf(null), className: "logo" }, "gridwork"),
  h("nav", { ariaLabel: _("Problems") }, ...problemLinks),
  ...languageLinks,
  pupilBar(),
);

followPupil();
document.documentElement.lang = LANGUAGE;
document.title = problem ? `${problem.title} · gridwork` : "gridwork";
const page = problem ? (await import("./problem-page.js")).problemPage(problem) : frontPage();
// Some browsers run this from a disk too, where index.html asks for a server.
if (location.protocol !== "file:") document.body.replaceChildren(header, page);
takeNextStep();
