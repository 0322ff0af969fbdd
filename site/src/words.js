// The reader's language, and the texts that the build has prepared in it.

import { BUILD, ROOT } from "./build.js";
import { read, SETTING } from "./storage.js";

/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} limits
 * @property {string[]} skills
 * @property {string} sample The first sample's input.
 * @property {string} statement HTML.
 * @property {string[]} hints HTML.
 * @property {string} editorial HTML. It is empty for a coach's problem.
 * @property {Record<string, string>} models Solutions by their suffix. A coach's are kept back.
 * @property {number} points
 * @property {string | null} file The large file with its tests, if it is a coach's problem.
 * @property {string | null} [pdf] Its statement, if that is the only form.
 */

export const LANGUAGE_NAMES = { en: "English", ru: "Русский" };
export const QUERY = new URLSearchParams(location.search);

const wishes = [QUERY.get("lang"), read(SETTING.lang), ...navigator.languages, "en"];
export const LANGUAGE = /** @type {string} */ (
  wishes.map((wish) => wish?.slice(0, 2) ?? "").find((code) => code in LANGUAGE_NAMES)
);

/** @type {{ words: Record<string, string>, problems: Problem[] }} */
export const TEXTS = await (await fetch(`${ROOT}${BUILD.problems}/texts.${LANGUAGE}.json`)).json();

/**
 * Translate a message. Pass a string literal, or `make catalogues` will not find it.
 * @param {string} template
 * @param {Record<string, string | number>} [values] These replace the template's {names}.
 */
export function _(template, values = {}) {
  return (TEXTS.words[template] ?? template).replace(/\{(\w+)\}/g, (_all, name) =>
    values[name].toLocaleString(LANGUAGE),
  );
}

/**
 * Return the address of a problem's page, or of the front page.
 * @param {string | null} problem
 */
export function addressOf(problem, lang = LANGUAGE) {
  return `?${new URLSearchParams(problem ? { problem, lang } : { lang })}`;
}
