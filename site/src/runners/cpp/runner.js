// Builds C++ in one worker and runs it in another, so that killing a program spares the compiler.

import { fetchPart } from "../../files.js";
import { Supervisor } from "../../supervisor.js";

/** @import { Runner, RunRequest } from "../contract.js" */
/** @import { Outcome } from "./program-worker.js" */

// Built by g++ -O2, the yardstick takes 8 ms on the benchmark's computer. This is less, because a
// browser optimises a function only after it has been called, so a first long run is slower.
const USUAL_SECONDS = 0.005;
const LEAST_YARDSTICK_RUNS = 4;
// We put many calls on each stack. If one overflows, we run again with fewer.
const CALLS_PER_STACK = "Suspending" in WebAssembly ? [2048, 256] : [];
// A program starts with a small stack in its memory, and is linked again if it fills that.
const [FIRST_STACK_MEGABYTES, STACK_GROWTH, MOST_STACK_MEGABYTES] = [4, 8, 512];

const compiler = new Supervisor("cpp-compiler-worker.js");
const programs = new Supervisor("cpp-program-worker.js");

class Executable {
  /** @type {Map<number, WebAssembly.Module>} Kept here, so optimised code outlives a worker. */
  #modules = new Map();

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /**
   * @param {RunRequest} request
   * @param {number} callsPerStack Zero runs the program as it was built.
   * @returns {Promise<Outcome>}
   */
  async run(request, callsPerStack = 0) {
    if (!this.#modules.has(callsPerStack)) {
      this.#modules.set(callsPerStack, await compiler.call("load", this.bytes, callsPerStack));
    }
    return programs.run(request, this.#modules.get(callsPerStack), callsPerStack);
  }
}

/** @type {Executable | undefined} */
let yardstick;

/** @type {Runner} */
export const cpp = {
  overlap: 0,

  async load(onProgress) {
    await Promise.all([fetchPart("clang", onProgress), compiler.start()]);
    onProgress(1);
  },

  async slowdown(seconds) {
    yardstick ??= new Executable(await compiler.call("yardstick"));
    const limits = { seconds: 10, megabytes: 64, outputBytes: 1024 };
    const request = { ...limits, input: new Uint8Array() };
    await yardstick.run(request); // the browser optimises it meanwhile
    let [runs, total] = [0, 0];
    for (; runs < LEAST_YARDSTICK_RUNS || total < seconds; runs++) {
      total += (await yardstick.run(request)).seconds;
    }
    return total / runs / USUAL_SECONDS;
  },

  async build(source) {
    const mode = source.checked ? "checked" : "plain";
    const { messages, object, hasQuads } = await compiler.call("compile", source, mode);
    if (!object) return { messages, run: null };
    let stack = FIRST_STACK_MEGABYTES;
    const link = () => compiler.call("link", object, mode, stack);
    const linked = await link();
    if (!linked.output) return { messages: messages + linked.messages, run: null };
    let executable = new Executable(linked.output);
    const mostStack = Math.min(source.megabytes, MOST_STACK_MEGABYTES);

    /** @type {(request: RunRequest, hops?: number) => Promise<Outcome>} */
    async function run(request, hops = 0) {
      const outcome = await executable.run(request, CALLS_PER_STACK[hops - 1]);
      if (outcome.hasWrapped && stack < mostStack) {
        stack = Math.min(STACK_GROWTH * stack, mostStack);
        executable = new Executable((await link()).output);
        return run(request, hops);
      }
      const mayHop = outcome.obstacle?.lack === "stack" && hops < CALLS_PER_STACK.length;
      return mayHop ? run(request, hops + 1) : outcome;
    }
    return { messages, run, hasQuads };
  },

  stop() {
    for (const worker of [compiler, programs]) if (worker.isBusy) worker.kill();
  },
};
