// Marks a class in this browser, and keeps what is done, so that a reload goes on from there.

import { clear, createStore, entries, get, set, setMany } from "idb-keyval";
import { BUILD_TEXT, ROOT } from "../build.js";
import { JudgeClient } from "../judge-client.js";
import { LANGUAGE, TEXTS } from "../words.js";

/**
 * @typedef {object} Choices What the coach has said.
 * @property {string | null} deadline
 * @property {Record<string, string>} pupils By a program's sender.
 * @property {Record<string, string>} problems By a program's name.
 * @property {boolean} byFolder
 * @property {boolean} studies Whether each failure is studied for the review.
 * @property {boolean} isMarking Whether the marking was going on.
 */

/**
 * @typedef {object} Program
 * @property {string} name
 * @property {string} short
 * @property {string} sender
 * @property {string} pupil
 * @property {string | null} problem
 * @property {boolean} isHandIn
 * @property {string | null} runner Null once it needs no more work.
 */

/** @typedef {Record<string, [string | null, number | null, string]>} Marks Verdict, score, cause. */
/** @typedef {[string, Uint8Array][]} Files */

const KEPT = createStore(`gridwork class ${ROOT}`, "class");
const MARKS = createStore(`gridwork marks ${ROOT}`, "marks");

/** @type {Choices} */
const USUAL = {
  deadline: null,
  pupils: {},
  problems: {},
  byFolder: false,
  studies: false,
  isMarking: false,
};

/** @type {<T>(work: Promise<T>) => Promise<T | undefined>} The store may be full or off. */
const ifPossible = (work) => work.catch(() => undefined);

export class Marker {
  choices = structuredClone(USUAL);
  /** @type {Files} */
  dropped = [];
  /** @type {Files} */
  handIns = [];
  /** @type {Program[]} */
  programs = [];
  /** @type {Marks} */
  marks = {};
  /** @type {string[]} */
  skipped = [];
  /** @type {(string | number | null)[][]} */
  table = [];
  #judge;
  #week = "";

  /** @param {(share: number) => void} onLoading */
  constructor(onLoading) {
    const problems = TEXTS.problems.map(({ name, file }) => ({ name, file }));
    const settings = { service: "marking", problems, language: LANGUAGE, build: BUILD_TEXT };
    this.#judge = new JudgeClient(settings, onLoading);
  }

  /** @param {string} week What was dropped or said under another such name does not count. */
  async restore(week) {
    this.#week = week;
    this.choices = { ...this.choices, ...(await ifPossible(get(["choices", week], KEPT))) };
    this.dropped = (await ifPossible(get(["dropped", week], KEPT))) ?? [];
  }

  /** The choices that are about hand-ins. A file's name may be another pupil's next time. */
  get settings() {
    const { deadline, pupils } = this.choices;
    const byDevice = Object.entries(pupils).filter(([sender]) => /^[0-9a-f]{16}$/.test(sender));
    return { deadline, pupils: Object.fromEntries(byDevice) };
  }

  keepChoices() {
    return ifPossible(set(["choices", this.#week], this.choices, KEPT));
  }

  /** @param {Files} files One that has an earlier one's name is kept beside it. */
  async add(files) {
    for (let [name, bytes] of files) {
      const same = () => this.dropped.find(([other]) => other === name)?.[1];
      const isKnown = () =>
        same()?.length === bytes.length && same()?.every((byte, at) => byte === bytes[at]);
      while (same() && !isKnown()) name = name.replace(/(\.[^./]*)?$/, " (2)$1");
      if (!same()) this.dropped.push([name, bytes]);
    }
    await ifPossible(set(["dropped", this.#week], this.dropped, KEPT));
  }

  /** Forget the dropped files and all the marks. The hand-ins in the coach's folder stay. */
  async clear() {
    this.choices = { ...structuredClone(USUAL), ...(this.handIns.length ? this.settings : {}) };
    this.dropped = [];
    await Promise.all([clear(KEPT), clear(MARKS)].map(ifPossible));
  }

  /** Read the files anew. Return why that has failed, or an empty text. */
  async sort() {
    const files = [...this.handIns, ...this.dropped];
    Object.assign(this, { programs: [], marks: {}, skipped: [], table: [] });
    if (!files.length) return "";
    const kept = Object.fromEntries((await ifPossible(entries(MARKS))) ?? []);
    const reply = await this.#ask({ action: "sort", ...this.choices, files, entries: kept });
    const { programs, marks, skipped, table } = reply;
    if (programs) Object.assign(this, { programs, marks, skipped, table });
    return reply.error ?? reply.failure ?? "";
  }

  /**
   * Mark each program that still needs it. Return why that has failed, or an empty text.
   * @param {(program: Program, done: number, total: number) => void} onProgram
   */
  async mark(onProgram) {
    for (const [number, program] of this.programs.entries()) {
      if (!program.runner) continue;
      onProgram(program, this.programs.filter((one) => !one.runner).length, this.programs.length);
      const request = { action: "mark", number, language: program.runner, hasFailed: false };
      let reply = await this.#ask(request);
      if (reply.isStopped) return "";
      // A program can break its worker, and so the judge's too. The others must still get marks.
      if (reply.failure && (await this.#judge.isLoaded(program.runner))) {
        const programs = this.programs;
        await this.sort();
        this.programs = programs;
        reply = await this.#ask({ ...request, hasFailed: true });
      }
      if (!reply.table) return reply.error ?? reply.failure ?? "";
      Object.assign(this, { marks: reply.marks, table: reply.table });
      program.runner = null;
      await ifPossible(setMany(Object.entries(reply.entries), MARKS));
    }
    return "";
  }

  stop() {
    this.#judge.stop();
  }

  /** @param {"spreadsheet" | "review"} action */
  async result(action) {
    const { data, pages, error, failure } = await this.#ask({ action });
    if (!data) throw new Error(error ?? failure);
    return { bytes: Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)), pages };
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  #ask(request) {
    return this.#judge.ask(request);
  }
}
