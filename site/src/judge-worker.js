// The worker in which the judge itself runs: the Python package, under Pyodide.

import { largeFiles, PYODIDE, startPyodide } from "./pyodide.js";
import { cpp } from "./runners/cpp/runner.js";
import { python } from "./runners/python/runner.js";
import { Stopped } from "./runners/supervisor.js";

/** @import { Runner } from "./runners/contract.js" */

/** @type {Record<string, Runner>} */
const RUNNERS = { python, cpp };

/** @type {any} The `Service` of service.py. */
let service;
/** @type {Promise<unknown>} Requests are answered one at a time, in order. */
let queue = Promise.resolve();
let currentId = 0;
let stoppedId = 0;
/** @type {Runner | undefined} */
let busyRunner;

/** @param {{ problem: string, language: string }} settings */
async function start({ problem, language }) {
  const archives = [`${PYODIDE}libraries.zip`, new URL("gridwork.zip", import.meta.url)].map(
    async (url) => (await fetch(url)).arrayBuffer(),
  );
  const [pyodide, ...files] = await Promise.all([largeFiles().then(startPyodide), ...archives]);
  for (const file of files) pyodide.unpackArchive(file, "zip");
  const post = (/** @type {string} */ json) =>
    postMessage({ id: currentId, news: JSON.parse(json) });
  service = pyodide.pyimport("service").Service(problem, language, post);
  postMessage({ ready: "pyodide" });
}

/**
 * Return a runner that refuses all further work once the current request has been stopped.
 * @param {Runner} runner
 */
function stoppable(runner) {
  /** @type {<T, R>(work: (given: T) => Promise<R>) => (given: T) => Promise<R>} */
  const guarded = (work) => (given) =>
    currentId <= stoppedId ? Promise.reject(new Stopped()) : work(given);
  return {
    build: guarded(async (source) => {
      const built = await runner.build(source);
      return { ...built, run: built.run && guarded(built.run) };
    }),
  };
}

/** @param {any} request */
async function answer(request) {
  if (!request.code) return JSON.parse(await service.answer(JSON.stringify(request)));
  busyRunner = RUNNERS[request.language];
  await busyRunner.load((share) => postMessage({ loaded: share }));
  const slowdown = await busyRunner.slowdown();
  const json = JSON.stringify({ ...request, slowdown });
  return {
    ...JSON.parse(await service.answer(json, stoppable(busyRunner))),
    slowdown,
  };
}

self.onmessage = ({ data }) => {
  if (data.start) {
    queue = start(data.start).catch((error) => postMessage({ failure: String(error) }));
  } else if (data.stop) {
    stoppedId = data.stop;
    busyRunner?.stop();
  } else if (data.load) {
    const loading = RUNNERS[data.load].load((share) => postMessage({ loaded: share }));
    loading.then(
      () => postMessage({ loaded: 1, ready: data.load === "cpp" && "clang" }),
      () => postMessage({ loaded: 1 }), // a judging tries again, and reports the failure
    );
  } else {
    queue = queue.then(async () => {
      if (data.id <= stoppedId) return;
      currentId = data.id;
      try {
        postMessage({ id: data.id, reply: await answer(data.request) });
      } catch (error) {
        postMessage({ id: data.id, failure: String(error) });
      } finally {
        busyRunner = undefined;
      }
    });
  }
};
