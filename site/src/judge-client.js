// Puts the page's requests to the judge's worker, and builds and runs programs on its behalf.

import { fetchPart } from "./files.js";
import { startServiceWorker } from "./offline.js";
import { cpp } from "./runners/cpp/runner.js";
import { check, isolateNext, python } from "./runners/python/runner.js";
import { Supervisor } from "./supervisor.js";

/** @import { News, Reply } from "./replies.js" */
/** @import { Built, Runner, RunRequest, Source } from "./runners/contract.js" */

/** The large files need this stream, which is the newest thing that the judge uses. */
export const CAN_JUDGE = typeof WebAssembly === "object" && "DecompressionStream" in self;

/** @type {Record<string, Runner>} */
const RUNNERS = { python, cpp };

/**
 * @typedef {object} Settings
 * @property {string} service The Python module that answers: "service" or "marking".
 * @property {{ name: string, file: string | null }[]} problems
 * @property {string} language
 */

export class JudgeClient {
  #isMarking;
  #judge;
  #onLoading;
  // The judge is large, so it is fetched after the page has been drawn, and kept for use offline.
  #mayLoad = new Promise((resolve) => setTimeout(resolve, 300)).then(startServiceWorker);
  /** @type {Promise<unknown>} Requests are answered one at a time, in order. */
  #queue = this.#mayLoad;
  #stopping = new AbortController();
  /** @type {{ runner: Runner, signal: AbortSignal, builds: Built[], onNews?: Function }} */
  #current = { runner: python, signal: this.#stopping.signal, builds: [] };

  /**
   * @param {Settings} settings
   * @param {(share: number) => void} onLoading Told how much of the C++ compiler has arrived.
   */
  constructor(settings, onLoading) {
    this.#onLoading = onLoading;
    this.#isMarking = settings.service === "marking";
    this.#judge = new Supervisor("judge-worker.js", settings, {
      tell: (/** @type {News} */ news) =>
        this.#current.signal.aborted || this.#current.onNews?.(news),
      build: async (/** @type {Source} */ source) => {
        const { runner, signal, builds } = this.#current;
        signal.throwIfAborted();
        const built = await runner.build(source);
        return { ...built, run: undefined, number: built.run && builds.push(built) };
      },
      check,
      slowdown: (/** @type {number} */ seconds) => this.#current.runner.slowdown(seconds),
      run: (/** @type {number} */ number, /** @type {RunRequest} */ request) => {
        this.#current.signal.throwIfAborted();
        return this.#current.builds[number - 1].run?.(request);
      },
    });
  }

  /** @param {string} language The programming language whose tools to fetch ahead of need. */
  async load(language) {
    await this.#mayLoad;
    const loads = [
      fetchPart("pyodide"),
      this.#judge.start(),
      RUNNERS[language].load(this.#onLoading),
    ];
    await Promise.allSettled(loads); // a judging tries again, and reports a failure
    this.#onLoading(1);
  }

  /**
   * Return whether a language's tools can be loaded, so that a failure was a program's doing.
   * @param {string} language
   */
  isLoaded(language) {
    return Promise.all([this.#judge.start(), RUNNERS[language].load(this.#onLoading)]).then(
      () => true,
      () => false,
    );
  }

  /**
   * @param {any} request
   * @param {(news: News) => void} [onNews]
   * @returns {Promise<Reply>}
   */
  ask(request, onNews) {
    const { signal } = this.#stopping;
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const answer = async () => {
      const runner = RUNNERS[request.language];
      if (runner === python && this.#isMarking) await isolateNext();
      if (runner) await Promise.race([runner.load(this.#onLoading), stopped]);
      signal.throwIfAborted();
      this.#current = { runner, signal, builds: [], onNews };
      return this.#judge.call("answer", { ...request, overlap: runner?.overlap });
    };
    const reply = this.#queue.then(answer).catch((error) => {
      if (!signal.aborted) this.#judge.kill(); // the next request starts a new one
      return { failure: String(error) };
    });
    this.#queue = reply;
    return Promise.race([stopped.then(() => ({ isStopped: true })), reply]);
  }

  /** Answer every request at once as stopped. The judge drops them as soon as it can. */
  stop() {
    this.#stopping.abort();
    this.#stopping = new AbortController();
    this.#current.runner?.stop();
  }
}
