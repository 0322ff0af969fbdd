// Small helpers for building the page. Strings become text nodes, so they are never read as HTML.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Make an element. Properties are assigned, and children that are empty or false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return fill(element, ...children);
}

/**
 * Replace an element's children, unless none are given and it has HTML of its own.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  if (children.length) parent.replaceChildren(...children.flatMap((one) => one || []));
  return parent;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", onclick, className }, label);
}

/**
 * Offer a text to the reader as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
