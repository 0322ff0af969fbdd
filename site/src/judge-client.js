// The page's side of the conversation with the judge's worker.

import { keepOffline, startServiceWorker } from "./offline.js";
import { killAll, spawn } from "./spawning.js";
import { LANGUAGE } from "./words.js";

/** @import { News, Reply } from "./replies.js" */

/** The compiler's files need this stream, which is the newest thing that the judge uses. */
export const CAN_JUDGE = typeof WebAssembly === "object" && "DecompressionStream" in self;

export class JudgeClient {
  #problem;
  #onLoading;
  #lastId = 0;
  // The judge is large, so it is fetched after the page has been drawn, and kept for use offline.
  #mayLoad = new Promise((resolve) => setTimeout(resolve, 300)).then(startServiceWorker);
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {Map<number, { settle: (reply: Reply) => void, onNews?: (news: News) => void }>} */
  #waiting = new Map();

  /**
   * @param {string} problem
   * @param {(share: number) => void} onLoading Told how much of the C++ compiler has arrived.
   */
  constructor(problem, onLoading) {
    this.#problem = problem;
    this.#onLoading = onLoading;
  }

  /** Start loading the judge, unless that has been done, and return its worker. */
  start() {
    this.#worker ??= this.#mayLoad.then(() => {
      const worker = new Worker(new URL("judge-worker.js", import.meta.url), { type: "module" });
      worker.onerror = (event) => this.#fail(event.message ?? "");
      worker.onmessage = ({ data, ports }) => {
        if (data.spawn) spawn(data.spawn, ports);
        const waiting = this.#waiting.get(data.id);
        if ("loaded" in data) this.#onLoading(data.loaded);
        if (data.ready) keepOffline(data.ready);
        if (data.news) waiting?.onNews?.(data.news);
        if (data.reply) this.#settle(data.id, data.reply);
        if (data.failure && (waiting || !data.id)) this.#fail(data.failure);
      };
      worker.postMessage({ start: { problem: this.#problem, language: LANGUAGE } });
      return worker;
    });
    return this.#worker;
  }

  /** @param {string} language The programming language whose tools to fetch ahead of need. */
  load(language) {
    this.start().then((worker) => worker.postMessage({ load: language }));
  }

  /**
   * @param {object} request
   * @param {(news: News) => void} [onNews]
   * @returns {Promise<Reply>}
   */
  ask(request, onNews) {
    const id = ++this.#lastId;
    this.start().then((worker) => worker.postMessage({ id, request }));
    return new Promise((settle) => this.#waiting.set(id, { settle, onNews }));
  }

  /** Answer every request at once as stopped. The worker drops them as soon as it can. */
  stop() {
    const stop = this.#lastId;
    this.#worker?.then((worker) => worker.postMessage({ stop }));
    for (const id of this.#waiting.keys()) this.#settle(id, { isStopped: true });
  }

  /**
   * @param {number} id
   * @param {Reply} reply
   */
  #settle(id, reply) {
    this.#waiting.get(id)?.settle(reply);
    this.#waiting.delete(id);
  }

  /**
   * Give the worker up, so that the next request starts a new one.
   * @param {string} failure
   */
  #fail(failure) {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = null;
    killAll();
    for (const id of this.#waiting.keys()) this.#settle(id, { failure });
  }
}
