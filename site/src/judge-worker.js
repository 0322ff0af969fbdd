// The worker in which the judge itself runs: the Python package, under Pyodide.

import { connect } from "./calls.js";
import { bytesOf, fetchFrom, startPyodide } from "./unpacking.js";

/** @type {any} The `Service` of service.py. */
let service;

const page = connect(self, {
  /** @param {{ problem: string, language: string }} settings */
  async start({ problem, language }) {
    const archives = ["libraries.zip", "gridwork.zip"].map(bytesOf);
    const [pyodide, ...packages] = await Promise.all([startPyodide(), ...archives]);
    for (const one of packages) pyodide.unpackArchive(one, "zip");
    const tell = (/** @type {string} */ json) => void page.tell.asEvent(JSON.parse(json));
    service = pyodide.pyimport("service").Service(problem, language, tell);
  },

  /** @param {object} request */
  async answer(request) {
    const runner = { build: page.build, run: page.run, slowdown: page.slowdown };
    return JSON.parse(await service.answer(JSON.stringify(request), runner));
  },
});
fetchFrom(page);
