// Builds C++ in one worker and runs it in another, so that killing a program spares the compiler.

import { Supervisor } from "../../supervisor.js";
import { isOversized, obstacleIn } from "./dialect.js";
import { fetchTool } from "./tools.js";

/** @import { Built, Runner, RunRequest, RunResult, Source } from "../contract.js" */
/** @import { Outcome, Program } from "./program-worker.js" */

/**
 * @typedef {object} Executable
 * @property {Uint8Array} bytes
 * @property {Map<number, Program>} loaded By calls per stack. Optimised code thus outlives a worker.
 * @property {Map<string, string>} places The lines of the stack traces that it has had.
 */

// Built by g++ -O2, the yardstick takes 8 ms on the benchmark's computer. This is less, because a
// browser optimises a function only after it has been called, so a first long run is slower.
const USUAL_SECONDS = 0.005;
const YARDSTICK_RUNS = 5;
// We put many calls on each stack. If one overflows, we run again with fewer.
const CALLS_PER_STACK = [2048, 256];
const SIGSEGV = -11;

/** @type {(share: number) => void} */
let tellProgress = () => {};
const progress = (/** @type {number} */ share) => tellProgress(share);
const compiler = new Supervisor("cpp-compiler-worker.js", undefined, { progress });
const programs = new Supervisor("cpp-program-worker.js");
/** @type {Executable | undefined} */
let yardstick;

/** @type {(bytes: Uint8Array) => Executable} */
const executableOf = (bytes) => ({ bytes, loaded: new Map(), places: new Map() });

/**
 * @param {Executable} executable
 * @param {number} callsPerStack Zero runs the program as it was built.
 * @param {RunRequest} request
 * @returns {Promise<Outcome>}
 */
async function runOnce({ bytes, loaded }, callsPerStack, request) {
  if (!loaded.has(callsPerStack)) {
    loaded.set(callsPerStack, await compiler.call("load", bytes, callsPerStack));
  }
  return programs.run(request, loaded.get(callsPerStack));
}

/**
 * Return the lines of a crash's calls in the program's own source, the innermost first.
 * @param {Executable} executable
 * @param {string} name
 * @param {number[]} trace
 */
async function linesOf({ bytes, places }, name, trace) {
  const key = trace.join();
  if (key && !places.has(key)) {
    places.set(key, await compiler.call("locate", { bytes, offsets: trace }));
  }
  const frames = [...(places.get(key) ?? "").matchAll(/^(.*):([1-9]\d*)/gm)];
  return frames.filter(([, file]) => file === name).map(([, , line]) => Number(line));
}

/**
 * @param {Executable} executable
 * @param {Source} source
 * @param {RunRequest} request
 * @returns {Promise<RunResult>}
 */
async function run(executable, { name, checked }, request) {
  let outcome = await runOnce(executable, 0, request);
  for (const callsPerStack of CALLS_PER_STACK) {
    if (outcome.obstacle !== "stack" || !("Suspending" in WebAssembly)) break;
    outcome = await runOnce(executable, callsPerStack, request);
  }
  const { crash, ...result } = outcome;
  if (!(checked && crash)) return result;
  const badAccess = crash.isStackFull ? "STACK" : "BAD_MEMORY";
  const fault = result.code === SIGSEGV ? badAccess : "";
  return { ...result, trap: { fault, lines: await linesOf(executable, name, crash.trace) } };
}

/**
 * Stand in for a program whose arrays are larger than all the memory that it could have.
 * @param {RunRequest} request
 * @returns {Promise<RunResult>}
 */
async function runOversized({ megabytes }) {
  const texts = { output: new Uint8Array(), stderr: new Uint8Array() };
  const usage = { seconds: 0, megabytes: megabytes + 1 };
  return { code: SIGSEGV, overflowed: false, files: [], ...usage, ...texts };
}

/** @type {Runner} */
export const cpp = {
  async load(onProgress) {
    tellProgress = onProgress;
    await compiler.start();
    onProgress(1);
  },

  async slowdown() {
    if (!yardstick) {
      const bytes = fetchTool("yardstick.wasm").then((response) => response.arrayBuffer());
      yardstick = executableOf(new Uint8Array(await bytes));
    }
    const limits = { seconds: 10, megabytes: 64, outputBytes: 1024 };
    const files = { input: new Uint8Array(), inputFile: undefined, outputFile: undefined };
    const times = [];
    while (times.length < YARDSTICK_RUNS) {
      times.push((await runOnce(yardstick, 0, { ...limits, ...files })).seconds);
    }
    const median = times.sort((a, b) => a - b)[YARDSTICK_RUNS >> 1];
    return Math.max(1, median / USUAL_SECONDS);
  },

  /**
   * @param {Source} source
   * @returns {Promise<Built>}
   */
  async build(source) {
    const { messages, bytes } = await compiler.call("build", source);
    if (bytes) {
      const executable = executableOf(bytes);
      return { messages, run: (request) => run(executable, source, request) };
    }
    if (isOversized(messages)) return { messages: "", run: runOversized };
    return { messages, run: null, obstacle: obstacleIn(messages) };
  },

  stop() {
    for (const worker of [compiler, programs]) if (worker.isBusy) worker.kill();
  },
};
