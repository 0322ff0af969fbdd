// Living through a lost network, and through an update of the site.

import { BUILD_TEXT } from "./build.js";

const RESUMED = "resumed";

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
  try {
    const page = await fetch(location.href, { cache: "reload" });
    const text = await page.text();
    const ownFolder = import.meta.url.split("/").at(-2) ?? "";
    if (!page.ok || (text.includes(BUILD_TEXT) && text.includes(ownFolder))) return false;
  } catch {
    return false;
  }
  if (!carry(RESUMED, state)) return false;
  location.reload();
  return true;
}

/** Return the state that an outdated page has left, or null. */
export const resumedState = () => carried(RESUMED);

/**
 * Leave a value for the next page in this tab. Return whether the browser has allowed that.
 * @param {string} key
 * @param {unknown} value
 */
export function carry(key, value) {
  try {
    sessionStorage.setItem(`gridwork/${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function carried(key) {
  try {
    const value = JSON.parse(sessionStorage.getItem(`gridwork/${key}`) ?? "null");
    sessionStorage.removeItem(`gridwork/${key}`);
    return value;
  } catch {
    return null;
  }
}
