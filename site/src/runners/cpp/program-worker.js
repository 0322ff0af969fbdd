// The worker that runs a program once, in a new instance, and tells how it ended as Linux would.

import { File, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { connect } from "../../calls.js";
import { LimitPassed, Streams } from "../streams.js";
import { touchedMegabytes } from "./memory.js";
import { openSystem } from "./system.js";

/** @import { Obstacle, RunRequest, RunResult } from "../contract.js" */

/**
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {number} codeStart What to take from an offset in a stack trace to get its address.
 * @property {number} callsPerStack Zero unless deepening.js has rewritten it.
 */

/**
 * @typedef {object} Crash
 * @property {number[]} trace The addresses of the calls in progress, from the innermost.
 * @property {boolean} isStackFull
 */

/** @typedef {RunResult & { crash?: Crash }} Outcome */

const [SIGILL, SIGABRT, SIGFPE, SIGKILL, SIGSEGV] = [-4, -6, -8, -9, -11];
// About so many calls fill the stack that a judge gives.
const MOST_CALLS = 1_200_000;
const STACK_MARGIN_BYTES = 1 << 16;
// Stack switching, which TypeScript does not know yet.
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

class Aborted extends Error {}
class MemoryPassed extends Error {}
class MemoryRefused extends Error {}
class StackFull extends Error {}

/**
 * Return the imports that runtime.cpp declares.
 * @param {RunRequest} request
 * @param {number} callsPerStack
 * @param {(body: number) => Promise<void>} resume Calls a body on a new stack.
 */
function host(request, callsPerStack, resume) {
  let stacks = 0;
  /** @param {number} body */
  async function hop(body) {
    if (++stacks * callsPerStack > MOST_CALLS) throw new StackFull();
    await null; // Otherwise these calls would pile up on the browser's own stack.
    await resume(body);
    stacks--;
  }
  /** @param {new () => Error} Ending */
  const thrower = (Ending) => () => {
    throw new Ending();
  };
  return {
    memoryLimit: () => Math.min(request.megabytes * 2 ** 20, 2 ** 31 - 1),
    passMemoryLimit: thrower(MemoryPassed),
    lackMemory: thrower(MemoryRefused),
    abort: thrower(Aborted),
    hop: callsPerStack ? new Suspending(hop) : hop,
  };
}

/**
 * @param {Error} error What ended the program.
 * @returns {{ code: number, obstacle?: Obstacle }}
 */
function ending(error) {
  if (error instanceof WASIProcExit) return { code: error.code & 255 };
  if (error instanceof Aborted) return { code: SIGABRT };
  if (error instanceof StackFull) return { code: SIGSEGV };
  if (error instanceof LimitPassed || error instanceof MemoryPassed) return { code: SIGKILL };
  if (/call stack|too much recursion/i.test(error.message)) {
    return { code: SIGSEGV, obstacle: "stack" };
  }
  if (error instanceof MemoryRefused || /out of memory|allocat/i.test(error.message ?? error)) {
    return { code: SIGKILL, obstacle: "memory" };
  }
  // A RangeError comes from a bad pointer in a system call.
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
  if (/by zero|unrepresentable|integer overflow/.test(error.message)) return { code: SIGFPE };
  return { code: /unreachable/.test(error.message) ? SIGILL : SIGSEGV };
}

/**
 * @param {Error} error
 * @param {number} codeStart
 */
function traceOf(error, codeStart) {
  const frames = [...(error.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)];
  return frames.map(([, offset]) => Number(offset) - codeStart).filter((address) => address > 0);
}

/**
 * @param {RunRequest} request
 * @param {Program} program
 * @returns {Promise<Outcome>}
 */
async function run(request, { module, codeStart, callsPerStack }) {
  const streams = new Streams(request, page.print.asEvent);
  const { system, files: folder } = openSystem(request, streams);
  /** @type {any} */
  let exports;
  let stackBytes = 0;
  /** @type {Error} */
  let error = new WASIProcExit(0);
  try {
    ({ exports } = new WebAssembly.Instance(module, {
      wasi_snapshot_preview1: system.wasiImport,
      host: host(request, callsPerStack, (body) => promising(exports.resume)(body)),
    }));
    system.inst = { exports };
    stackBytes = exports.__stack_pointer.value;
    await (callsPerStack ? promising(exports._start) : exports._start)();
  } catch (thrown) {
    error = /** @type {Error} */ (thrown);
  }
  const { seconds, overflowed, stderr } = streams;
  const { code, obstacle } = ending(error);

  // The stack grows down to address 0, and then its pointer wraps round.
  const pointer = exports?.__stack_pointer.value >>> 0;
  const hasWrapped = pointer < STACK_MARGIN_BYTES || pointer > stackBytes;
  const isStackFull = error instanceof StackFull || (code === SIGSEGV && !obstacle && hasWrapped);
  let megabytes = 0;
  if (isStackFull || error instanceof MemoryPassed) megabytes = request.megabytes + 1;
  else if (exports) {
    const held = Math.min(exports.mostHeldBytes() / 2 ** 20, request.megabytes);
    megabytes = Math.max(held, touchedMegabytes(exports.memory, seconds));
  }

  const hasCrashed = code < 0 && code !== SIGKILL && !obstacle;
  const crash = hasCrashed ? { trace: traceOf(error, codeStart), isStackFull } : undefined;
  const files = [...folder.keys()].filter((name) => folder.get(name) instanceof File);
  const { outputFile } = request;
  const output = outputFile ? (folder.get(outputFile)?.data?.slice() ?? null) : streams.output;
  return { code, seconds, megabytes, output, stderr, overflowed, files, obstacle, crash };
}

// The learner's line can lie under many calls of the library.
/** @type {any} */ (Error).stackTraceLimit = 50;
const page = connect(self, { start() {}, run });
