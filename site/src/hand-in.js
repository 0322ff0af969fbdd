// A pupil's work as a hand-in: sent to the coach's server, saved as a file, or opened from one.
// This is a stored format. formats/hand_ins.py reads it too, and docs/site.md describes it.

import { download } from "./dom.js";
import { LANGUAGES, suffixOf } from "./languages.js";
import { addTo, choose, forget, knownPupils, moveWork, pupilNamed, workOf } from "./pupils.js";
import { readAttempts, readDraft, readSetting } from "./storage.js";
import { _, LANGUAGE, TEXTS } from "./words.js";

/** @import { Pupil } from "./pupils.js" */
/** @typedef {{ problem: string, suffix: string, code: string }} Program */

export const SUFFIX = ".gridwork";

const [FORMAT, VERSION] = ["gridwork hand-in", 1];
const MOST_FILE_BYTES = 8 << 20;
const PATIENCE_MS = 20_000;
const WORK_KEY = /^(draft|attempt|input|hints|setting\/\w+)\/./;

/** @type {(() => Program)[]} An open editor adds its program, which a full store may lack. */
export const OPEN_PROGRAMS = [];

/** Return each problem's drafts, and the attempt that has scored best, in case they are worse. */
export function programs() {
  const found = OPEN_PROGRAMS.map((program) => program());
  for (const { name: problem } of TEXTS.problems) {
    const own = readSetting(`suffix/${problem}`);
    for (const language of Object.keys(LANGUAGES)) {
      const code = readDraft(problem, language) ?? "";
      found.push({ problem, suffix: suffixOf(language, own), code });
    }
    const [best] = readAttempts(problem).sort(
      (one, other) => (other.score ?? 0) - (one.score ?? 0),
    );
    if (best?.score) found.push({ problem, suffix: suffixOf(best.language), code: best.code });
  }
  const distinct = new Map(found.map((one) => [JSON.stringify(one), one]));
  return [...distinct.values()].filter(({ code }) => code.trim());
}

/** @param {Pupil} pupil */
function contents({ id, name }) {
  return { format: FORMAT, version: VERSION, pupil: name, device: id, programs: programs() };
}

/**
 * Send the programs to the coach. Return the receipt, or else why there is none.
 * @param {Pupil} pupil
 * @returns {Promise<{ arrived?: string, number?: string, error?: string }>}
 */
export async function send(pupil) {
  const stopping = new AbortController();
  setTimeout(() => stopping.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`hand-in?lang=${LANGUAGE}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(contents(pupil)),
      signal: stopping.signal,
    });
    if (response.status === 413) return { error: _("Your programs are too large to send.") };
    return await response.json();
  } catch {
    return { error: _("The coach's computer does not answer.") };
  }
}

/**
 * Save the programs as a file, together with all the pupil's other work. Return the file's name.
 * @param {Pupil} pupil
 */
export function save(pupil) {
  const name = pupil.name.replace(/[^\p{L}\p{N} .-]/gu, "_") + SUFFIX;
  download(name, JSON.stringify({ ...contents(pupil), work: workOf(pupil.id) }, null, 1));
  return name;
}

/**
 * Add a file's work to this browser, and make its pupil the current one. Return why not, if not.
 * @param {File} file
 */
export async function open(file) {
  const found =
    file.size <= MOST_FILE_BYTES &&
    (await file
      .text()
      .then(JSON.parse)
      .catch(() => null));
  if (found?.format === FORMAT && found.version > VERSION) {
    return _("{name} is from a newer gridwork, and cannot be opened here.", { name: file.name });
  }
  const entries = found?.format === FORMAT && entriesIn(found);
  if (!entries) return _("{name} is damaged, or is not a pupil's work.", { name: file.name });
  // The file's id is kept, so that the coach sees one pupil on both computers.
  const pupil = { id: found.device, name: found.pupil };
  const namesake = pupilNamed(pupil.name).id;
  const isOther = namesake !== pupil.id && knownPupils().some(({ id }) => id === namesake);
  const isStored = choose(pupil) && (!isOther || moveWork(namesake, pupil.id));
  if (isStored && isOther) forget(namesake);
  const isWhole = isStored && entries.every(([key, value]) => addTo(pupil.id, key, value));
  return isWhole
    ? ""
    : _("The browser could not keep all of it: its storage is full or turned off.");
}

/**
 * Return the storage's entries for a hand-in. One from the coach's folder holds only programs.
 * @param {any} found
 * @returns {[string, string][] | null}
 */
function entriesIn({ pupil, device, programs, work }) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  if (!(isText(pupil) && pupil.trim() && /^[0-9a-f]{16}$/.test(device) && Array.isArray(programs)))
    return null;
  if (!programs.every((one) => [one?.problem, one?.suffix, one?.code].every(isText))) return null;
  const entries = Object.entries(work ?? {}).filter(
    ([key, value]) => WORK_KEY.test(key) && isText(value),
  );
  const known = entries.map(([, value]) => value).join();
  for (const { problem, suffix, code } of [...programs].reverse()) {
    if (known.includes(code) || known.includes(JSON.stringify(code))) continue;
    const language = Object.keys(LANGUAGES).find((key) => suffixOf(key) === suffix) ?? "other";
    entries.push([`draft/${problem}/${language}`, code], [`setting/language/${problem}`, language]);
    if (language === "other") entries.push([`setting/suffix/${problem}`, suffix]);
  }
  return entries;
}
