// Gives a worker the large files that the page keeps: see files.js.

/**
 * Replace the worker's `fetch`, which then knows only those files, by their names.
 * @param {import("./calls.js").Methods} page
 */
export function fetchFrom(page) {
  self.fetch = async (url) => {
    const name = String(url).replace(/.*\//, "");
    const unpacked = new Response(await page.file(name)).body?.pipeThrough(
      new DecompressionStream("gzip"),
    );
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    return new Response(unpacked, { headers: { "Content-Type": type } });
  };
}

/** @param {string} name */
export async function bytesOf(name) {
  return new Uint8Array(await (await fetch(name)).arrayBuffer());
}

/** @param {string} name */
export async function imported(name) {
  const text = await (await fetch(name)).text();
  const script = new Blob([text], { type: "text/javascript" });
  // WebKit lets a confined worker import no blob. The long address would slow other browsers.
  return import(URL.createObjectURL(script)).catch(
    () => import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`),
  );
}

/** @returns {Promise<import("pyodide").PyodideAPI>} */
export async function startPyodide() {
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const folder = "https://files.invalid/"; // a confined worker has no address, and `fetch` ignores it
  return loader.loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    createPyodideModule: runtime.default,
  });
}
