// The pupils who use this browser. Each has a name, and a space of their own in the storage.

import { addAttempt, entriesOf, PUPIL, read, remove, SETTING, spaceOf, write } from "./storage.js";

/** @typedef {{ id: string, name: string }} Pupil */

export const LONGEST_NAME = 60;

/** @returns {Pupil[]} */
export function knownPupils() {
  return Object.entries(entriesOf("pupil/")).flatMap(([key, name]) => {
    const id = key.match(/^(\w+)\/name$/)?.[1];
    return id ? [{ id, name }] : [];
  });
}

/** The pupil whose work this tab shows, or undefined until a name is given. */
export const CURRENT = knownPupils().find(({ id }) => id === PUPIL);

/** @param {string} name */
const folded = (name) => name.normalize().toLowerCase().replaceAll("ё", "е");

/**
 * Return the pupil who has this name here, or else a new one.
 * @param {string} typed
 */
export function pupilNamed(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return knownPupils().find((one) => folded(one.name) === folded(name)) ?? { id, name };
}

/**
 * Return a pupil's entries. An empty id stands for the work that was done without a name.
 * @param {string} id
 */
export function workOf(id) {
  const entries = Object.entries(entriesOf(spaceOf(id)));
  return Object.fromEntries(entries.filter(([key]) => !/^(pupil\/|name$|setting\/\w+$)/.test(key)));
}

/** @param {string} id */
export function hasCode(id) {
  return Object.entries(workOf(id)).some(
    ([key, text]) => /^(draft|attempt)\//.test(key) && text.trim(),
  );
}

/**
 * Add an entry to a pupil's work. A draft that it replaces is kept. Return whether it was stored.
 * @param {string} id
 * @param {string} key
 * @param {string} value
 */
export function addTo(id, key, value) {
  const space = spaceOf(id);
  const code = read(space + key);
  const [, problem, language] = key.match(/^draft\/(.+)\/(\w+)$/) ?? [];
  if (problem && code?.trim() && code !== value) {
    if (!value.trim()) return true;
    const suffix = read(`${space}setting/suffix/${problem}`) ?? undefined;
    const kept = { language, suffix, code, time: Date.now(), verdict: null, score: null };
    if (!addAttempt(problem, kept, space)) return false;
  }
  return write(space + key, value);
}

/**
 * Move all of one pupil's work to another. Return whether all of it has moved.
 * @param {string} from
 * @param {string} to
 */
export function moveWork(from, to) {
  return Object.entries(workOf(from)).every(([key, value]) => {
    remove(spaceOf(from) + key); // a full store has no room for both
    return addTo(to, key, value) || !write(spaceOf(from) + key, value);
  });
}

/** @param {string} id */
export function forget(id) {
  for (const key of Object.keys(entriesOf(spaceOf(id)))) remove(spaceOf(id) + key);
}

/**
 * Make a pupil the current one from the next load. Return whether the browser has stored that.
 * @param {Pupil | null} pupil
 */
export function choose(pupil) {
  navigator.storage?.persist?.().catch(() => {}); // otherwise a browser may clear it when it likes
  const isKnown = !pupil || write(`${spaceOf(pupil.id)}name`, pupil.name);
  return isKnown && write(SETTING.pupil, pupil?.id ?? "");
}

/** Load the page anew whenever another tab, or the Back button, shows that the pupil has changed. */
export function followPupil() {
  const check = () => {
    if ((read(SETTING.pupil) ?? "") === PUPIL) return;
    document.body.replaceChildren();
    location.reload();
  };
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}
