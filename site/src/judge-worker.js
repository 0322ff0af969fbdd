// The worker in which the judge itself runs: the Python package, under Pyodide.

import { connect } from "./calls.js";
import { PYODIDE, startPyodide } from "./pyodide.js";

/** @type {any} The `Service` of service.py. */
let service;

const page = connect(self, {
  /** @param {{ problem: string, language: string, files: Record<string, Blob> }} settings */
  async start({ problem, language, files }) {
    const archives = [`${PYODIDE}libraries.zip`, new URL("gridwork.zip", import.meta.url)].map(
      async (url) => (await fetch(url)).arrayBuffer(),
    );
    const [pyodide, ...packages] = await Promise.all([startPyodide(files), ...archives]);
    for (const one of packages) pyodide.unpackArchive(one, "zip");
    const tell = (/** @type {string} */ json) => void page.tell.asEvent(JSON.parse(json));
    service = pyodide.pyimport("service").Service(problem, language, tell);
  },

  /** @param {object} request */
  async answer(request) {
    const runner = { build: page.build, run: page.run };
    return JSON.parse(await service.answer(JSON.stringify(request), runner));
  },
});
