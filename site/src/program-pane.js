// The pupil's program: its language, its file, and keeping it safe in the browser's storage.

import { button, download, fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { OPEN_PROGRAMS, SUFFIX } from "./hand-in.js";
import { evidentLanguage, LANGUAGES, suffixOf } from "./languages.js";
import { openWork } from "./pupil-bar.js";
import {
  addAttempt,
  readAttempts,
  readDraft,
  readSetting,
  writeDraft,
  writeSetting,
} from "./storage.js";
import { _ } from "./words.js";

const MOST_FILE_BYTES = 1 << 20;
const FEW_CHARACTERS = 20;

export class ProgramPane {
  #problem;
  #events;
  /** The draft as this tab last read or wrote it. A stored one that differs is another tab's. */
  #stored = "";
  /** The editor's text before the last edit, and the last text that one edit has swept away. */
  #before = "";
  #displaced = "";
  /** Whether the editor shows another tab's text, which that tab keeps. */
  #isBorrowed = false;
  /** @type {Map<string, string>} The drafts that the store has refused, by language. */
  #unsaved = new Map();
  #notice = h("p", { className: "notice", role: "alert" });
  #warning = h("p", { className: "notice bad", role: "alert" });
  #chooser = h("select", { ariaLabel: _("Programming language") });
  editor = new Editor(() => this.#save());
  language = "";

  /**
   * @param {string} problem
   * @param {object} events
   * @param {(language: string) => void} events.onLanguage
   * @param {() => void} events.onAttempts
   * @param {(bytes: number[]) => Promise<string | undefined>} events.decode
   */
  constructor(problem, events) {
    this.#problem = problem;
    this.#events = events;
    const options = Object.entries(LANGUAGES).map(([value, { label }]) =>
      h("option", { value }, label || _("Pascal or another")),
    );
    fill(this.#chooser, ...options);
    this.#chooser.onchange = () => this.#choose(this.#chooser.value);
    const picker = h("input", { type: "file", hidden: true });
    picker.onchange = () => {
      this.#openFile(picker.files?.[0]);
      picker.value = "";
    };
    const toolbar = h(
      "div",
      { className: "row" },
      this.#chooser,
      h("span", { className: "grow" }),
      button(_("Open a file"), () => picker.click()),
      button(_("Download"), () => download(this.fileName, this.editor.code)),
      picker,
    );
    const kept = _(
      "Your code is saved only in this browser. A private window forgets it: download it before you close one.",
    );
    const footnote = h("p", { className: "muted small" }, kept);
    this.element = h(
      "div",
      {},
      toolbar,
      this.#warning,
      this.#notice,
      this.editor.element,
      footnote,
    );
    const last = readSetting(`language/${problem}`) ?? "";
    this.#choose(last in LANGUAGES ? last : "python");
    this.#listen();
    OPEN_PROGRAMS.push(() => ({ problem, suffix: this.#suffix, code: this.editor.code }));
  }

  get fileName() {
    return this.#problem + this.#suffix;
  }

  get #suffix() {
    return suffixOf(this.language, readSetting(`suffix/${this.#problem}`));
  }

  /** Return whether the program can be judged here, switching to its language if that is plain. */
  checkLanguage() {
    const { code } = this.editor;
    const isNamed = this.#suffix !== suffixOf(this.language); // its file's suffix has told
    const language = (!isNamed && evidentLanguage(code)) || this.language;
    if (language !== this.language) {
      this.#before = "";
      this.editor.code = this.#displaced; // the draft over which it was pasted comes back
      this.replace(code, language);
    } else this.#tellOfLanguage();
    if (!code.trim()) this.tell(_("Write a program first, or open its file."));
    return !!code.trim() && language !== "other";
  }

  /**
   * Put other code into the editor. The code that it replaces is kept among the attempts.
   * @param {string} code
   * @param {string} language
   * @param {string} [suffix] That of its file, if it is in another language.
   */
  replace(code, language, suffix = "") {
    if (language !== this.language) this.#choose(language in LANGUAGES ? language : "other");
    const isKept = this.editor.code !== code && this.#keep(this.editor.code);
    if (this.language === "other") writeSetting(`suffix/${this.#problem}`, suffix);
    this.editor.code = code;
    this.#displaced = "";
    this.#tellOfLanguage();
    if (isKept) this.tell(_("The code that was in the editor is kept under Attempts."));
  }

  /** @param {import("./storage.js").Attempt} attempt */
  record(attempt) {
    const isStored = addAttempt(this.#problem, attempt);
    if (!isStored) this.#warnOfStore();
    this.#events.onAttempts();
    return isStored;
  }

  /** @param {string} text */
  tell(text) {
    this.#notice.textContent = text;
  }

  /** @param {string} language */
  #choose(language) {
    this.language = language;
    this.#chooser.value = language;
    this.#stored = readDraft(this.#problem, language) ?? "";
    this.#before = this.#unsaved.get(language) ?? this.#stored;
    this.#displaced = "";
    this.#isBorrowed = false;
    this.editor.open(this.#before, language);
    this.#tellOfLanguage();
    writeSetting(`language/${this.#problem}`, language);
    this.#events.onLanguage(language);
  }

  #tellOfLanguage() {
    const text = _(
      "A browser can judge only Python and C++, but you can keep this program here and hand it in. To judge it, install gridwork and type: {command}",
      { command: `gridwork judge ${this.#problem} ${this.fileName}` },
    );
    this.tell(this.language === "other" ? text : "");
  }

  #save() {
    const { code } = this.editor;
    if (sweepsAway(this.#before, code) && code !== this.#stored) {
      this.#displaced = this.#before;
      this.#keep(this.#before);
    }
    this.#before = code;
    this.#isBorrowed &&= code === this.#stored;
    // Writing back what has just come from another tab could undo that tab's next keystroke.
    if (code === this.#stored && !this.#unsaved.has(this.language)) return;
    const theirs = readDraft(this.#problem, this.language) ?? "";
    if (theirs !== this.#stored && theirs !== code && this.#keep(theirs)) {
      this.tell(_("Another tab has changed this program. Its version is kept under Attempts."));
    }
    if (writeDraft(this.#problem, this.language, code)) {
      this.#stored = code;
      this.#unsaved.delete(this.language);
      if (!this.#unsaved.size) this.#warning.textContent = "";
    } else {
      this.#unsaved.set(this.language, code);
      this.#warnOfStore();
    }
  }

  #warnOfStore() {
    this.#warning.textContent = _(
      "The browser could not save your code: its storage is full or turned off. Press Download to keep it.",
    );
  }

  /**
   * Keep code as an attempt without a verdict, unless it is one already. Return whether it was.
   * @param {string} code
   */
  #keep(code) {
    if (!code.trim() || readAttempts(this.#problem).some((one) => one.code === code)) return false;
    return this.record({
      language: this.language,
      suffix: this.language === "other" ? this.#suffix : undefined,
      code,
      time: Date.now(),
      verdict: null,
      score: null,
    });
  }

  /** @param {File | undefined} file */
  async #openFile(file) {
    if (!file) return;
    const { name } = file;
    if (name.endsWith(SUFFIX)) return openWork(file);
    if (file.size > MOST_FILE_BYTES)
      return this.tell(_("{name} is larger than 1 MB, so it was not opened.", { name }));
    this.element.ariaBusy = "true";
    this.tell(_("Opening {name}…", { name }));
    const code = await this.#textOf(file).catch(() => undefined);
    this.element.ariaBusy = "false";
    if (code === undefined || code.includes("\0"))
      return this.tell(_("{name} could not be read as a program.", { name }));
    const bare = name.replace(/\.txt$/i, ""); // Notepad adds this
    const named = Object.keys(LANGUAGES).find((key) => LANGUAGES[key].files.test(bare));
    const suffix = named === "other" ? bare.slice(bare.lastIndexOf(".")).toLowerCase() : "";
    this.replace(code, named ?? evidentLanguage(code) ?? this.language, suffix);
  }

  /**
   * The judge decodes a file, so that it reads here just as it does for the command.
   * @param {File} file
   */
  async #textOf(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return bytes.every((byte) => byte < 128) ? file.text() : this.#events.decode([...bytes]);
  }

  #listen() {
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#openFile(event.dataTransfer.files[0]);
    });
    addEventListener("beforeunload", (event) => this.#unsaved.size && event.preventDefault());
    addEventListener("storage", () => {
      this.#events.onAttempts();
      const theirs = readDraft(this.#problem, this.language);
      if (theirs === null || theirs === this.#stored || this.#unsaved.has(this.language)) return;
      const isKept = !this.#isBorrowed && this.#keep(this.editor.code);
      this.#stored = theirs;
      this.editor.code = theirs;
      this.#isBorrowed = true;
      if (isKept)
        this.tell(_("Another tab has changed this program. Your version is kept under Attempts."));
    });
  }
}

/**
 * Return whether one edit has replaced all of a text, or most of a long one, as a paste does.
 * @param {string} before
 * @param {string} after
 */
function sweepsAway(before, after) {
  let [start, end] = [0, 0];
  while (start < before.length && before[start] === after[start]) start++;
  const most = Math.min(before.length, after.length) - start;
  while (end < most && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  const removed = before.length - start - end;
  // Selecting a few letters and typing over them loses nothing worth keeping.
  return removed > before.length / 2 && Math.max(removed, after.length) >= FEW_CHARACTERS;
}
