// The pupil's code and attempts, in the browser's localStorage. This is a stored format: every
// later release must open what this one writes. docs/site.md describes it.
//
// Each draft and attempt has a key of its own, so two tabs never rewrite one another's entries.

const VERSION = 1;
const PREFIX = `gridwork/${VERSION}/`;

/** The keys that all pupils share. */
export const SETTING = { lang: "setting/lang", pupil: "setting/pupil" };

/** The id of the pupil whose work this tab shows. It is empty until a name is given. */
export const PUPIL = read(SETTING.pupil) ?? "";

/** @type {(id: string) => string} */
export const spaceOf = (id) => (id ? `pupil/${id}/` : "");

const OWN = spaceOf(PUPIL);

/**
 * @typedef {object} Attempt Code that was judged, or that was kept before being replaced.
 * @property {string} language "python", "cpp" or "other".
 * @property {string} [suffix] That of a file in another language.
 * @property {string} code
 * @property {number} time Milliseconds since 1970.
 * @property {string | null} verdict Null if it was only kept.
 * @property {number | null} score
 */

/** @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null; // the browser forbids storage
  }
}

/**
 * Return whether the text was stored. A full or forbidden store refuses it.
 * @param {string} key
 * @param {string} text
 */
export function write(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export const readSetting = (name) => read(`${OWN}setting/${name}`);
/** @type {(name: string, value: string) => boolean} */
export const writeSetting = (name, value) => write(`${OWN}setting/${name}`, value);
/** @type {(problem: string, language: string) => string | null} */
export const readDraft = (problem, language) => read(`${OWN}draft/${problem}/${language}`);
/** @type {(problem: string, language: string, code: string) => boolean} */
export const writeDraft = (problem, language, code) =>
  write(`${OWN}draft/${problem}/${language}`, code);

/** @type {(kind: "input" | "hints", problem: string) => string | null} */
export const readState = (kind, problem) => read(`${OWN}${kind}/${problem}`);

/** @type {(kind: "input" | "hints", problem: string, value: string) => boolean} */
export const writeState = (kind, problem, value) => write(`${OWN}${kind}/${problem}`, value);

/**
 * Return a problem's attempts with their keys, the newest first. A damaged entry is left alone.
 * @param {string} problem
 * @returns {(Attempt & { key: string })[]}
 */
export function readAttempts(problem) {
  const start = `${OWN}attempt/${problem}/`;
  const attempts = [];
  for (const [id, text] of Object.entries(entriesOf(start))) {
    try {
      const attempt = JSON.parse(text);
      if (typeof attempt.code === "string") attempts.push({ ...attempt, key: start + id });
    } catch {}
  }
  return attempts.sort((one, other) => other.time - one.time);
}

/**
 * @param {string} problem
 * @param {Attempt} attempt
 */
export function addAttempt(problem, attempt, space = OWN) {
  const id = `${attempt.time}-${Math.random().toString(36).slice(2, 8)}`;
  return write(`${space}attempt/${problem}/${id}`, JSON.stringify(attempt));
}

/** @param {string} key */
export function remove(key) {
  localStorage.removeItem(PREFIX + key);
}

/** @param {string} problem */
export function bestScore(problem) {
  const scores = readAttempts(problem).flatMap(({ score }) => score ?? []);
  return scores.length ? Math.max(...scores) : null;
}

/**
 * Return the entries whose keys start so, by the rest of their keys.
 * @param {string} start
 * @returns {Record<string, string>}
 */
export function entriesOf(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    const rest = keys.map((key) => key.slice((PREFIX + start).length));
    return Object.fromEntries(rest.map((key) => [key, read(start + key) ?? ""]));
  } catch {
    return {};
  }
}
