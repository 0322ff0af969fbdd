// Draws the judge's replies: a report, an explanation, or the reason that there is neither.

import { button, h } from "./dom.js";
import { causeOf } from "./obstacles.js";
import { bestScore } from "./storage.js";
import { _, addressOf, LANGUAGE, TEXTS } from "./words.js";

/** @import { Case, Reply, Report } from "./replies.js" */

/**
 * @typedef {object} Actions
 * @property {(input: string) => void} useInput
 * @property {((request: object) => void) | null} replay Null if the problem has no replay.
 * @property {(line: number) => void} goToLine
 * @property {(number: number) => void} takeHint
 */

/**
 * @param {Report} report
 * @param {Actions} actions
 */
export function reportNodes(report, actions) {
  const groups = report.groups.map(([text, isPassed]) =>
    h("li", { className: isPassed ? "good" : "bad" }, text),
  );
  const findings = report.findings.map(({ kind, label, text, line, fix, hint, example }) => {
    const node = h(
      "div",
      { className: "finding" },
      paragraph(label, text),
      line !== null && button(_("Go to line {line}", { line }), () => actions.goToLine(line)),
      hint !== null && button(_("Take a hint"), () => actions.takeHint(hint)),
      example !== null && button(_("Use as my input"), () => actions.useInput(example)),
      fix && h("details", {}, h("summary", {}, _("Show the fix")), h("pre", {}, fix)),
    );
    node.dataset.kind = kind;
    return node;
  });
  const { main, compiler_output: errors } = report;
  const shown = report.cases.length || !main || main.verdict === "AC" ? report.cases : [main];
  // The reason speaks of the main case, so that one follows it. The passed ones come last.
  const isMain = (/** @type {Case} */ one) => one.title === main?.title;
  const rank = (/** @type {Case} */ one) => (isMain(one) ? -1 : Number(one.verdict === "AC"));
  const cases = [...shown]
    .sort((one, other) => rank(one) - rank(other))
    .map((one) => caseNode(one, shown.indexOf(one), isMain(one), actions));
  const leading = report.findings.findIndex(({ line }) => line !== null) + 1;
  // The line and the reason come first, so that they are in view on a small screen.
  return [
    ...findings.slice(0, leading),
    main?.why && h("div", { className: "finding" }, paragraph(_("Why:"), main.why)),
    ...findings.slice(leading),
    errors && h("pre", { className: "errors", tabIndex: 0 }, errors),
    ...cases,
    groups.length > 0 && h("ul", { className: "groups" }, ...groups),
    ...report.notes.map(remark),
  ];
}

/**
 * Return what to do after full points: compare with a model solution, and go on.
 * @param {import("./words.js").Problem} problem
 * @param {string} suffix That of the pupil's language.
 */
export function nextSteps(problem, suffix) {
  const { problems } = TEXTS;
  const at = problems.indexOf(problem);
  const others = [...problems.slice(at + 1), ...problems.slice(0, at)];
  const next = others.find(({ name, points }) => bestScore(name) !== points);
  const model = problem.models[suffix];
  const summary = h("summary", {}, _("Compare with the model solution"));
  const title = next && _("Next problem: {title}", { title: next.title });
  return [
    next && h("p", { className: "next" }, h("a", { href: addressOf(next.name) }, title)),
    model &&
      h("details", { className: "finding model" }, summary, h("pre", { tabIndex: 0 }, model)),
  ];
}

/**
 * @param {Case} shown
 * @param {number} index
 * @param {boolean} isTold Whether its reason stands above already.
 * @param {Actions} actions
 */
function caseNode(shown, index, isTold, { useInput, replay }) {
  const { title, verdict, seconds, texts, trial: input, stderr, why, has_answer } = shown;
  const answer = shown.has_checker ? _("The jury's answer") : _("Expected output");
  const headings = [_("Input"), has_answer && answer, _("Your output")];
  const columns = texts.map(
    (lines, at) => headings[at] && column(headings[at], lines.flatMap(lineNodes)),
  );
  const time = seconds.toLocaleString(LANGUAGE, { minimumFractionDigits: 3 });
  return h(
    "section",
    { className: "case" },
    h(
      "h3",
      {},
      (has_answer || verdict !== "AC") &&
        h("span", { className: `badge ${verdict === "AC" ? "good" : "bad"}` }, verdict),
      h("span", { className: "grow" }, title),
      h("span", { className: "muted small" }, _("{time} s", { time })),
    ),
    h(
      "div",
      { className: "columns" },
      ...columns,
      stderr && column(_("Debug output and errors"), [stderr]),
    ),
    !isTold && why && paragraph(_("Why:"), why),
    h(
      "div",
      { className: "row" },
      input !== null && button(_("Use as my input"), () => useInput(input)),
      replay && button(_("Replay step by step"), () => replay({ case: index })),
    ),
  );
}

/** @param {[string, boolean][]} tokens */
function lineNodes(tokens) {
  const nodes = tokens.flatMap(([token, differs]) => [differs ? h("mark", {}, token) : token, " "]);
  return [...nodes.slice(0, -1), "\n"];
}

/**
 * @param {string} heading
 * @param {(Node | string)[]} nodes
 */
function column(heading, nodes) {
  const contents = nodes.length ? nodes : [h("i", { className: "muted" }, _("nothing"))];
  return h("figure", {}, h("figcaption", {}, heading), h("pre", { tabIndex: 0 }, ...contents));
}

/**
 * Set a paragraph's label in bold, and the line of code that it may end with in a code font.
 * @param {string} label
 * @param {string} text
 */
function paragraph(label, text) {
  const [sentences, ...code] = text.split("\n");
  const quoted =
    code.length > 0 && h("code", { className: "quoted" }, code.map((one) => one.trim()).join("\n"));
  return h("p", {}, h("b", {}, label), ` ${sentences}`, quoted);
}

/** @param {string} text */
export function remark(text) {
  return h("p", { className: "muted small" }, text);
}

/**
 * @param {NonNullable<Reply["explanation"]>} explanation
 * @param {() => void} replay
 */
export function explanationNodes({ answer, lines }, replay) {
  return [
    h("div", { className: "columns" }, column(_("Expected output"), [answer.join("\n")])),
    h("p", { className: "lines" }, lines.join("\n")),
    button(_("Replay step by step"), replay),
  ];
}

/**
 * Return the sentence for a reply that has no result, or an empty text if it has one.
 * @param {Reply} reply
 * @param {string} command What would judge the same program outside the browser.
 */
export function refusal({ isStopped, error, fault, obstacle, failure }, command) {
  if (isStopped) return _("Stopped.");
  if (error) return _("Your input cannot be used: {error}", { error });
  if (fault)
    return _("There is no verdict, and that is not your fault. Tell your coach: {fault}", {
      fault,
    });
  if (failure !== undefined) {
    return _(
      "The judge could not run in this browser, which is not your program's fault. Check the connection, reload the page, and try again.",
    );
  }
  if (!obstacle) return "";
  const text = causeOf(obstacle, command.endsWith(".py"));
  const cause = obstacle.line ? _("Line {line}: {text}", { line: obstacle.line, text }) : text;
  const advice = _(
    "That is a limit of the browser, not a mistake, so there is no verdict. To get one, install gridwork and type: {command}",
    { command },
  );
  return `${cause} ${advice}`;
}
