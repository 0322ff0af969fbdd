// The worker in which the judge itself runs: the Python package, under Pyodide.

import { connect } from "./calls.js";
import { bytesOf, fetchFrom, startPyodide } from "./unpacking.js";

/** @type {any} The `Service` of service.py or of marking.py. */
let service;
/** @type {any} */
let pyodide;

const page = connect(self, {
  /** @param {import("./judge-client.js").Settings} settings */
  async start(settings) {
    const names = ["libraries.zip", "gridwork.zip"];
    if (settings.service === "marking") names.push("marking.zip");
    const [started, ...archives] = await Promise.all([startPyodide(), ...names.map(bytesOf)]);
    pyodide = started;
    for (const one of archives) pyodide.unpackArchive(one, "zip");
    pyodide.FS.mkdir("/problems");
    for (const { file } of settings.problems) {
      if (file) pyodide.FS.writeFile(`/problems/${file}`, await bytesOf(file), { canOwn: true });
    }
    const { build, run, slowdown, check } = page;
    const tell = (/** @type {string} */ json) => void page.tell.asEvent(JSON.parse(json));
    const calls = { build, run, slowdown, check, tell };
    service = pyodide.pyimport(settings.service).Service(JSON.stringify(settings), calls);
  },

  /** @param {{ files?: [string, Uint8Array][] }} request */
  async answer({ files, ...request }) {
    if (files) service.receive(files);
    return JSON.parse(await service.answer(JSON.stringify(request)));
  },
});
fetchFrom(page);
