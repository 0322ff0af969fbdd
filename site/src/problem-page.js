// One problem's page: it joins the statement, the editor, the buttons and the judge.

import { button, fill, h } from "./dom.js";
import { CAN_JUDGE, JudgeClient } from "./judge-client.js";
import { suffixOf } from "./languages.js";
import { reloadIfOutdated, resumedState } from "./offline.js";
import { ProgramPane } from "./program-pane.js";
import { ReadingPane } from "./reading-pane.js";
import { showReplay } from "./replay-dialog.js";
import { explanationNodes, nextSteps, refusal, remark, reportNodes } from "./results.js";
import { Status } from "./status.js";
import { readSetting, readState, writeSetting, writeState } from "./storage.js";
import { _, LANGUAGE } from "./words.js";

/** @import { Reply, Report } from "./replies.js" */

const RELOAD_MS = 5000; // after that, the reader has refused to leave the page

/** @param {import("./words.js").Problem} problem */
export function problemPage(problem) {
  const status = new Status();
  const results = h("div", { className: "results" });
  const outcome = h("div", { className: "outcome" }, status.element, results);
  let isBusy = false;
  let isPreparing = false;
  const { name, file } = problem;
  const settings = { service: "service", problems: [{ name, file }], language: LANGUAGE };
  const judge = new JudgeClient(settings, (share) => {
    if (share < 1) status.progress(_("downloading the C++ compiler, only the first time"), share);
    else status.progress(isBusy ? _("starting the judge") : "");
  });
  const reading = new ReadingPane(problem, ({ code, language, suffix }) => {
    program.replace(code, language, suffix);
    program.editor.goTo(1);
  });
  const program = new ProgramPane(problem.name, {
    onLanguage: (language) => CAN_JUDGE && language !== "other" && judge.load(language),
    decode: async (bytes) =>
      CAN_JUDGE ? (await judge.ask({ action: "decode", bytes })).text : undefined,
    onAttempts: () => reading.refreshAttempts(),
  });

  const source = h(
    "select",
    { ariaLabel: _("What to run on"), onchange: () => showOwnInput(source.value === "own") },
    h("option", { value: "samples" }, _("on the samples")),
    h("option", { value: "own" }, _("on my input")),
  );
  const input = h("textarea", {
    value: readState("input", name) ?? problem.sample,
    oninput: () => writeState("input", name, input.value),
    rows: 6,
    spellcheck: false,
    ariaLabel: _("My input"),
  });
  const explainButton = button(_("Explain the answer"), explain);
  const ownInput = h("div", { className: "own", hidden: true }, input, !file && explainButton);
  const runButton = button(_("Run"), () => test("run"));
  const judgeButton = button(_("Judge"), () => test("judge"), "primary");
  const stopButton = button(_("Stop"), () => judge.stop());
  runButton.title = "Ctrl+Enter";
  judgeButton.title = "Ctrl+Shift+Enter";

  /** @type {import("./results.js").Actions} */
  const actions = {
    useInput(text) {
      input.value = text;
      writeState("input", name, text);
      showOwnInput(true);
      input.focus();
    },
    replay: file ? null : replay,
    goToLine: (line) => program.editor.goTo(line),
    takeHint: (number) => reading.showHint(number),
  };

  /** @param {boolean} isShown */
  function showOwnInput(isShown) {
    source.value = isShown ? "own" : "samples";
    writeSetting(`run-on/${name}`, source.value);
    ownInput.hidden = !isShown;
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    isBusy = busy;
    for (const one of [runButton, judgeButton, explainButton]) one.disabled = busy || !CAN_JUDGE;
    stopButton.disabled = !busy;
    results.ariaBusy = String(busy);
    status.progress(busy ? _("starting the judge") : "");
  }

  /**
   * Send a request with the page cleared for its result, and tell why if it brings none.
   * @param {{ action: string } & Record<string, unknown>} request
   * @param {(report: Report) => void} [onReport]
   */
  async function ask(request, onReport) {
    const focused = document.activeElement;
    status.announce("");
    results.replaceChildren();
    setBusy(true);
    outcome.scrollIntoView({ block: "nearest" });
    const reply = await judge.ask(request, ({ stage, done, total, report }) => {
      if (report) onReport?.(report);
      if (stage)
        status.progress(
          total ? `${stage}: ${done} / ${total}` : stage,
          total && (done ?? 0) / total,
        );
    });
    const state = { action: request.action, input: input.value, isOwn: source.value === "own" };
    if (reply.failure && (await reloadIfOutdated(state)))
      await new Promise((wake) => setTimeout(wake, RELOAD_MS));
    setBusy(false);
    // Disabling a button takes the keyboard's focus from it.
    const isFocusLost = [document.body, stopButton].some((one) => one === document.activeElement);
    if (isFocusLost && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    const text = refusal(reply, `gridwork judge ${problem.name} ${program.fileName}`);
    if (text && !results.childElementCount) status.announce(text);
    else if (text) results.append(remark(text));
    if (reply.failure) results.append(h("pre", { className: "errors" }, reply.failure.slice(-600)));
    return reply;
  }

  /** @param {"run" | "judge"} action */
  async function test(action) {
    if (isBusy || !CAN_JUDGE || !program.checkLanguage()) return;
    const { language, fileName } = program;
    const { code } = program.editor;
    let isRecorded = action === "run";
    /** @param {Report} report */
    const show = (report) => {
      const { verdict, score } = report;
      status.announceVerdict(report, problem.points);
      const isSolved = action === "judge" && verdict === "AC";
      const steps = isSolved ? nextSteps(problem, suffixOf(language)) : [];
      fill(results, ...steps, ...reportNodes(report, actions));
      if (program.editor.code === code) {
        program.editor.mark(report.marked_lines);
        outcome.scrollIntoView({ block: "nearest" });
      }
      if (!isRecorded) program.record({ language, code, time: Date.now(), verdict, score });
      isRecorded = true;
    };
    program.editor.mark([]);
    const own = source.value === "own" ? input.value : null;
    const reply = await ask({ action, language, name: fileName, code, input: own }, show);
    if (reply.obstacle?.line && program.editor.code === code)
      program.editor.mark([reply.obstacle.line]);
    if (reply.report) {
      show(reply.report);
      results.append(...remarksOn(reply, language).map(remark));
    }
  }

  async function explain() {
    const text = input.value;
    const { explanation, notes = [] } = await ask({ action: "explain", input: text });
    if (!explanation) return;
    status.announce(_("The right answer for your input, and the reason for it"));
    fill(
      results,
      ...explanationNodes(explanation, () => replay({ input: text })),
      ...notes.map(remark),
    );
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {object} request */
  async function replay(request) {
    if (isPreparing) return; // a double tap asks twice
    isPreparing = true;
    if (!isBusy) status.progress(_("preparing the replay"));
    const reply = await judge.ask({ action: "replay", ...request });
    isPreparing = false;
    if (!isBusy) status.progress("");
    if (reply.page) showReplay(reply.page);
    else results.append(remark(refusal(reply, "")));
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      test(event.shiftKey ? "judge" : "run");
  });
  setBusy(false);
  if (readSetting(`run-on/${name}`) === "own") showOwnInput(true);
  const resumed = resumedState();
  if (resumed) {
    input.value = resumed.input;
    showOwnInput(resumed.isOwn);
    if (resumed.action === "explain") explain();
    else test(resumed.action);
  }
  if (!CAN_JUDGE) {
    const command = `gridwork judge ${problem.name} ${program.fileName}`;
    status.announce(
      _(
        "This browser is too old to judge programs: that needs Chrome 109, Firefox 114, Safari 16.4 or newer. Or install gridwork and type: {command}",
        { command },
      ),
    );
  }
  const buttons = h(
    "div",
    { className: "row actions" },
    runButton,
    source,
    h("span", { className: "grow" }),
    stopButton,
    judgeButton,
  );
  const work = h(
    "section",
    { className: "pane work" },
    program.element,
    buttons,
    ownInput,
    outcome,
  );
  const jump = button(_("Go to the editor"), () => work.scrollIntoView(), "jump");
  return h("main", { className: "problem" }, jump, reading.element, work);
}

/**
 * Return what the reader should know about how the browser differs from a real judge.
 * @param {Reply} reply
 * @param {string} language
 */
function remarksOn({ report, notes = [], slowdown = 1 }, language) {
  if (report?.verdict === "CE") {
    return language === "cpp"
      ? [_("The site compiles C++ with clang, which now and then differs from g++.")]
      : [];
  }
  const factor = Math.round(10 * slowdown) / 10;
  const timing = _(
    "Times are divided by {factor}: that is how much slower than a usual judge this browser was measured to be.",
    { factor },
  );
  return factor > 1 ? [...notes, timing] : notes;
}
