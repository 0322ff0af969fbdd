// Calls between the page and a worker, in both directions.

import { createBirpc } from "birpc";

/** @typedef {Record<string, (...given: any[]) => any>} Methods */

/**
 * Offer methods to the other side, and return that side's own.
 * @param {any} port A worker or, inside it, `self`.
 * @param {Methods} methods
 * @returns {import("birpc").BirpcReturn<Methods>}
 */
export function connect(port, methods) {
  return createBirpc(methods, {
    post: (data) => port.postMessage(data),
    on: (receive) =>
      port.addEventListener("message", (/** @type {any} */ event) => receive(event.data)),
    timeout: -1,
  });
}
