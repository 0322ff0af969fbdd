// Reads the JSON that `render_page` in __init__.py embeds in the page.

import { byId } from "page/dom";

/** @typedef {string[]} Excerpt A text's pieces. Every second one differs from the other text. */

/**
 * @typedef {object} Attempt The result of running a learner's program on this input.
 * @property {string} verdict
 * @property {boolean} passed
 * @property {string[]} findings
 * @property {string} errors
 * @property {string} source A sentence that names the test.
 * @property {string} input
 * @property {number | null} cutAt How many characters of the input to show, if not all.
 * @property {Excerpt} expected
 * @property {Excerpt} got
 * @property {string | null} cells The program's tokens, or null if it printed no grid.
 */

/**
 * @typedef {object} Embedded The page's JSON. Numbers that may exceed 2**53 are strings in it.
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} params
 * @property {string[]} grids
 * @property {string | null} answer
 * @property {unknown} extra
 * @property {number[]} chosen The cells that are chosen when the page opens.
 * @property {boolean} isConcealed Whether it opens on its first step, with the answer hidden.
 * @property {Record<string, string>} words Maps each English message to its translation.
 * @property {Attempt | null} attempt
 */

export const DATA = readData();

function readData() {
  /** @type {Embedded} */
  const data = JSON.parse(byId("data").textContent);
  return {
    ...data,
    fingerprint: byId("data").dataset.fingerprint,
    params: data.params.map(BigInt),
    grids: data.grids.map(parseGrid),
    answer: data.answer === null ? null : parseGrid(data.answer),
  };
}

/** @param {string} text */
function parseGrid(text) {
  return BigInt64Array.from(text.split(" "), BigInt);
}

/** @param {string} text A NumPy array from a problem's `page_data`, as spaced numbers. */
export function parseIndices(text) {
  return text ? text.split(" ").map(Number) : [];
}
