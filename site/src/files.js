// The judge's large files. The page fetches each once, and keeps it in IndexedDB, which unlike a
// service worker is there over plain HTTP too. They stay compressed until a worker needs them.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { BUILD, ROOT } from "./build.js";

const FILES = BUILD.files;
/** @type {Map<string, Promise<Blob>>} */
const files = new Map();
/** @type {import("idb-keyval").UseStore | undefined} */
let store;

/**
 * @param {string} url
 * @param {(bytes: number) => void} onArrival
 */
async function download(url, onArrival) {
  const response = await fetch(url, { cache: "no-store" });
  if (!response.ok || !response.body) throw new Error(`cannot load ${url}: ${response.status}`);
  const counter = new TransformStream({
    transform(piece, next) {
      onArrival(piece.length);
      next.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

/** Remove what older builds of this site have kept. */
async function dropOlder() {
  const current = Object.values(FILES).map(({ path }) => ROOT + path);
  const older = (await keys(store)).filter((url) => !current.includes(String(url)));
  await delMany(older, store);
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onArrival
 */
async function keptOrDownloaded(name, onArrival) {
  const url = ROOT + FILES[name].path;
  /** @type {<T>(use: () => Promise<T>) => Promise<T | undefined>} The store may be full or off. */
  const ifPossible = (use) =>
    Promise.resolve()
      .then(use)
      .catch(() => undefined);
  store ??= createStore(`gridwork files ${ROOT}`, "files");
  const kept = await ifPossible(() => get(url, store));
  if (kept?.byteLength === FILES[name].bytes) return new Blob([kept]);
  const file = await download(url, onArrival);
  // A host may answer for a missing file with a page of its own.
  if (file.size !== FILES[name].bytes) throw new Error(`${url} has arrived damaged`);
  // Safari's private windows store bytes, but not a Blob.
  ifPossible(async () => dropOlder().then(async () => set(url, await file.arrayBuffer(), store)));
  return file;
}

/**
 * Return a file, still compressed.
 * @param {string} name
 * @param {(bytes: number) => void} onArrival
 */
export function file(name, onArrival = () => {}) {
  const found = files.get(name) ?? keptOrDownloaded(name, onArrival);
  files.set(name, found);
  found.catch(() => files.delete(name));
  return found;
}

/**
 * Fetch the files of one part of the site side by side, ahead of their use.
 * @param {string} part
 * @param {(share: number) => void} onProgress
 */
export async function fetchPart(part, onProgress = () => {}) {
  const names = Object.keys(FILES).filter((name) => FILES[name].part === part);
  const total = names.reduce((sum, name) => sum + FILES[name].bytes, 1);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    onProgress(done / total);
  };
  await Promise.all(names.map((name) => file(name, count)));
}
