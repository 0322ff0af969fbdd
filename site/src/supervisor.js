// Calls into a worker that may never answer, and so has to be killed and started again.

import { connect } from "./calls.js";
import { confined } from "./confinement.js";
import { file } from "./files.js";

/** @import { Methods } from "./calls.js" */
/** @import { RunRequest, RunResult } from "./runners/contract.js" */

// A worker first gets the chance to stop by itself, which spares starting another.
const GRACE_SECONDS = 0.25;

// A confined worker gets only Python's own files, and no problem's tests.
const PYTHON_FILES = /^(pyodide|python_stdlib)[\w.-]+$/;
const PATIENCE_MS = 120_000; // a program that has taken its worker over may never answer

/**
 * In WebKit, a worker with an origin of its own cannot read a blob, so it gets the bytes.
 * @param {string} name
 */
async function pythonFile(name) {
  return PYTHON_FILES.test(name) ? (await file(name)).arrayBuffer() : null;
}

export class Supervisor {
  #isConfined;
  /** @type {Promise<() => Worker> | undefined} */
  #starter;
  #script;
  #settings;
  #methods;
  /** @type {{ worker: Worker, remote: ReturnType<typeof connect>, started: Promise<void> } | null} */
  #life = null;
  /** @type {Record<string, Uint8Array<ArrayBuffer>[]>} What the run in progress has printed. */
  #printed = {};
  isBusy = false;

  /**
   * @param {string} script
   * @param {unknown} settings The argument for the worker's `start`.
   * @param {Methods} methods Those that the worker may call.
   * @param {boolean} isConfined See confinement.js.
   */
  constructor(script, settings = null, methods = {}, isConfined = false) {
    this.#isConfined = isConfined;
    this.#script = new URL(script, import.meta.url);
    this.#settings = settings;
    this.#methods = {
      ...methods,
      file: isConfined ? pythonFile : (/** @type {string} */ name) => file(name),
      print: (/** @type {string} */ stream, /** @type {any} */ piece) =>
        this.#printed[stream]?.push(piece),
    };
  }

  /** Start the worker unless it is running, and return its methods. */
  async start() {
    let begin = () => new Worker(this.#script, { type: "module" });
    if (this.#isConfined) {
      this.#starter ??= confined(this.#script);
      this.#starter.catch(() => {
        this.#starter = undefined;
      });
      begin = await this.#starter;
    }
    if (!this.#life) {
      const worker = begin();
      worker.onerror = (event) => {
        event.preventDefault();
        this.kill(new Error(event.message ?? `cannot load ${this.#script}`));
      };
      const remote = connect(worker, this.#methods);
      /** @type {Promise<void>} */
      const started = remote.start(this.#settings);
      started.catch((error) => this.#life?.worker === worker && this.kill(error));
      this.#life = { worker, remote, started };
    }
    const { remote, started } = this.#life;
    await started;
    return remote;
  }

  /**
   * @param {string} method
   * @param {unknown[]} given
   */
  async call(method, ...given) {
    const remote = await this.start();
    this.isBusy = true;
    const limit =
      this.#isConfined && method !== "run" ? setTimeout(() => this.kill(), PATIENCE_MS) : 0;
    return remote[method](...given).finally(() => {
      clearTimeout(limit);
      this.isBusy = false;
    });
  }

  /**
   * Call the worker's `run`, and kill the worker if it is still busy after the time limit.
   * @param {RunRequest} request
   * @param {unknown[]} more
   * @returns {Promise<RunResult>}
   */
  async run(request, ...more) {
    await this.start();
    this.#printed = { output: [], stderr: [] };
    const timeout = new Error("the time limit has passed");
    const seconds = request.seconds + GRACE_SECONDS;
    const timer = setTimeout(() => this.kill(timeout), 1000 * seconds);
    try {
      return await this.call("run", request, ...more);
    } catch (error) {
      if (error !== timeout) throw error;
      const joined = async (/** @type {string} */ stream) =>
        new Uint8Array(await new Blob(this.#printed[stream]).arrayBuffer());
      const texts = { output: await joined("output"), stderr: await joined("stderr") };
      return { code: -9, seconds, megabytes: 0, overflowed: false, files: [], ...texts };
    } finally {
      clearTimeout(timer);
    }
  }

  /** End the worker, and reject the call in progress with this error. */
  kill(error = new Error("stopped")) {
    this.#life?.worker.terminate();
    this.#life?.remote.$close(error);
    this.#life = null;
  }
}
