// Builds C++ in one worker and runs it in another, so that killing a program spares the compiler.

import { Stopped, Supervisor } from "../supervisor.js";
import { isOversized, obstacleIn } from "./dialect.js";
import { fetchTool } from "./tools.js";

/** @import { Built, Runner, RunRequest, RunResult, Source } from "../contract.js" */
/** @import { Outcome } from "./execution.js" */

/**
 * @typedef {object} Executable
 * @property {Uint8Array} bytes
 * @property {WebAssembly.Module} module Kept here, so that its optimised code outlives a worker.
 * @property {Map<string, string>} places The lines of the stack traces that it has had.
 */

// Built by g++ -O2, the yardstick takes 8 ms on the benchmark's computer. This is less, because a
// browser optimises a function only after it has been called, so a first long run is slower.
const USUAL_SECONDS = 0.005;
const YARDSTICK_RUNS = 5;
// A new stack is slow to make, so fewer calls go on each only if their frames prove large.
const CALLS_PER_STACK = [2048, 256];
const SIGSEGV = -11;

const compiler = new Supervisor(new URL("cpp-compiler-worker.js", import.meta.url));
const programs = new Supervisor(new URL("cpp-program-worker.js", import.meta.url));

/** @type {Promise<void> | null} */
let loading = null;
/** @type {(share: number) => void} */
let tellProgress = () => {};
let isCompiling = false;
/** @type {{ executable: Executable, callsPerStack: number } | null} */
let installed = null;
/** @type {Executable | undefined} */
let yardstick;
/** @type {Set<(error: Error) => void>} */
const inProgress = new Set();

/**
 * Wait for something that `stop` leaves running, but reject at once if it is called.
 * @template Result
 * @param {Promise<Result>} work
 * @returns {Promise<Result>}
 */
function unlessStopped(work) {
  return new Promise((resolve, reject) => {
    inProgress.add(reject);
    work.then(resolve, reject).finally(() => inProgress.delete(reject));
  });
}

function loadCompiler() {
  if (!loading || !compiler.isAlive) {
    loading = compiler.call("load", undefined, ({ share }) => tellProgress(share));
  }
  return unlessStopped(loading);
}

/**
 * @param {string} method
 * @param {unknown} argument
 */
async function askCompiler(method, argument) {
  await loadCompiler();
  isCompiling = true;
  try {
    return await compiler.call(method, argument);
  } finally {
    isCompiling = false;
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<Executable>}
 */
async function executableOf(bytes) {
  return { bytes, module: await unlessStopped(WebAssembly.compile(bytes)), places: new Map() };
}

/**
 * @param {Executable} executable
 * @param {number} callsPerStack Zero runs the program as it was built.
 * @param {RunRequest} request
 * @returns {Promise<Outcome>}
 */
async function runOnce(executable, callsPerStack, request) {
  if (
    !programs.isAlive ||
    installed?.executable !== executable ||
    installed.callsPerStack !== callsPerStack
  ) {
    await programs.call("install", {
      module: executable.module,
      bytes: executable.bytes,
      callsPerStack,
    });
    installed = { executable, callsPerStack };
  }
  return programs.run(request);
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
    places.set(key, await askCompiler("locate", { bytes, offsets: trace }));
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
    await loadCompiler();
    onProgress(1);
  },

  async slowdown() {
    if (!yardstick) {
      const bytes = fetchTool("yardstick.wasm").then((response) => response.arrayBuffer());
      yardstick = await executableOf(new Uint8Array(await unlessStopped(bytes)));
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
    const { messages, bytes } = await askCompiler("build", source);
    if (bytes) {
      const executable = await executableOf(bytes);
      return { messages, run: (request) => run(executable, source, request) };
    }
    if (isOversized(messages)) return { messages: "", run: runOversized };
    return { messages, run: null, obstacle: obstacleIn(messages) };
  },

  stop() {
    if (isCompiling) compiler.kill();
    programs.kill();
    for (const reject of inProgress) reject(new Stopped());
  },
};
