// Starts Pyodide from the site's own files.

export const PYODIDE = new URL(`${FOLDERS.pyodide}/`, import.meta.url).href;

const LARGE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip"];

/** @type {Promise<Record<string, Blob>> | undefined} */
let download;

/**
 * Return Pyodide's large files by their addresses. The page fetches them once and hands them to
 * each worker, because a private window would not cache them.
 */
export function largeFiles() {
  const entries = () =>
    LARGE_FILES.map(async (name) => {
      const response = await fetch(PYODIDE + name);
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      return [PYODIDE + name, await response.blob()];
    });
  download ??= Promise.all(entries()).then(Object.fromEntries);
  return download;
}

/**
 * @param {Record<string, Blob>} files What `largeFiles` returns.
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPyodide(files) {
  const { fetch } = self;
  self.fetch = async (url, options) => {
    const headers = { "Content-Type": "application/wasm" };
    return String(url) in files
      ? new Response(files[String(url)], { headers })
      : fetch(url, options);
  };
  // The build renames Pyodide's .mjs files, because some servers do not know that suffix.
  const [loader, runtime] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(PYODIDE + name)),
  );
  return loader.loadPyodide({
    indexURL: PYODIDE,
    packageBaseUrl: PYODIDE,
    createPyodideModule: runtime.default,
  });
}
