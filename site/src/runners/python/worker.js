// The worker in which a pupil's Python program runs. Each run starts from a memory snapshot.

import harness from "../../../python/harness.py";
import { connect } from "../../calls.js";
import { fetchFrom, startPyodide } from "../../unpacking.js";
import { LimitPassed, SMALL_INPUT_BYTES, Streams } from "../streams.js";
import { Folder } from "./folder.js";
import { heapEnd, Snapshot } from "./snapshot.js";

/** @import { RunRequest, RunResult, Source } from "../contract.js" */

const realFetch = fetch.bind(self);

const MEGABYTE = 1 << 20;
const GROWTH_MEGABYTES = 130; // Emscripten asks for up to 96 MB more than it needs
const UNCOUNTED_MEGABYTES = 16; // the stack and static data, which are no part of the program
const SIGALRM = 14;

/** @type {any} */
let pyodide;
/** @type {Folder} */
let folder;
/** @type {Snapshot} The interpreter before any program. */
let fresh;
/** @type {Snapshot} The interpreter with the current program compiled. */
let prepared;
let preparedText = "";
let isWide = false; // whether the program has proved to need the harness's slower, wide functions
const memory = { mostBytes: Number.POSITIVE_INFINITY, isPastLimit: false, isRefused: false };

// The interpreter's memory may not grow far past the limit. If it cannot grow below the limit,
// that is the device's doing.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  memory.isPastLimit = this.buffer.byteLength + Number(pages) * 65536 > memory.mostBytes;
  if (memory.isPastLimit) throw new RangeError("the memory limit has passed");
  memory.isRefused = true;
  const before = grow.call(this, pages);
  memory.isRefused = false;
  return before;
};

/**
 * Run Python code without Pyodide's own wrapper, which would give up for good after an exit.
 * @param {string} code
 */
function execute(code) {
  pyodide._module._PyRun_SimpleString(pyodide._module.stringToNewUTF8(code));
}

/**
 * Evaluate a call to the harness from the fresh interpreter, and return its result as text.
 * @param {string} call
 */
function ask(call) {
  fresh.restore();
  folder.clear();
  execute(`import pathlib; pathlib.Path("result").write_text(str(harness.${call}), "utf-8")`);
  return new TextDecoder().decode(folder.read("result") ?? undefined);
}

/**
 * Let the interpreter stop itself when time is up, which spares starting another worker. It slows
 * a program a little, so it is done only on small inputs, where endless loops are met most.
 * @param {RunRequest} request
 * @param {Streams} streams
 */
function watchClock({ input, seconds }, streams) {
  let polls = 0;
  const signals = {
    get 0() {
      return ++polls % 64 === 0 && streams.seconds > seconds ? SIGALRM : 0;
    },
    set 0(_cleared) {},
  };
  pyodide.setInterruptBuffer(input.length < SMALL_INPUT_BYTES ? signals : undefined);
}

/** @param {string} call */
function exitCodeOf(call) {
  try {
    execute(`__import__("harness").${call}`); // a running program has replaced __main__
    return 1; // the program has broken the harness itself
  } catch (error) {
    if (error instanceof LimitPassed) return -9;
    if (error instanceof WebAssembly.RuntimeError) return -6;
    const { name, status } = /** @type {any} */ (error);
    if (name === "ExitStatus") return status;
    // The program's frames are still there, so the harness can see its line.
    const lack = name === "RangeError" || name === "InternalError" ? "stack" : "library";
    folder.noteObstacle({ lack });
    if (call.startsWith("run")) exitCodeOf(`give_up("${lack}")`);
    return -11;
  }
}

/**
 * @param {RunRequest} request
 * @returns {RunResult}
 */
function run(request) {
  prepared.restore();
  const mostBytes = (request.megabytes + GROWTH_MEGABYTES) * MEGABYTE;
  Object.assign(memory, { mostBytes, isPastLimit: false, isRefused: false });
  const streams = folder.open(request, () => new Streams(request, page.print.asEvent));
  watchClock(request, streams);
  const code = exitCodeOf(`run(${Number(isWide)}, ${JSON.stringify(request.words ?? [])})`);
  folder.close();
  const used = heapEnd(pyodide._module) / MEGABYTE - UNCOUNTED_MEGABYTES;
  const isOver = memory.isPastLimit || used > request.megabytes;
  const obstacle = memory.isRefused ? { lack: "memory" } : folder.obstacle();
  if (obstacle?.lack === "width" && !isWide) {
    isWide = true;
    return run(request);
  }
  return {
    code,
    seconds: streams.seconds,
    megabytes: isOver ? Math.max(used, request.megabytes + 1) : used,
    output: request.outputFile ? folder.read(request.outputFile) : streams.output,
    stderr: streams.stderr,
    overflowed: streams.overflowed,
    files: folder.fileNames(),
    obstacle: isOver || !code ? undefined : obstacle,
  };
}

const page = connect(self, {
  async start() {
    pyodide = await startPyodide();
    pyodide.FS.writeFile("/home/pyodide/harness.py", harness);
    pyodide.runPython("import harness, pathlib; harness.install()");
    folder = new Folder(pyodide.FS);
    fresh = new Snapshot(pyodide._module);
  },

  /** @param {string} origin The page's own, which is the likeliest to be allowed. */
  async canReach(origin) {
    const isFetched = await realFetch(origin, { mode: "no-cors" }).then(Boolean, () => false);
    return isFetched || self.origin !== "null";
  },

  calibrate: (/** @type {number} */ seconds) => Number(ask(`calibration_seconds(${seconds})`)),

  /** @param {Source} source */
  prepare({ name, text }) {
    if (text === preparedText) return "";
    pyodide.FS.writeFile("/source", text);
    const error = ask(
      `prepare(${JSON.stringify(name)}, pathlib.Path("/source").read_text("utf-8"))`,
    );
    prepared = new Snapshot(pyodide._module);
    preparedText = error ? "" : text;
    isWide = false;
    return error;
  },

  run,
});
fetchFrom(page);
