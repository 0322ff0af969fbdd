// The part of the coach's page that lists the programs, marks them, and gives the results.

import { button, download, fill, h, table } from "../dom.js";
import { Status } from "../status.js";
import { _, TEXTS } from "../words.js";
import { readFiles } from "./dropping.js";
import { Marker } from "./marker.js";

/** @import { Program } from "./marker.js" */

export class MarkingPane {
  #status = new Status();
  marker = new Marker((share) => {
    if (share < 1)
      this.#status.progress(_("downloading the C++ compiler, only the first time"), share);
  });
  #onChoices;
  /** @type {Promise<unknown>} One job is done at a time. */
  #queue = Promise.resolve();
  #jobs = 0;
  #controls = h("fieldset");
  // This one is never drawn anew, or the click that leaves a corrected name would be lost.
  #mark = button(_("Mark"), () => this.#choose({ isMarking: true }), "primary");
  #stop = button(_("Stop"), () => this.#halt());
  #programs = h("fieldset", { className: "programs" });
  #results = h("fieldset", { className: "marks" });
  element = h(
    "section",
    {},
    h("h2", {}, _("Marking")),
    this.#controls,
    h("p", { className: "row" }, this.#mark, this.#stop),
    this.#status.element,
    this.#results,
    this.#programs,
  );

  /** @param {() => Promise<unknown>} onChoices Called when the coach has changed something. */
  constructor(onChoices) {
    this.#onChoices = onChoices;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer)
        this.#add(readFiles(event.dataTransfer.files, event.dataTransfer.items));
    });
    this.#draw();
  }

  /** Whether the page may be drawn anew, without taking a field from under the coach's hands. */
  get isIdle() {
    return !this.#jobs && !document.activeElement?.matches("input, select");
  }

  /** Read the files anew, and go on with a marking that a reload has cut short. */
  refresh() {
    return this.#job(async () => {
      this.#status.progress(_("reading the files"));
      const { marker } = this;
      const trouble = await marker.sort();
      if (trouble || !marker.choices.isMarking) return trouble;
      const failure = await marker.mark((program, done, total) => {
        this.#draw();
        this.#status.progress(`${program.pupil}: ${done} / ${total}`, done / total);
      });
      marker.choices.isMarking = false;
      await marker.keepChoices();
      return failure;
    });
  }

  /** @param {() => Promise<string | undefined>} work It returns what has gone wrong, if anything. */
  #job(work) {
    this.#jobs++;
    this.#status.announce("");
    this.#draw();
    this.#queue = this.#queue.then(async () => {
      const trouble = await work().catch((error) => error.message);
      if (trouble) this.#status.announce(trouble);
      this.#status.progress("");
      this.#jobs--;
      this.#draw();
    });
    return this.#queue;
  }

  /** @param {Promise<import("./marker.js").Files>} reading */
  #add(reading) {
    this.#job(async () => {
      await this.marker.add(await reading);
      this.refresh();
      return "";
    });
  }

  /** @param {Partial<import("./marker.js").Choices>} changes */
  #choose(changes) {
    Object.assign(this.marker.choices, changes);
    this.#job(async () => {
      await Promise.all([this.marker.keepChoices(), this.#onChoices()]);
      this.refresh();
      return "";
    });
  }

  #halt() {
    this.marker.choices.isMarking = false;
    this.marker.stop();
  }

  #draw() {
    const { programs, choices, skipped } = this.marker;
    for (const part of [this.#controls, this.#programs, this.#results])
      part.disabled = this.#jobs > 0;
    this.#stop.hidden = !(this.#jobs && choices.isMarking);
    this.#mark.disabled = this.#jobs ? choices.isMarking : !programs.length;
    this.element.ariaBusy = String(this.#jobs > 0);
    fill(this.#controls, ...this.#controlNodes());
    fill(this.#results, ...(Object.keys(this.marker.marks).length ? this.#resultNodes() : [""]));
    const headings = [_("Pupil"), _("File"), _("Problem"), _("Result")];
    fill(
      this.#programs,
      programs.length > 0 && h("h3", {}, _("Programs")),
      programs.length > 0 &&
        h(
          "p",
          { className: "muted" },
          _("Correct any name here. Programs with the same name count for one pupil."),
        ),
      programs.length > 0 &&
        table(
          headings,
          programs.map((one, at) => this.#programRow(one, at)),
        ),
      ...skipped.map((text) => h("p", { className: "muted small" }, text)),
    );
  }

  #controlNodes() {
    const { programs, choices, dropped } = this.marker;
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => picker.files && this.#add(readFiles(picker.files));
    const deadline = h("input", { type: "datetime-local", value: localTime(choices.deadline) });
    // Each part of a date that is typed is a change, so the field is read when it is left.
    deadline.onblur = () => {
      if (deadline.value === localTime(choices.deadline)) return;
      this.#choose({ deadline: deadline.value ? new Date(deadline.value).toISOString() : null });
    };
    const byFolder = h("input", { type: "checkbox", checked: choices.byFolder });
    byFolder.onchange = () => this.#choose({ byFolder: byFolder.checked });
    const clear = () => {
      if (confirm(_("Forget the dropped files and all the marks in this browser?")))
        this.#job(() => this.marker.clear().then(() => void this.refresh()));
    };
    return [
      h(
        "p",
        {},
        _(
          "Drop an archive, a folder or pupils' files on this page. They do not leave this computer.",
        ),
      ),
      h(
        "div",
        { className: "row" },
        button(_("Add files"), () => picker.click()),
        picker,
        programs.length + dropped.length > 0 && button(_("Start afresh"), clear),
        h("label", {}, _("Deadline"), " ", deadline),
        dropped.length > 0 && h("label", {}, byFolder, " ", _("Each folder is one pupil")),
      ),
    ];
  }

  /**
   * @param {Program} program
   * @param {number} number
   */
  #programRow({ name, short, sender, pupil, problem, isHandIn }, number) {
    const { choices, marks } = this.marker;
    const owner = h("input", { value: pupil, ariaLabel: _("Pupil"), maxLength: 60 });
    owner.onchange = () => {
      const { [sender]: _old, ...pupils } = choices.pupils;
      this.#choose({
        pupils: owner.value.trim() ? { ...pupils, [sender]: owner.value.trim() } : pupils,
      });
    };
    const options = TEXTS.problems.map((one) =>
      h("option", { selected: one.name === problem }, one.name),
    );
    const chooser = h(
      "select",
      { ariaLabel: _("Problem") },
      !problem && h("option", {}, "?"),
      ...options,
    );
    chooser.onchange = () =>
      this.#choose({ problems: { ...choices.problems, [name]: chooser.value } });
    const [verdict, score, cause] = marks[number] ?? [];
    const badge = verdict ? `${verdict} · ${score}` : _("Not judged");
    const mood = verdict && (verdict === "AC" ? "good" : "bad");
    const result =
      marks[number] && h("span", {}, h("span", { className: `badge ${mood}` }, badge), " ", cause);
    return [
      owner,
      isHandIn ? short.replace(/.*\//, "") : short,
      isHandIn ? problem : chooser,
      result,
    ];
  }

  #resultNodes() {
    const {
      programs,
      choices,
      table: [headings, ...rows],
    } = this.marker;
    const isWhole = programs.every((one) => !one.runner);
    /** @type {(kind: "spreadsheet" | "review", name: string) => () => void} */
    const saving = (kind, name) => () =>
      this.#job(async () => void download(name, (await this.marker.result(kind)).bytes));
    const study = () => this.#choose({ studies: true, isMarking: true });
    const reviewing = choices.studies
      ? [
          button(_("Open the review"), () => this.#openReview()),
          button(_("Download the review and the pupils' pages"), saving("review", "review.zip")),
        ]
      : [button(_("Prepare the review"), study)];
    const shown = (/** @type {unknown[]} */ row) => row.map((cell) => String(cell ?? ""));
    return [
      h("h3", {}, isWhole ? _("Marks") : _("Marks so far")),
      isWhole &&
        h(
          "p",
          { className: "row" },
          button(_("Download the spreadsheet"), saving("spreadsheet", "marks.xlsx")),
          ...reviewing,
        ),
      table(shown(headings), rows.map(shown)),
    ];
  }

  #openReview() {
    const tab = open(); // a browser allows a new tab only at the moment of a click
    this.#job(async () => {
      const { "index.html": index, ...others } = (await this.marker.result("review")).pages;
      const address = (/** @type {string} */ page) =>
        URL.createObjectURL(new Blob([page], { type: "text/html" }));
      /** @type {(all: string, start: string, name: string) => string} */
      const linked = (_all, start, name) =>
        `${start}"${address(others[decodeURIComponent(name)])}"`;
      if (!tab) return _("Allow this page to open a new tab.");
      tab.location = address(index.replace(/(<a class="name" href=)"([^"]+)"/g, linked));
    });
  }
}

/** @param {string | null} time */
function localTime(time) {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
