// Runs Python programs in a worker that has a Pyodide of its own.

import { largeFiles } from "../../pyodide.js";
import { Supervisor } from "../../supervisor.js";

// CPython 3.11 takes this long for the harness's calibration on the benchmark's machine.
const USUAL_SECONDS = 0.007;
// WebAssembly never gives memory back, so a worker that has grown this large is replaced.
const BLOATED_MEGABYTES = 250;

const supervisor = new Supervisor("python-worker.js", largeFiles);
let isBloated = false;

/** @type {import("../contract.js").Runner} */
export const python = {
  async load() {
    if (isBloated) supervisor.kill();
    isBloated = false;
    await supervisor.start();
  },

  slowdown: async () => Math.max(1, (await supervisor.call("calibrate")) / USUAL_SECONDS),

  async build(source) {
    const messages = await supervisor.call("prepare", source);
    if (messages) return { messages, run: null };
    return {
      messages,
      async run(request) {
        await supervisor.call("prepare", source);
        const result = await supervisor.run(request);
        isBloated ||= result.megabytes > BLOATED_MEGABYTES;
        return result;
      },
    };
  },

  stop() {
    if (!supervisor.isBusy) return;
    supervisor.kill();
    supervisor.start().catch(() => {}); // the next judging reports a failure to start
  },
};
