// Living through a lost network, and through an update of the site.

const RESUMED = "gridwork/resumed";

/** Keep the page and its scripts. Browsers allow a service worker only on HTTPS and localhost. */
export function startServiceWorker() {
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/**
 * If the host now has another build, whose files differ, load that one and carry this state to it.
 * Return whether it has.
 * @param {object} state
 */
export async function reloadIfOutdated(state) {
  const ownFolder = import.meta.url.split("/").at(-2) ?? "";
  try {
    const page = await fetch(location.href, { cache: "reload" });
    if (!page.ok || (await page.text()).includes(ownFolder)) return false;
    sessionStorage.setItem(RESUMED, JSON.stringify(state));
  } catch {
    return false;
  }
  location.reload();
  return true;
}

/** Return the state that an outdated page has left, or null. */
export function resumedState() {
  try {
    const state = JSON.parse(sessionStorage.getItem(RESUMED) ?? "null");
    sessionStorage.removeItem(RESUMED);
    return state;
  } catch {
    return null;
  }
}
