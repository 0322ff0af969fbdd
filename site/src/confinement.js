// Starts workers from which a program can reach nothing, even if it breaks out of Python.
//
// A worker from a data: URL has an origin of its own, and so no storage. It also inherits the
// policy of the frame that starts it, which allows no request. This needs no header from the host.

import { h } from "./dom.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-eval' 'wasm-unsafe-eval' data: blob:; worker-src data:";

/** @type {Promise<any> | undefined} */
let frame;

function openFrame() {
  const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const element = h("iframe", { srcdoc, hidden: true });
  document.head.append(element);
  return new Promise((resolve) => {
    element.onload = () => resolve(element);
  });
}

/**
 * Return a function that starts this script in a confined worker.
 * @param {URL} script
 * @returns {Promise<() => Worker>}
 */
export async function confined(script) {
  frame ??= openFrame();
  const response = await fetch(script);
  if (!response.ok) throw new Error(`cannot load ${script}: ${response.status}`);
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(await response.text())}`;
  const { contentWindow } = await frame;
  return () => new contentWindow.Worker(address, { type: "module" });
}
