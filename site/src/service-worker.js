// Keeps the page and its scripts for use without a network. The scripts lie in a folder that is
// named after its contents, so a kept one is never out of date. files.js keeps the large files.

const scope = /** @type {any} */ (self);
const ROOT = scope.registration.scope;
const CACHE = `gridwork ${ROOT}`;
const PATIENCE_MS = 4000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...SCRIPTS, new Request(ROOT, { cache: "reload" })]);
  await scope.skipWaiting();
}

async function dropOlderBuilds() {
  const cache = await caches.open(CACHE);
  const current = ["", ...SCRIPTS].map((path) => ROOT + path);
  for (const request of await cache.keys()) {
    if (!current.includes(request.url)) await cache.delete(request);
  }
  await scope.clients.claim();
}

/**
 * Take the page from the network if it answers, so that a new build is seen at once.
 * @param {Request} request
 * @param {string} path
 */
async function respond(request, path) {
  if (SCRIPTS.includes(path)) return (await caches.match(request)) ?? fetch(request);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = await fetch(request.url, { cache: "no-cache", signal }).catch(() => null);
  return fresh?.ok ? fresh : ((await caches.match(ROOT)) ?? fetch(request));
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderBuilds());
scope.onfetch = (/** @type {any} */ event) => {
  const path = event.request.url.split(/[?#]/)[0].slice(ROOT.length);
  if (["", "index.html", ...SCRIPTS].includes(path)) {
    event.respondWith(respond(event.request, path));
  }
};
