// The worker that runs a program once, in a new instance, and tells how it ended as Linux would.

import { File, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { connect } from "../../calls.js";
import { LimitPassed, Streams } from "../streams.js";
import { touchedMegabytes } from "./memory.js";
import { openSystem } from "./system.js";

/** @import { RunRequest, RunResult } from "../contract.js" */

/** @typedef {RunResult & { hasWrapped?: boolean }} Outcome `hasWrapped` if its stack is too small. */

const [SIGILL, SIGABRT, SIGFPE, SIGKILL, SIGSEGV] = [-4, -6, -8, -9, -11];
// About so many calls fill the stack that a judge gives.
const MOST_CALLS = 1_200_000;
const STACK_MARGIN_BYTES = 1 << 16;
// No program can touch much memory in less time, so an estimate is not worth making.
const LEAST_SECONDS = 0.02;
// Stack switching, which TypeScript does not know yet.
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

class Aborted extends Error {}
class MemoryPassed extends Error {}
class MemoryRefused extends Error {}
class StackFull extends Error {}
class BrowserStackFull extends Error {}

/**
 * @param {Error} error What ended the program. Each browser has its own words for it.
 * @returns {{ code: number, lack?: "stack" | "memory" }}
 */
function ending(error) {
  if (error instanceof WASIProcExit) return { code: error.code & 255 };
  if (error instanceof Aborted) return { code: SIGABRT };
  if (error instanceof StackFull) return { code: SIGSEGV };
  if (error instanceof LimitPassed || error instanceof MemoryPassed) return { code: SIGKILL };
  const words = String(error.message ?? error).toLowerCase();
  if (error instanceof BrowserStackFull || /call stack|too much recursion/.test(words))
    return { code: SIGSEGV, lack: "stack" };
  if (error instanceof MemoryRefused || /out of memory|allocat/.test(words))
    return { code: SIGKILL, lack: "memory" };
  // A RangeError comes from a bad pointer in a system call.
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
  if (/by zero|unrepresentable|integer overflow/.test(words)) return { code: SIGFPE };
  return { code: /unreachable/.test(words) ? SIGILL : SIGSEGV };
}

/** One run of a program. */
class Process {
  /** @type {any} */
  exports;
  /** @type {Error | undefined} */
  end;
  /** @type {number | undefined} The first line at which a 32-bit long has overflowed. */
  doubt;
  stackBytes = 0;
  #stacks = 0;

  /**
   * @param {RunRequest} request
   * @param {number} callsPerStack Zero unless deepening.js has rewritten the program.
   */
  constructor(request, callsPerStack) {
    this.request = request;
    this.callsPerStack = callsPerStack;
  }

  /**
   * End the program with a trap, because its destructors would run if it saw an exception.
   * @param {any} error
   */
  #halt(error) {
    this.end ??= error;
    this.exports.trap();
  }

  /** @param {number} body Is called on a new stack. */
  async #hop(body) {
    if (++this.#stacks * this.callsPerStack > MOST_CALLS) this.#halt(new StackFull());
    await null; // Otherwise these calls would pile up on the browser's own stack.
    try {
      await promising(this.exports.resume)(body);
    } finally {
      this.#stacks--;
    }
  }

  /** Return the imports that host.h declares. */
  #host() {
    const { megabytes } = this.request;
    const hop = (/** @type {number} */ body) => this.#hop(body);
    return {
      memoryLimit: () => Math.min(megabytes * 2 ** 20, 2 ** 31 - 1),
      passMemoryLimit: () => this.#halt(new MemoryPassed()),
      checkMemory: () =>
        touchedMegabytes(this.exports.memory) > megabytes && this.#halt(new MemoryPassed()),
      lackMemory: () => this.#halt(new MemoryRefused()),
      lackStack: () => this.#halt(new BrowserStackFull()),
      abort: () => this.#halt(new Aborted()),
      doubt: (/** @type {number} */ line) => {
        this.doubt ??= line;
      },
      hop: this.callsPerStack ? new Suspending(hop) : hop,
    };
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {import("@bjorn3/browser_wasi_shim").WASI} system
   */
  async run(module, system) {
    /** @type {(call: Function) => Function} */
    const halting =
      (call) =>
      (/** @type {unknown[]} */ ...given) => {
        try {
          return call(...given);
        } catch (error) {
          this.#halt(error);
        }
      };
    const calls = Object.entries(system.wasiImport).map(([name, call]) => [name, halting(call)]);
    const imports = { wasi_snapshot_preview1: Object.fromEntries(calls), host: this.#host() };
    try {
      const { exports } = /** @type {any} */ (new WebAssembly.Instance(module, imports));
      this.exports = exports;
      system.inst = { exports };
      this.stackBytes = exports.__stack_pointer.value;
      exports.placeZeros();
      try {
        await (this.callsPerStack ? promising(exports._start) : exports._start)();
      } catch (error) {
        if (!(error instanceof /** @type {any} */ (WebAssembly).Exception)) throw error;
        exports.terminate();
      }
    } catch (error) {
      this.end ??= /** @type {Error} */ (error);
    }
  }
}

/**
 * @param {RunRequest} request
 * @param {WebAssembly.Module} module
 * @param {number} callsPerStack
 * @returns {Promise<Outcome>}
 */
async function run(request, module, callsPerStack) {
  const streams = new Streams(request, page.print.asEvent);
  const { system, files: folder } = openSystem(request, streams);
  const process = new Process(request, callsPerStack);
  await process.run(module, system);
  const { seconds, overflowed, stderr } = streams;
  const { exports, end = new WASIProcExit(0), doubt } = process;
  const { code, lack } = ending(end);

  // The stack grows down to address 0, and then its pointer wraps round.
  const pointer = exports?.__stack_pointer.value >>> 0;
  const isOutside = pointer < STACK_MARGIN_BYTES || pointer > process.stackBytes;
  const hasWrapped = code === SIGSEGV && !lack && isOutside;
  const isStackFull = hasWrapped || end instanceof StackFull;
  let megabytes = 0;
  if (isStackFull || end instanceof MemoryPassed) megabytes = request.megabytes + 1;
  else if (exports) {
    const held = Math.min(exports.mostHeldBytes() / 2 ** 20, request.megabytes);
    megabytes = Math.max(held, seconds < LEAST_SECONDS ? 0 : touchedMegabytes(exports.memory));
  }

  const lines = code < 0 && exports ? [exports.line(), exports.callLine()].filter(Boolean) : [];
  const badAccess = isStackFull ? "STACK" : "BAD_MEMORY";
  const hasCrashed = lines.length > 0 && code !== SIGKILL;
  const trap = hasCrashed ? { fault: code === SIGSEGV ? badAccess : "", lines } : undefined;
  const obstacle = lack && { lack, line: lines.at(lack === "stack" ? -1 : 0) };
  const files = [...folder.keys()].filter((name) => folder.get(name) instanceof File);
  const { outputFile } = request;
  const output = outputFile ? (folder.get(outputFile)?.data?.slice() ?? null) : streams.output;
  const usage = { code, seconds, megabytes, overflowed };
  return { ...usage, output, stderr, files, obstacle, doubt, trap, hasWrapped };
}

const page = connect(self, { start() {}, run });
