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
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  /** @type {(tag: "th" | "td", cells: Child[]) => Node} */
  const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
  const body = h("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells)));
  return h("div", { className: "scrolling" }, body);
}

/**
 * Offer the reader a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
