// Runs Python programs in workers that each have a Pyodide of their own.

import { Supervisor } from "../../supervisor.js";

// CPython 3.11 takes this long for the harness's calibration on the benchmark's machine.
const USUAL_SECONDS = 0.007;
// WebAssembly never gives memory back, so a worker that has grown this large is replaced.
const BLOATED_MEGABYTES = 250;
const LARGE_INPUT_BYTES = 1000;
// Each worker may take the whole memory limit, which a phone can spare only once.
const WORKERS = matchMedia("(pointer: coarse)").matches
  ? 1
  : Math.min(navigator.hardwareConcurrency || 1, 4);

const newWorker = () => new Supervisor("python-worker.js", null, {}, true);
const workers = Array.from({ length: WORKERS }, newWorker);
/** No pupil's program runs here, so none can sway a checker or, in a class, the measured speed. */
const trusted = newWorker();
let isMarking = false;
const [first, ...others] = workers;
const idle = [first];
/** @type {((worker: Supervisor) => void)[]} */
const waiting = [];
/** @type {Set<Promise<unknown>>} */
const inProgress = new Set();
/** @type {Set<Supervisor>} */
const bloated = new Set();
let stops = 0;

/**
 * Offer a worker for the next job, once it has started. The job meets any failure to start.
 * @param {Supervisor} worker
 */
async function offer(worker) {
  await worker.start().catch(() => {});
  if (waiting.length) waiting.shift()?.(worker);
  else idle.unshift(worker);
}

/**
 * @template Result
 * @param {(worker: Supervisor) => Promise<Result>} job
 * @returns {Promise<Result>}
 */
function withWorker(job) {
  const stopsBefore = stops;
  const done = (async () => {
    /** @type {Supervisor} */
    const worker = idle.shift() ?? (await new Promise((lend) => waiting.push(lend)));
    try {
      if (stops !== stopsBefore) throw new Error("stopped");
      return await job(worker);
    } finally {
      offer(worker);
    }
  })().finally(() => inProgress.delete(done));
  inProgress.add(done);
  return done;
}

/** @type {import("../contract.js").Runner} */
export const python = {
  overlap: WORKERS - 1,

  async load() {
    for (const worker of bloated) worker.kill();
    bloated.clear();
    await first.start();
  },

  async slowdown(seconds) {
    await Promise.allSettled(inProgress);
    const calibrate = (/** @type {Supervisor} */ worker) => worker.call("calibrate", seconds);
    return (await (isMarking ? calibrate(trusted) : withWorker(calibrate))) / USUAL_SECONDS;
  },

  async build(source) {
    const messages = await withWorker((worker) => worker.call("prepare", source));
    if (messages) return { messages, run: null };
    return {
      messages,
      run(request) {
        // A program that fails on a small test never needs the other workers.
        if (request.input.length > LARGE_INPUT_BYTES) others.splice(0).forEach(offer);
        return withWorker(async (worker) => {
          await worker.call("prepare", source);
          const result = await worker.run(request);
          if (result.megabytes > BLOATED_MEGABYTES) bloated.add(worker);
          return result;
        });
      },
    };
  },

  stop() {
    stops++;
    for (const worker of [...workers, trusted]) if (worker.isBusy) worker.kill();
  },
};

/** Give the next program workers that no classmate's has been in, and see that they are confined. */
export async function isolateNext() {
  isMarking = true;
  await Promise.allSettled(inProgress);
  for (const worker of workers) worker.kill();
  const [canReach] = await Promise.all([trusted.call("canReach", location.origin), first.start()]);
  if (canReach) throw new Error("this browser does not confine a worker");
}

/**
 * Run a problem's checker.
 * @param {{ name: string, text: string }} source
 * @param {import("../contract.js").RunRequest} request
 */
export async function check(source, request) {
  const error = await trusted.call("prepare", source);
  if (error) throw new Error(error);
  return trusted.run(request);
}
