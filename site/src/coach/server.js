// The calls to the coach's own server. On a static host there is none, and no key.

/**
 * @typedef {object} HandIn All but its file's name is missing if the file cannot be read.
 * @property {string} file
 * @property {string} [pupil]
 * @property {string} [device]
 * @property {string | null} [arrived]
 * @property {string[]} [problems]
 */

/** @typedef {{ deadline: string | null, pupils: Record<string, string> }} Settings */

/**
 * @typedef {object} State
 * @property {{ url: string, picture: string }[]} addresses The pupils' addresses, with QR codes.
 * @property {string} folder
 * @property {HandIn[]} handIns
 * @property {Settings} settings
 */

export const KEY = location.hash.slice(1);

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options = {}) {
  const response = await fetch(`class${path}`, { ...options, headers: { "X-Key": KEY } });
  if (!response.ok) throw new Error(`${response.status}`);
  return response;
}

/** @returns {Promise<State>} */
export const state = async () => (await call("")).json();

/** @param {string} name */
export async function handInBytes(name) {
  return new Uint8Array(await (await call(`/files/${encodeURIComponent(name)}`)).arrayBuffer());
}

/** @param {Settings} settings */
export function saveSettings(settings) {
  const body = JSON.stringify({ ...settings, format: "gridwork class", version: 1 });
  return call("/settings", { method: "PUT", body });
}
